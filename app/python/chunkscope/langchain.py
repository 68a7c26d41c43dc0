"""A LangChain loader and splitter, and a way to keep a vector store up to date.

Needs `pip install langchain-text-splitters`.
"""

import copy
import os
from collections.abc import Iterable, Iterator
from typing import Any, Unpack

from langchain_core.document_loaders import BaseLoader
from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter

from ._chunking import Chunks, announced, as_document_bytes, chunked, for_strings
from ._corpus import as_patterns, readable_documents
from ._keywords import RecipeOptions
from ._metadata import POSITION_FIELDS, STABLE_FIELDS, flat_metadata, uuid_of
from ._recipe import RecipeLike, recipe_of
from ._vector_store import BatchEmbeddings, SyncResult, sync_vector_store

__all__ = ["BatchEmbeddings", "ChunkscopeLoader", "ChunkscopeSplitter", "SyncResult", "sync_vector_store"]

# Scalars only, which is all that most vector stores take.
FIELDS = ("char_start", "char_end", "token_count", "content_sha256")


class ChunkscopeLoader(BaseLoader):  # type: ignore[misc, unused-ignore]
    """Reads a file, a folder or a project, and gives a Document for each chunk that `chunk_corpus` would give.

    Its `page_content` is the chunk's `context + text`, and its `id` is a UUID that follows from the chunk's id. A single
    file that cannot be read raises Error. In a folder it gives a DocumentWarning, and the others are loaded.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        recipe: RecipeLike = None,
        *,
        include: Iterable[str] = (),
        exclude: Iterable[str] = (),
        use_endpoint: bool = False,
        **options: Unpack[RecipeOptions],
    ) -> None:
        self.path = path
        self._recipe, self._options, self._use_endpoint = recipe, options, use_endpoint
        self._patterns = as_patterns(include), as_patterns(exclude)

    def lazy_load(self) -> Iterator[Document]:
        found = readable_documents(self.path, self._recipe, *self._patterns, False, self._use_endpoint, self._options)
        for chunks, _ in found:
            for record in chunks:
                metadata = flat_metadata(record, STABLE_FIELDS + POSITION_FIELDS)
                if parent := record["parent"]:
                    metadata["parent_id"] = parent["id"]
                yield Document(record["context"] + record["text"], metadata=metadata, id=uuid_of(record["id"]))


class ChunkscopeSplitter(TextSplitter):  # type: ignore[misc, unused-ignore]
    """Splits as a recipe does. A chunk is its `context + text`, which is what the size was measured on.

    Texts are plain, unless `as_` names a format such as "markdown". A document's metadata gains `chunk_index`,
    `section`, `char_start` and `char_end` (in the cleaned text), `token_count` and `content_sha256`. With
    `add_start_index` it also has `start_index`: where the chunk's text starts in the text that was read. With
    `parent_size` it has `parent_id` and `parent_text`.

    A NUL or a lone surrogate, as PDF loaders emit, becomes one U+FFFD, with a DocumentWarning.
    """

    def __init__(
        self,
        recipe: RecipeLike = None,
        *,
        add_start_index: bool = False,
        use_endpoint: bool = False,
        **options: Unpack[RecipeOptions],
    ) -> None:
        super().__init__(add_start_index=add_start_index)
        self.recipe = for_strings(recipe_of(recipe, options))
        self._use_endpoint = use_endpoint

    def _chunks(self, text: str, *fields: str) -> Chunks:
        names = ("context", "text", *fields)
        chunks = chunked(
            "text.txt", as_document_bytes(text), self.recipe, fields=names, use_endpoint=self._use_endpoint
        )
        # Loaders give a blank text for each blank page, which is no news.
        return announced(chunks, "text") if text.strip() else chunks

    def split_text(self, text: str) -> list[str]:
        return [record["context"] + record["text"] for record in self._chunks(text)]

    def create_documents(self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None) -> list[Document]:
        documents = []
        for text, own in zip(texts, metadatas or [{}] * len(texts), strict=True):
            for record in self._chunks(text, "index", "section", "source_start", "parent", *FIELDS):
                metadata = copy.deepcopy(own) | {key: value for key, value in record.items() if key in FIELDS}
                metadata |= {"chunk_index": record["index"], "section": " > ".join(record["section"])}
                if parent := record["parent"]:
                    metadata |= {"parent_id": parent["id"], "parent_text": parent["context"] + parent["text"]}
                if self._add_start_index:
                    # Reading drops a byte-order mark.
                    metadata["start_index"] = record["source_start"] + text.startswith("\ufeff")
                documents.append(Document(record["context"] + record["text"], metadata=metadata))
        return documents
