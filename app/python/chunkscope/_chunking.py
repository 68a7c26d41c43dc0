import json
import os
import re
import warnings
from collections.abc import Iterable, Mapping
from typing import SupportsIndex, Unpack, overload

from . import _core
from ._errors import DocumentWarning, Error, in_python_terms
from ._keywords import RecipeOptions
from ._notebook import chunks_html
from ._recipe import Recipe, RecipeLike, recipe_of
from ._record import Parent, Record


class Chunks(list[Record]):
    """A document's records in order, with what is known of the whole. In a notebook it draws itself."""

    text: str
    """The cleaned text, which `char_start` and `char_end` index."""
    warnings: list[str]
    empty_reason: str | None
    """Why there is no text, if there is none."""
    doc_id: str = ""
    error: Error | None = None
    """Why a document of `chunk_corpus` could not be read."""

    @property
    def parents(self) -> list[Parent]:
        """Each parent once, in order. Empty without `parent_size`."""
        return list({parent["id"]: parent for record in self if (parent := record.get("parent"))}.values())

    @overload
    def __getitem__(self, key: SupportsIndex, /) -> Record: ...
    @overload
    def __getitem__(self, key: slice, /) -> "Chunks": ...
    def __getitem__(self, key: SupportsIndex | slice, /) -> "Record | Chunks":
        """A slice is a Chunks too, so that a notebook draws it."""
        if not isinstance(key, slice):
            return super().__getitem__(key)
        part = Chunks(super().__getitem__(key))
        vars(part).update(vars(self))
        return part

    def _repr_html_(self) -> str | None:
        return chunks_html(self, self.doc_id, [*self.warnings, *filter(None, [self.empty_reason])])


def field_names(fields: Iterable[str], vectors: bool = False) -> list[str]:
    names = fields.split(",") if isinstance(fields, str) else list(fields)
    return list(dict.fromkeys([*(names or Record.__annotations__), "embedding"])) if vectors else names


def chunked(
    name: str | os.PathLike[str],
    data: bytes | None,
    recipe: Recipe,
    doc_id: str = "",
    metadata: Mapping[str, str] | None = None,
    fields: Iterable[str] = (),
    use_endpoint: bool = False,
    saved_work: str = "",
) -> Chunks:
    """Without `data`, `name` is a file to read. `saved_work` is from a project. Issues no warnings."""
    pairs = dict(metadata or {})
    if not all(isinstance(item, str) for pair in pairs.items() for item in pair):
        raise TypeError("The keys and values of `metadata` must be strings.")
    lines, text, notes, reason = _core.chunk(
        os.fsencode(name), data, recipe._core, use_endpoint, doc_id, pairs, field_names(fields), saved_work
    )
    chunks = Chunks(json.loads("[" + lines[:-1].replace("\n", ",") + "]"))
    chunks.doc_id = doc_id or (os.path.basename(name) if data is None else os.fspath(name))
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
    vectors: bool = False,
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> Chunks:
    """The records that `chunkscope-cli chunk` writes for a file. Other threads run meanwhile.

    recipe: a Recipe, or the file of a recipe or a project. The options go over it.
    doc_id: the file's name if not given.
    fields: only these are made, which is faster.
    vectors: gives each record its `embedding`, from the recipe's embedding model.
    use_endpoint: lets `topic` and `vectors` send the text to the recipe's endpoint. Nothing is sent without it.

    Raises Error. A document that is empty or only partly read gives a DocumentWarning.
    """
    if os.fspath(file).lower().endswith(".chunkscope"):
        raise Error("option", "This is a project, not a document.", "Use `chunk_corpus`.", os.fspath(file))
    names = field_names(fields, vectors)
    return announced(chunked(file, None, recipe_of(recipe, options), doc_id, metadata, names, use_endpoint), file)


def chunk_bytes(
    data: bytes,
    recipe: RecipeLike = None,
    *,
    name: str = "document",
    doc_id: str = "",
    metadata: Mapping[str, str] | None = None,
    fields: Iterable[str] = (),
    vectors: bool = False,
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> Chunks:
    """As `chunk_file`, for a file of this name with these bytes."""
    names = field_names(fields, vectors)
    chunks = chunked(name, bytes(memoryview(data)), recipe_of(recipe, options), doc_id, metadata, names, use_endpoint)
    return announced(chunks, name)


def chunk_text(
    text: str,
    recipe: RecipeLike = None,
    *,
    name: str = "text.txt",
    doc_id: str = "",
    metadata: Mapping[str, str] | None = None,
    fields: Iterable[str] = (),
    vectors: bool = False,
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> Chunks:
    """As `chunk_file`, for a string. It is plain text, unless the name's ending or `as_` says otherwise."""
    decoded = for_strings(recipe_of(recipe, options))
    names = field_names(fields, vectors)
    return announced(chunked(name, text.encode(), decoded, doc_id, metadata, names, use_endpoint), name)


def embed_queries(
    queries: Iterable[str], recipe: RecipeLike = None, *, use_endpoint: bool = False, **options: Unpack[RecipeOptions]
) -> list[list[float]]:
    """A vector for each query, with the recipe's query prefix, to compare with those that `vectors=True` gives."""
    texts = [queries] if isinstance(queries, str) else list(queries)
    return _core.embed(recipe_of(recipe, options)._core, texts, True, use_endpoint, "")


def for_strings(recipe: Recipe) -> Recipe:
    """A string is already decoded, whatever the recipe or a web page's charset says."""
    rules = [{key: value for key, value in rule.items() if key != "encoding"} for rule in recipe.options["overrides"]]
    return recipe.replace(encoding="utf-8", overrides=rules)


_NO_TEXT = re.compile("[\0\ud800-\udfff]")


def as_document_bytes(text: str) -> bytes:
    """For strings from other libraries' PDF loaders, which may hold what no text can. Every offset stays as it is."""
    mended, count = _NO_TEXT.subn("\ufffd", text)
    if count:
        what = "1 NUL or lone surrogate" if count == 1 else f"{count:,} NULs or lone surrogates"
        warnings.warn(f"Replaced {what} with U+FFFD.", DocumentWarning, stacklevel=4)
    return mended.encode()
