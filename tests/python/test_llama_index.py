import copy
import json
import pickle

import pytest
from chunkscope import DocumentWarning, Error, Recipe, chunk_file, chunk_text
from chunkscope.llama_index import ChunkscopeNodeParser, ChunkscopeReader
from conftest import HANDBOOK, pdf_of, word_vector
from llama_index.core import Document, SimpleDirectoryReader, StorageContext, VectorStoreIndex
from llama_index.core.embeddings import BaseEmbedding
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.node_parser import get_leaf_nodes
from llama_index.core.postprocessor import MetadataReplacementPostProcessor
from llama_index.core.retrievers import AutoMergingRetriever
from llama_index.core.schema import MetadataMode, NodeWithScore
from llama_index.core.storage.docstore import SimpleDocumentStore

TEXT = HANDBOOK.read_text()


class WordEmbedding(BaseEmbedding):
    passages: list[str] = []  # noqa: RUF012

    def _get_text_embedding(self, text):
        self.passages.append(text)
        return self._get_query_embedding(text)

    def _get_query_embedding(self, query):
        return [float(number) for number in word_vector(query)]

    async def _aget_query_embedding(self, query):
        return self._get_query_embedding(query)


def contents(records):
    return [record["context"] + record["text"] for record in records]


def test_an_index_embeds_exactly_the_chunks():
    recipe, model = Recipe(size=60), WordEmbedding()
    documents = ChunkscopeReader(recipe).load_data(HANDBOOK, extra_info={"shelf": 4})
    index = VectorStoreIndex.from_documents(
        documents, transformations=[ChunkscopeNodeParser(recipe)], embed_model=model
    )
    assert model.passages == contents(chunk_file(HANDBOOK, recipe))
    hit = index.as_retriever().retrieve("The charger is in the same case as the tool, under the foam.")[0]
    assert "charger" in hit.text and hit.metadata["shelf"] == 4
    assert "handbook.md" in hit.node.get_content(MetadataMode.LLM) and "sha256" not in hit.get_content(MetadataMode.LLM)
    index.delete_ref_doc("handbook.md", delete_from_docstore=True)
    assert not index.docstore.docs


def test_nodes_know_their_source_neighbours_pages_and_offsets(tmp_path):
    (tmp_path / "a.md").write_text(TEXT)
    (tmp_path / "b.pdf").write_bytes(pdf_of("Drills need a deposit."))
    document, paper = ChunkscopeReader(size=60).load_data(tmp_path)
    *nodes, last = ChunkscopeNodeParser().get_nodes_from_documents([document, paper])
    records = chunk_file(tmp_path / "a.md", size=60)
    assert [document.text[node.start_char_idx : node.end_char_idx] for node in nodes] == [r["text"] for r in records]
    ids = [node.node_id for node in nodes]
    assert [node.prev_node and node.prev_node.node_id for node in nodes] == [None, *ids[:-1]]
    assert [node.next_node and node.next_node.node_id for node in nodes] == [*ids[1:], None]
    assert {node.ref_doc_id for node in nodes} == {"a.md"}
    assert (last.ref_doc_id, last.metadata["page"], last.prev_node) == ("b.pdf", 1, None)


def test_llamaindex_merges_hits_into_their_parent():
    recipe = Recipe(size=30, parent_size=150)
    nodes = ChunkscopeNodeParser(include_parents=True)(ChunkscopeReader(recipe).load_data(HANDBOOK))
    leaves, records = get_leaf_nodes(nodes), chunk_file(HANDBOOK, recipe)
    by_id = {node.node_id: node for node in nodes}
    assert [by_id[leaf.parent_node.node_id].text for leaf in leaves] == contents(r["parent"] for r in records)
    assert [child.node_id for node in nodes for child in node.child_nodes or []] == [leaf.node_id for leaf in leaves]

    storage = StorageContext.from_defaults()
    storage.docstore.add_documents(nodes)
    index = VectorStoreIndex(leaves, storage_context=storage, embed_model=WordEmbedding())
    hits = AutoMergingRetriever(index.as_retriever(similarity_top_k=len(leaves)), storage).retrieve("fees")
    assert sorted(hit.text for hit in hits) == sorted(contents(records.parents))


def test_without_parent_nodes_the_leaves_hold_their_parent_s_text():
    nodes = ChunkscopeNodeParser(size=30, parent_size=150, context="none")([Document(text=TEXT)])
    assert len(nodes) == len(chunk_text(TEXT, size=30, parent_size=150, context="none"))
    assert all(node.text in node.metadata["parent_text"] and node.parent_node for node in nodes)
    replacing = MetadataReplacementPostProcessor(target_metadata_key="parent_text")
    (hit,) = replacing.postprocess_nodes([NodeWithScore(node=nodes[3])])
    assert hit.text == chunk_text(TEXT, size=30, parent_size=150, context="none")[3]["parent"]["text"]


def test_another_reader_s_text_is_cut_with_offsets_in_that_text():
    text = "\ufeff" + "🪚  Saws   are lent.\r\n\r\n" * 9
    parser = ChunkscopeNodeParser(strategy="paragraph", unit="words", size=4, overlap=0)
    nodes = parser([Document(text=text, id_="a"), Document(text=" "), Document(text=text, id_="b")])
    assert {text[node.start_char_idx : node.end_char_idx] for node in nodes} == {"🪚  Saws   are lent."}
    assert len({node.node_id for node in nodes}) == 18
    markdown = ChunkscopeNodeParser(size=60)(SimpleDirectoryReader(input_files=[HANDBOOK]).load_data())
    assert [node.text for node in markdown] == contents(chunk_file(HANDBOOK, size=60))


def test_a_changed_text_or_recipe_is_cut_anew():
    (document,) = ChunkscopeReader(size=60).load_data(HANDBOOK)
    with pytest.warns(DocumentWarning, match="cut anew"):
        nodes = ChunkscopeNodeParser(size=90)([document])
    assert [node.text for node in nodes] == contents(chunk_file(HANDBOOK, size=90))
    document.set_content(document.text.replace("charger", "cable"))
    with pytest.warns(DocumentWarning, match="cut anew"):
        nodes = ChunkscopeNodeParser()([document])
    assert [node.text for node in nodes] == contents(chunk_text(document.text, as_="markdown", size=60))


def test_a_project_s_recipe_is_the_reader_s(tmp_path):
    (tmp_path / "paper.pdf").write_bytes(pdf_of("Drills need a deposit."))
    project = tmp_path / "kb.chunkscope"
    recipe = {"format": 1, "unit": "words", "size": 2}
    project.write_text(json.dumps({"format": 1, "whole-folder": True, "recipe": recipe, "documents": []}))
    nodes = ChunkscopeNodeParser(project)(ChunkscopeReader().load_data(project))
    assert [node.metadata["page"] for node in nodes] == [1, 1]


def test_it_extracts_for_a_directory_reader(tmp_path):
    for folder in ("a", "b"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "paper.pdf").write_bytes(pdf_of("Drills need a deposit."))
    extractors = {".pdf": ChunkscopeReader()}
    documents = SimpleDirectoryReader(tmp_path, recursive=True, file_extractor=extractors).load_data()
    nodes = ChunkscopeNodeParser()(documents)
    assert [node.metadata["page"] for node in nodes] == [1, 1]
    assert len({node.node_id for node in nodes}) == len({node.ref_doc_id for node in nodes}) == 2
    with pytest.raises(Error, match="absent.pdf"):
        ChunkscopeReader().load_data(tmp_path / "absent.pdf")


def test_parser_and_documents_survive_a_pipeline_s_copies_and_stores():
    parser, documents = ChunkscopeNodeParser(size=60), ChunkscopeReader(size=60).load_data(HANDBOOK)
    nodes = parser(documents)
    for copied in (lambda value: pickle.loads(pickle.dumps(value)), copy.deepcopy):
        assert copied(parser)(copied(documents)) == nodes
    assert ChunkscopeNodeParser.from_dict(json.loads(parser.to_json()))(documents) == nodes

    pipeline = IngestionPipeline(transformations=[parser])
    assert pipeline.run(documents=documents) == nodes
    pipeline.transformations = [ChunkscopeNodeParser(size=200)]
    assert len(pipeline.run(documents=documents)) < len(nodes)
    store = SimpleDocumentStore()
    store.add_documents(documents)
    assert store.get_document("handbook.md").text == documents[0].text


def test_the_reader_s_vectors_are_not_computed_again(endpoint):
    reader = ChunkscopeReader(size=60, endpoint=endpoint.url, vectors=True, use_endpoint=True, cache=False)
    model = WordEmbedding()
    index = VectorStoreIndex(ChunkscopeNodeParser()(reader.load_data(HANDBOOK)), embed_model=model)
    assert "charger" in index.as_retriever().retrieve("The charger is in the same case, under the foam.")[0].text
    assert endpoint.sent and not model.passages
