"""A record as the flat metadata that LangChain, LlamaIndex and vector stores take."""

import uuid
from collections.abc import Iterable, Mapping
from typing import Any

from ._record import Record

STABLE_FIELDS = ("doc_id", "source", "doc_title", "section", "page", "page_end", "content_sha256", "token_count")
"""An edit elsewhere in the document leaves these as they are, unless it moves the chunk to another page or section."""
POSITION_FIELDS = ("id", "index", "char_start", "char_end")

_KEYS = {"id": "chunk_id", "index": "chunk_index"}


def flat_metadata(record: Record, fields: Iterable[str]) -> dict[str, Any]:
    """The fields that are not null, `parent_text`, and over them the user's own keys. Most stores take only scalars."""
    values: Mapping[str, Any] = record
    metadata = {}
    for name in fields:
        if (value := values.get(name)) is not None:
            separator = " > " if name == "section" else ","
            metadata[_KEYS.get(name, name)] = separator.join(value) if isinstance(value, list) else value
    if parent := record.get("parent"):
        metadata["parent_text"] = parent["context"] + parent["text"]
    return metadata | record["metadata"]


def uuid_of(*names: str) -> str:
    """The same for the same names. Several stores take no other kind of id."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "\0".join(names)))
