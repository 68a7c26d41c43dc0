"""A file, a folder or a project as input."""

import os
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Unpack

from . import _core
from ._chunking import Chunks, announced, chunked, field_names
from ._errors import DocumentWarning, Error
from ._keywords import RecipeOptions
from ._recipe import Recipe, RecipeLike, recipe_of


class Document(NamedTuple):
    path: bytes
    doc_id: str
    saved_work: str = ""
    """Its own settings, metadata and review work in a project, which only the core reads."""


def as_patterns(patterns: Iterable[str]) -> list[str]:
    return [patterns] if isinstance(patterns, str) else list(patterns)


class Corpus(NamedTuple):
    recipe: Recipe
    """A project's, or the default one."""
    documents: list[Document]
    is_one_file: bool


def open_input(path: str | os.PathLike[str], include: Iterable[str], exclude: Iterable[str]) -> Corpus:
    """Warns the caller's caller of what is left out."""
    recipe, documents, notice, is_one = _core.documents(os.fsencode(path), as_patterns(include), as_patterns(exclude))
    if notice:
        warnings.warn(f"{path}: {notice}", DocumentWarning, stacklevel=3)
    return Corpus(Recipe._of(recipe), [Document(*document) for document in documents], is_one)


def check(recipe: Recipe, fields: Iterable[str] = (), use_endpoint: bool = False) -> None:
    """Raises what would fail every document, such as a wrong option or a model that is not on this computer."""
    _core.load_models(recipe._core, use_endpoint)
    try:
        chunked("", b"", recipe, fields=fields, use_endpoint=use_endpoint)
    except Error as error:
        if error.code in ("option", "tokenizer"):
            raise


def _chunks_of(document: Document, recipe: Recipe, fields: list[str], use_endpoint: bool) -> Chunks:
    path = os.fsdecode(document.path)
    try:
        return chunked(path, None, recipe, document.doc_id, None, fields, use_endpoint, document.saved_work)
    except Error as error:
        if error.code in ("tokenizer", "network"):
            raise
        failed = Chunks()
        failed.doc_id, failed.text, failed.empty_reason, failed.error = document.doc_id, "", None, error
        failed.warnings = [f"{error.cause} {error.remedy}"]
        return failed


def chunk_corpus(
    path: str | os.PathLike[str],
    recipe: RecipeLike = None,
    *,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    fields: Iterable[str] = (),
    vectors: bool = False,
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> Iterator[Chunks]:
    """The chunks of each document of a folder or a project, or of one file, read as they are asked for.

    A project brings its recipe, unless one is given, and each document's settings, metadata and review work. A
    document that cannot be read gives no records, an `error` and a DocumentWarning. `dedupe` drops repeats only
    within each document. `include` and `exclude` are shell patterns; the other keywords are those of `chunk_file`.
    """
    own, documents, _ = open_input(path, include, exclude)
    chosen, names = recipe_of(own if recipe is None else recipe, options), field_names(fields, vectors)
    check(chosen, names, use_endpoint)
    return (announced(_chunks_of(document, chosen, names, use_endpoint), document.doc_id) for document in documents)


def readable_documents(
    path: str | os.PathLike[str],
    recipe: RecipeLike,
    include: Iterable[str],
    exclude: Iterable[str],
    vectors: bool,
    use_endpoint: bool,
    options: RecipeOptions,
) -> Iterator[tuple[Chunks, Recipe]]:
    """As `chunk_corpus`, with the recipe that was used, and without the documents that have no chunks.

    A single file that cannot be read raises Error.
    """
    own, documents, is_one_file = open_input(path, include, exclude)
    chosen, names = recipe_of(own if recipe is None else recipe, options), field_names((), vectors)
    check(chosen, names, use_endpoint)
    for document in documents:
        chunks = _chunks_of(document, chosen, names, use_endpoint)
        if chunks.error and is_one_file:
            raise chunks.error
        if announced(chunks, document.doc_id):
            yield chunks, chosen
