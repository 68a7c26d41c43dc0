"""Finds the documents that were read badly."""

import json
import os
from typing import Any, Literal, TypedDict, Unpack

from ._errors import in_python_terms
from ._keywords import RecipeOptions
from ._recipe import RecipeLike
from ._tuning import opened


class Problem(TypedDict):
    """Why a search would not find part of a document, whatever the chunk size."""

    name: Literal["garbled", "unread-pictures", "mostly-removed", "ocr-language", "one-heading", "near-copy"]
    summary: str
    affects: str
    detail: str
    lost: float
    """The share of the document, from 0 to 1, that a search loses by it."""
    pages: list[int]
    remedy: dict[str, str]
    """Settings that are likely to mend it, spelled as in one of a recipe's `overrides`."""


class Health(TypedDict):
    doc_id: str
    status: Literal["ready", "empty", "failed", "unsupported"]
    reason: str | None
    """Why it is not ready."""
    lost: float
    """That of its worst problem, or 1 if it is not ready."""
    problems: list[Problem]
    warnings: list[str]
    chunks: int
    findings: dict[str, int]
    """How many chunks have each finding."""


def _health_of(report: dict[str, Any]) -> Health:
    losses = [problem["lost"] for problem in report["problems"]]
    return {
        "doc_id": report["doc_id"],
        "status": report["status"],
        "reason": report["reason"] and in_python_terms(report["reason"]),
        "lost": max(losses, default=0.0) if report["status"] == "ready" else 1.0,
        "problems": report["problems"],
        "warnings": [in_python_terms(warning) for warning in report["warnings"]],
        "chunks": report.get("statistics", {}).get("chunks", 0),
        "findings": {name: finding["count"] for name, finding in report.get("findings", {}).items()},
    }


def health(
    path: str | os.PathLike[str],
    recipe: RecipeLike = None,
    *,
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> list[Health]:
    """The documents of a file, a folder or a project, ranked by how much of their text a search loses.

    A document that cannot be read is part of the result. Problems that a project accepts are left out.
    """
    with opened(path, None, recipe, use_endpoint, options) as source:
        reports = json.loads(source.report())["documents"]
    return sorted(map(_health_of, reports), key=lambda document: -document["lost"])
