"""A LlamaIndex reader and node parser. Needs `pip install llama-index-core`."""

import itertools
import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Unpack, cast

from llama_index.core.node_parser import NodeParser
from llama_index.core.node_parser.node_utils import default_id_func
from llama_index.core.readers.base import BaseReader
from llama_index.core.schema import BaseNode, Document, MetadataMode, NodeRelationship, RelatedNodeInfo, TextNode
from pydantic import Field, field_serializer

from ._chunking import Chunks, announced, as_document_bytes, chunked, for_strings
from ._corpus import as_patterns, readable_documents
from ._errors import DocumentWarning
from ._keywords import RecipeOptions
from ._metadata import POSITION_FIELDS, STABLE_FIELDS, flat_metadata, uuid_of
from ._recipe import Recipe, RecipeLike, recipe_of
from ._record import Parent, Record

# Of the metadata that the parser adds, a chat model sees only what it needs to cite.
_SHOWN_TO_LLM = ("source", "page")


class ChunkedDocument(Document):  # type: ignore[misc, unused-ignore]
    """A document's cleaned text. It carries its chunks to the parser, since text alone has no pages or review work."""

    chunks: Any = Field(default=None, exclude=True, repr=False)
    recipe: Any = Field(default=None, exclude=True, repr=False)
    """The one that made the chunks."""


class ChunkscopeReader(BaseReader):  # type: ignore[misc, unused-ignore]
    """Reads a file, a folder or a project into one Document for each file, whose id is its `doc_id`.

    The keywords are those of `chunk_corpus`. With `vectors=True`, the parser's nodes get their embeddings.
    """

    def __init__(
        self,
        recipe: RecipeLike = None,
        *,
        include: Iterable[str] = (),
        exclude: Iterable[str] = (),
        vectors: bool = False,
        use_endpoint: bool = False,
        **options: Unpack[RecipeOptions],
    ) -> None:
        # SimpleDirectoryReader skips a file whose reader raises, so a wrong option is refused here.
        recipe_of(recipe, options)
        self._given, self._options = recipe, options
        self._patterns = as_patterns(include), as_patterns(exclude)
        self._vectors, self._use_endpoint = vectors, use_endpoint

    def lazy_load_data(
        self, path: str | os.PathLike[str], extra_info: Mapping[str, Any] | None = None
    ) -> Iterator[Document]:
        """`extra_info` goes into the metadata, as SimpleDirectoryReader expects of a `file_extractor`."""
        extra = dict(extra_info or {})
        found = readable_documents(path, self._given, *self._patterns, self._vectors, self._use_endpoint, self._options)
        for chunks, recipe in found:
            metadata = flat_metadata(chunks[0], ("doc_id", "source", "doc_title")) | extra
            metadata.pop("parent_text", None)
            # SimpleDirectoryReader names one file at a time, and files of different folders may have one name.
            key = str(path) if extra.get("file_path") == str(path) else chunks.doc_id
            document = ChunkedDocument(id_=key, chunks=chunks, recipe=recipe)
            document.set_content(chunks.text)
            document.metadata = metadata
            yield document


def _related(node: BaseNode) -> RelatedNodeInfo:
    """Without the metadata, which a store would otherwise keep once more for each relationship."""
    return RelatedNodeInfo(node_id=node.node_id, node_type=node.get_type(), hash=node.hash)


class ChunkscopeNodeParser(NodeParser):  # type: ignore[misc, unused-ignore]
    """Cuts documents into nodes with source, previous, next and parent relationships.

    A node's text is its chunk's `context + text`. No metadata is embedded with it, since that would break the size.

    A Document from a ChunkscopeReader gives the records of the command line, if the parser has the reader's recipe or
    none. Any other is cut from its text, as Markdown if its `file_name` says so.

    include_parents: with `parent_size`, the parents are nodes too, for an AutoMergingRetriever. Index only the leaves.

    The other keywords are recipe options, and those of every NodeParser.
    """

    recipe: Recipe | None = None
    include_parents: bool = False
    use_endpoint: bool = False

    def __init__(self, recipe: RecipeLike | Mapping[str, Any] = None, **keywords: Any) -> None:
        own = {name: keywords.pop(name) for name in type(self).model_fields if name in keywords}
        if isinstance(recipe, Mapping):
            recipe = Recipe.from_json(json.dumps(recipe))
        if isinstance(own.get("id_func"), Mapping):
            # `to_dict` keeps only the function's name.
            del own["id_func"]
        own["recipe"] = None if recipe is None and not keywords else recipe_of(recipe, cast(RecipeOptions, keywords))
        super().__init__(**own)

    @classmethod
    def class_name(cls) -> str:
        return "ChunkscopeNodeParser"

    @field_serializer("recipe")  # type: ignore[untyped-decorator, unused-ignore]
    def _recipe_as_dict(self, recipe: Recipe | None) -> Any:
        """An IngestionPipeline's cache tells parsers apart by this."""
        return recipe and json.loads(recipe.to_json())

    def _carried_chunks(self, document: BaseNode, text: str) -> Chunks | None:
        if isinstance(document, ChunkedDocument) and self.recipe in (None, document.recipe):
            chunks: Chunks = document.chunks
            return chunks if chunks.text == text else None
        return None

    def _chunks_of_text(self, document: BaseNode, text: str) -> Chunks:
        recipe = self.recipe or Recipe()
        if isinstance(document, ChunkedDocument):
            recipe = (self.recipe or document.recipe).replace(as_="markdown")
            message = "Its text or recipe is not the reader's, so it is cut anew, without pages or review work."
            warnings.warn(f"{document.node_id}: {message}", DocumentWarning, stacklevel=2)
        is_markdown = str(document.metadata.get("file_name", "")).lower().endswith((".md", ".markdown"))
        chunks = chunked(
            "text.md" if is_markdown else "text.txt",
            as_document_bytes(text),
            for_strings(recipe),
            document.node_id,
            use_endpoint=self.use_endpoint,
        )
        # Readers give a blank text for each blank page, which is no news.
        return announced(chunks, document.node_id) if text.strip() else chunks

    def _node(self, document: BaseNode, part: Record | Parent, own: dict[str, Any], number: int) -> TextNode:
        metadata = {**document.metadata, **own} if self.include_metadata else {}
        hidden = [key for key in own if key not in document.metadata and key not in _SHOWN_TO_LLM]
        is_usual_id = self.id_func is default_id_func
        return TextNode(
            id_=uuid_of(document.node_id, part["id"]) if is_usual_id else self.id_func(number, document),
            text=part["context"] + part["text"],
            metadata=metadata,
            excluded_embed_metadata_keys=list(metadata),
            excluded_llm_metadata_keys=[*document.excluded_llm_metadata_keys, *hidden],
        )

    def _nodes_of(self, document: BaseNode) -> list[TextNode]:
        text = document.get_content(MetadataMode.NONE)
        carried = self._carried_chunks(document, text)
        chunks = self._chunks_of_text(document, text) if carried is None else carried
        fields = (*POSITION_FIELDS, *(STABLE_FIELDS if carried else ("section", "content_sha256", "token_count")))
        numbers = itertools.count()
        leaves: list[TextNode] = []
        parents: dict[str, TextNode] = {}
        children: dict[str, list[RelatedNodeInfo]] = {}
        for record in chunks:
            node = self._node(document, record, flat_metadata(record, fields), next(numbers))
            node.embedding = record.get("embedding")
            if carried:
                node.start_char_idx, node.end_char_idx = record["char_start"], record["char_end"]
            else:
                # Reading drops a byte-order mark.
                shift = text.startswith("\ufeff")
                node.start_char_idx, node.end_char_idx = record["source_start"] + shift, record["source_end"] + shift
            if parent := record["parent"]:
                key = parent["id"]
                if key not in parents:
                    own = {"chunk_id": key, "token_count": parent["token_count"]}
                    parents[key] = self._node(document, parent, own, next(numbers))
                node.relationships[NodeRelationship.PARENT] = _related(parents[key])
                children.setdefault(key, []).append(_related(node))
            leaves.append(node)
        for key, related in children.items():
            parents[key].relationships[NodeRelationship.CHILD] = related

        source = document.source_node or document.as_related_node_info()
        for level in (leaves, list(parents.values())):
            for node in level:
                node.relationships[NodeRelationship.SOURCE] = source
            for before, after in itertools.pairwise(level if self.include_prev_next_rel else []):
                before.relationships[NodeRelationship.NEXT] = _related(after)
                after.relationships[NodeRelationship.PREVIOUS] = _related(before)
        return [*parents.values(), *leaves] if self.include_parents else leaves

    def _parse_nodes(self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any) -> list[BaseNode]:
        return [node for document in nodes for node in self._nodes_of(document)]

    def _postprocess_parsed_nodes(self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]) -> list[BaseNode]:
        """LlamaIndex's own would search for each node's text, and would make parents the neighbours of leaves."""
        return nodes
