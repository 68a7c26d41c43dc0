import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Unpack

from . import _core
from ._errors import DocumentWarning, in_python_terms
from ._keywords import RecipeOptions
from ._recipe import Recipe, RecipeLike, recipe_of
from ._record import Record


class Chunks(list[Record]):
    """A document's records in order, with what is known of the whole."""

    text: str
    """The cleaned text, which `char_start` and `char_end` index."""
    warnings: list[str]
    empty_reason: str | None
    """Why there is no text, if there is none."""


def chunked(
    name: str | os.PathLike[str],
    data: bytes | None,
    recipe: Recipe,
    doc_id: str = "",
    metadata: Mapping[str, str] | None = None,
    fields: Iterable[str] = (),
    use_endpoint: bool = False,
) -> Chunks:
    """Without `data`, `name` is a file to read. Issues no warnings."""
    pairs = dict(metadata or {})
    if not all(isinstance(item, str) for pair in pairs.items() for item in pair):
        raise TypeError("The keys and values of `metadata` must be strings.")
    names = fields.split(",") if isinstance(fields, str) else list(fields)
    lines, text, notes, reason = _core.chunk(os.fsencode(name), data, recipe._core, use_endpoint, doc_id, pairs, names)
    chunks = Chunks(json.loads("[" + lines[:-1].replace("\n", ",") + "]"))
    chunks.text = text
    chunks.warnings = [in_python_terms(note) for note in notes]
    chunks.empty_reason = reason and in_python_terms(reason)
    return chunks


def announced(chunks: Chunks, name: str | os.PathLike[str]) -> Chunks:
    """Warns the caller's caller of what the command line would say."""
    for message in chunks.warnings + ([chunks.empty_reason] if chunks.empty_reason else []):
        warnings.warn(f"{name}: {message}", DocumentWarning, stacklevel=3)
    return chunks


def chunk_file(
    file: str | os.PathLike[str],
    recipe: RecipeLike = None,
    *,
    doc_id: str = "",
    metadata: Mapping[str, str] | None = None,
    fields: Iterable[str] = (),
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> Chunks:
    """The records that `chunkscope-cli chunk` writes for a file. Other threads run meanwhile.

    recipe: a Recipe or a recipe's file. The options go over it.
    doc_id: the file's name if not given.
    fields: only these are made, which is faster.
    use_endpoint: lets `topic` send the text to the recipe's endpoint. Nothing is sent without it.

    Raises Error. A document that is empty or only partly read gives a DocumentWarning.
    """
    return announced(chunked(file, None, recipe_of(recipe, options), doc_id, metadata, fields, use_endpoint), file)


def chunk_bytes(
    data: bytes,
    recipe: RecipeLike = None,
    *,
    name: str = "document",
    doc_id: str = "",
    metadata: Mapping[str, str] | None = None,
    fields: Iterable[str] = (),
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> Chunks:
    """As `chunk_file`, for a file of this name with these bytes."""
    chunks = chunked(name, bytes(memoryview(data)), recipe_of(recipe, options), doc_id, metadata, fields, use_endpoint)
    return announced(chunks, name)


def chunk_text(
    text: str,
    recipe: RecipeLike = None,
    *,
    name: str = "text.txt",
    doc_id: str = "",
    metadata: Mapping[str, str] | None = None,
    fields: Iterable[str] = (),
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> Chunks:
    """As `chunk_file`, for a string. It is plain text, unless the name's ending or `as_` says otherwise."""
    decoded = for_strings(recipe_of(recipe, options))
    return announced(chunked(name, text.encode(), decoded, doc_id, metadata, fields, use_endpoint), name)


def for_strings(recipe: Recipe) -> Recipe:
    """A string is already decoded, whatever the recipe or a web page's charset says."""
    return recipe.replace(encoding="utf-8")
