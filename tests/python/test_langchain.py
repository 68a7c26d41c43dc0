import json
import uuid

import pytest
from chunkscope import DocumentWarning, Error, Recipe, chunk_file
from chunkscope.langchain import ChunkscopeLoader, ChunkscopeSplitter
from conftest import HANDBOOK, pdf_of
from langchain_core.documents import Document
from langchain_text_splitters import RecursiveCharacterTextSplitter, TextSplitter

TEXT = HANDBOOK.read_text()


def test_splits_as_the_recipe_does():
    splitter = ChunkscopeSplitter(Recipe(size=80), as_="markdown")
    assert isinstance(splitter, TextSplitter)
    records = chunk_file(HANDBOOK, size=80)
    assert any(record["context"] for record in records)
    assert splitter.split_text(TEXT) == [record["context"] + record["text"] for record in records]


def test_recursive_gives_what_langchain_gives():
    ours = ChunkscopeSplitter(strategy="recursive", unit="chars", size=200, overlap=40, clean="none")
    assert ours.split_text(TEXT) == RecursiveCharacterTextSplitter(chunk_size=200, chunk_overlap=40).split_text(TEXT)


def test_documents_keep_their_metadata_and_true_offsets():
    text = "🪚  Saws   are lent.\r\n\r\n" * 30
    splitter = ChunkscopeSplitter(strategy="paragraph", unit="words", size=4, overlap=0, add_start_index=True)
    documents = splitter.transform_documents([Document(text, metadata={"tags": ["a"]}), Document(" ")])
    assert [document.metadata["start_index"] for document in documents] == list(range(0, len(text), len(text) // 30))
    assert [document.metadata["chunk_index"] for document in documents] == list(range(30))
    assert documents[1].page_content == "🪚 Saws are lent."
    documents[0].metadata["tags"].append("b")
    assert documents[1].metadata["tags"] == ["a"]


def test_a_nul_or_a_lone_surrogate_becomes_one_character():
    text = "\ufeffSa\0ws \ud83d are lent.\n\nDrills are not."
    splitter = ChunkscopeSplitter(strategy="paragraph", unit="words", size=4, overlap=0, add_start_index=True)
    with pytest.warns(DocumentWarning, match="2 NULs or lone surrogates"):
        documents = splitter.create_documents([text])
    assert [document.page_content for document in documents] == ["Sa\ufffdws \ufffd are lent.", "Drills are not."]
    assert documents[1].metadata["start_index"] == text.index("Drills")


def test_documents_know_their_parents():
    documents = ChunkscopeSplitter(size=40, parent_size=160, context="none").create_documents([TEXT])
    assert all(document.page_content in document.metadata["parent_text"] for document in documents)
    assert 1 < len({document.metadata["parent_id"] for document in documents}) < len(documents)


def test_the_loader_gives_a_project_s_chunks_with_flat_metadata(tmp_path):
    (tmp_path / "a.md").write_text(TEXT)
    (tmp_path / "b.pdf").write_bytes(pdf_of("Drills need a deposit."))
    (tmp_path / "c.md").write_bytes(b"\xff")
    own = [{"doc_id": "b.pdf", "metadata": {"access": "staff", "source": "the desk"}}]
    project = {"format": 1, "whole-folder": True, "recipe": {"format": 1, "size": 80}, "documents": own}
    (tmp_path / "kb.chunkscope").write_text(json.dumps(project))
    loader = ChunkscopeLoader(tmp_path / "kb.chunkscope")
    with pytest.warns(DocumentWarning) as said:
        *handbook, paper = loader.load()
    assert any("c.md" in str(warning.message) for warning in said)
    assert [each.page_content for each in handbook] == [r["context"] + r["text"] for r in chunk_file(HANDBOOK, size=80)]
    assert handbook[-1].metadata["section"].startswith("Tool Library Handbook > ")
    assert [paper.metadata[key] for key in ("doc_id", "page", "access", "source")] == ["b.pdf", 1, "staff", "the desk"]
    assert {type(value) for each in handbook for value in each.metadata.values()} == {str, int}
    assert len({uuid.UUID(each.id) for each in handbook}) == len(handbook)


def test_the_loader_raises_for_a_single_file(tmp_path):
    with pytest.raises(Error, match="absent.md"):
        ChunkscopeLoader(tmp_path / "absent.md").load()
