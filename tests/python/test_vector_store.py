import contextlib
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys

import numpy
import pytest
from chunkscope import Error, Recipe, chunk_corpus, embed_queries
from chunkscope.langchain import BatchEmbeddings, sync_vector_store
from conftest import DIMENSIONS, ROOT, cli, records_of
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_postgres import PGEngine, PGVector, PGVectorStore

# Read before the fixtures hide the user's cache.
USERS_HF_HOME = os.environ.get("HF_HOME", os.path.expanduser("~/.cache/huggingface"))
# The client embeds this once, to tell whether the server still runs the same model.
PROBE = "Which model is this?"
SAWS = ["Saws are lent weekly.", "Blades need a deposit.", "Ask at the desk.", "Ask at the desk."]


class Corpus:
    """A folder in which each paragraph is a chunk, with its batch folder."""

    def __init__(self, folder, *options):
        self.folder, self.out, self.ledger, self.options = folder / "in", folder / "out", folder / "ledger", options
        self.folder.mkdir()
        self.batch(saws=SAWS, drills=["Drills are lent daily.", "Bits are sold here."])

    def batch(self, *options, **documents):
        """A document of None is withdrawn."""
        for name, paragraphs in documents.items():
            file = self.folder / f"{name}.txt"
            file.unlink() if paragraphs is None else file.write_text("\n\n".join(paragraphs))
        recipe = ("--strategy", "paragraph", "--unit", "words", "--size", 4, "--overlap", 0, "--cache", "off")
        run = cli("batch", self.folder, "-o", self.out, *recipe, *self.options, *options)
        assert run.returncode == 0, run.stderr

    def sync(self, store, **keywords):
        return sync_vector_store(self.out, store, **{"ledger": self.ledger, "batch_size": 2} | keywords)

    def chunks(self):
        records = records_of((self.out / "current/chunks.jsonl").read_bytes())
        return sorted((record["doc_id"], record["text"]) for record in records)


def contents(store):
    found = store.similarity_search_by_vector([1.0] * DIMENSIONS, k=1000)
    return sorted((document.metadata.get("doc_id", ""), document.page_content) for document in found)


def in_memory(kind=InMemoryVectorStore):
    return kind(DeterministicFakeEmbedding(size=DIMENSIONS))


@pytest.fixture
def corpus(tmp_path):
    return Corpus(tmp_path)


@pytest.fixture
def with_vectors(tmp_path, endpoint):
    return Corpus(tmp_path, "--vectors", "--endpoint", endpoint.url, "--query-prefix", "find ")


def test_numpy_reads_the_vectors_that_chunking_gives(with_vectors, endpoint):
    options = {"strategy": "paragraph", "unit": "words", "size": 4, "overlap": 0, "endpoint": endpoint.url}
    documents = chunk_corpus(with_vectors.folder, vectors=True, use_endpoint=True, **options)
    expected = numpy.array([record["embedding"] for chunks in documents for record in chunks], numpy.float32)
    assert expected.shape == (6, DIMENSIONS)
    assert numpy.array_equal(numpy.load(with_vectors.out / "current/vectors.npy"), expected)


@pytest.mark.parametrize("kind", ["PGVector", "PGVectorStore"])
def test_postgres_follows_the_batch_and_nothing_is_embedded_twice(kind, with_vectors, endpoint, postgres):
    corpus, embeddings = with_vectors, BatchEmbeddings(with_vectors.out, use_endpoint=True, cache=False)
    if kind == "PGVector":
        store = PGVector(embeddings, connection=postgres, collection_name="follows")
    else:
        engine = PGEngine.from_connection_string(postgres)
        engine.init_vectorstore_table("follows", DIMENSIONS)
        store = PGVectorStore.create_sync(engine, embeddings, "follows")
    endpoint.sent.clear()
    assert corpus.sync(store) == (6, 0, 0)
    assert corpus.sync(store) == (0, 0, 6)
    assert contents(store) == corpus.chunks() and not endpoint.sent

    corpus.batch(saws=["Rakes are not lent.", *SAWS[:3]], drills=None)
    assert corpus.sync(store) == (1, 3, 3)
    assert contents(store) == corpus.chunks()
    assert [text for text in endpoint.sent if text != PROBE] == ["Rakes are not lent."]
    assert store.similarity_search("a deposit for blades", k=1)[0].page_content == "Blades need a deposit."
    assert endpoint.sent[-1] == "find a deposit for blades"

    assert cli("rollback", corpus.out).returncode == 0
    assert corpus.sync(store) == (3, 1, 3)
    assert contents(store) == corpus.chunks()


def test_two_collections_of_one_table_keep_their_own_chunks(corpus, postgres):
    names = ("staging", "production")
    embeddings = DeterministicFakeEmbedding(size=DIMENSIONS)
    staging, production = stores = [PGVector(embeddings, connection=postgres, collection_name=name) for name in names]
    for name, store in zip(names, stores):
        corpus.sync(store, ledger=corpus.ledger.with_name(name))
    before = corpus.chunks()
    corpus.batch(drills=None)
    corpus.sync(staging, ledger=corpus.ledger.with_name("staging"))
    assert (contents(staging), contents(production)) == (corpus.chunks(), before)


KILLED_RUN = """import os, signal, sys
from chunkscope.langchain import BatchEmbeddings, sync_vector_store
from langchain_postgres import PGVector
_, out, ledger, address, method = sys.argv
store = PGVector(BatchEmbeddings(out), connection=address, collection_name="killed")
def then_die(*arguments, call=getattr(store, method), **keywords):
    call(*arguments, **keywords)
    os.kill(os.getpid(), signal.SIGKILL)
setattr(store, method, then_die)
sync_vector_store(out, store, ledger=ledger, batch_size=2)"""


def test_a_killed_run_leaves_nothing_behind_in_postgres(with_vectors, postgres):
    corpus = with_vectors
    store = PGVector(BatchEmbeddings(corpus.out), connection=postgres, collection_name="killed")

    def killed_after(method):
        command = [sys.executable, "-c", KILLED_RUN, corpus.out, corpus.ledger, postgres, method]
        assert subprocess.run(command, check=False).returncode == -signal.SIGKILL

    killed_after("add_documents")
    assert [doc_id for doc_id, _ in contents(store)] == ["drills.txt"] * 2
    corpus.batch(drills=None)
    assert corpus.sync(store) == (4, 2, 0)
    assert contents(store) == corpus.chunks()

    corpus.batch(saws=["Rakes are not lent."])
    killed_after("delete")
    assert len(contents(store)) == 3
    corpus.batch(saws=SAWS)
    assert corpus.sync(store) == (2, 1, 2)
    assert contents(store) == corpus.chunks()


class Interrupted(Exception):
    pass


class FailingStore(InMemoryVectorStore):
    """Fails just before or after a change, when `steps_left` runs out. It refuses an id that it has."""

    steps_left = -1

    def step(self):
        self.steps_left -= 1
        if self.steps_left == -1:
            raise Interrupted

    def add_documents(self, documents, ids):
        assert not self.store.keys() & set(ids)
        self.step()
        super().add_documents(documents, ids)
        self.step()

    def delete(self, ids):
        assert ids
        self.step()
        super().delete(ids)
        self.step()


class BlindStore(FailingStore):
    def get_by_ids(self, ids):
        raise NotImplementedError


@pytest.mark.parametrize("kind", [FailingStore, BlindStore])
@pytest.mark.parametrize("rolls_back", [False, True])
def test_a_run_that_fails_at_any_step_is_mended_by_the_next(kind, rolls_back, corpus, tmp_path):
    old, old_chunks = shutil.copytree(corpus.out, tmp_path / "old", symlinks=True), corpus.chunks()
    corpus.batch(saws=["Rakes are not lent.", "Hoes are not lent.", "Axes are not lent.", SAWS[0]], drills=None)
    for steps in itertools.count():
        store, ledger = in_memory(kind), tmp_path / f"{steps}.ledger"
        sync_vector_store(old, store, ledger=ledger)
        store.steps_left = steps
        with contextlib.suppress(Interrupted):
            corpus.sync(store, ledger=ledger)
            break
        sync_vector_store(old if rolls_back else corpus.out, store, ledger=ledger)
        assert contents(store) == (old_chunks if rolls_back else corpus.chunks())
    assert steps >= 10


def test_new_metadata_and_new_vectors_reach_the_store(with_vectors, tmp_path):
    corpus, store = with_vectors, InMemoryVectorStore(BatchEmbeddings(with_vectors.out))
    corpus.sync(store)
    (tmp_path / "meta.csv").write_text("doc_id,access\ndrills.txt,staff\n")
    corpus.batch("--meta-file", tmp_path / "meta.csv")
    assert corpus.sync(store) == (2, 2, 4)
    assert [entry["metadata"].get("access") for entry in store.store.values()].count("staff") == 2

    corpus.batch("--passage-prefix", "tools: ", "--size", 5)
    assert corpus.sync(store) == (6, 6, 0)
    stored = numpy.load(corpus.out / "current/vectors.npy").tolist()
    assert sorted(entry["vector"] for entry in store.store.values()) == sorted(stored)


def test_a_local_model_answers_queries_and_no_other_stands_in(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", USERS_HF_HOME)
    try:
        recipe = Recipe(embedding_model="all-MiniLM-L6-v2", query_prefix="Question: ")
    except Error as error:
        pytest.skip(str(error))
    corpus = Corpus(tmp_path, "--vectors", "--embedding-model", "all-MiniLM-L6-v2", "--query-prefix", "Question: ")
    store = InMemoryVectorStore(BatchEmbeddings(corpus.out, embedding_model="all-MiniLM-L6-v2"))
    corpus.sync(store)
    assert store.embeddings.embed_query("Whom do I talk to?") == embed_queries(["Whom do I talk to?"], recipe)[0]
    assert store.similarity_search("Must I leave money?", k=1)[0].page_content == "Blades need a deposit."

    manifest = corpus.out / "current/manifest.json"
    manifest.write_text(manifest.read_text().replace(json.loads(manifest.read_text())["vectors"]["sha256"], "0" * 64))
    with pytest.raises(Error, match="not the model that made the stored vectors"):
        BatchEmbeddings(corpus.out).embed_query("Saws?")


def test_it_restores_what_the_store_lost_and_leaves_others_entries(corpus):
    store = in_memory()
    corpus.sync(store, fields=["doc_id", "index"])
    assert [*store.store.values()][-1]["metadata"] == {"doc_id": "saws.txt", "chunk_index": 3}
    store.delete(list(store.store)[:2])
    store.add_documents([Document("By hand.")])
    assert corpus.sync(store, fields=["doc_id", "index"]) == (2, 0, 4)
    moved = corpus.ledger.rename(corpus.ledger.with_name("moved"))
    assert corpus.sync(store, fields=["doc_id", "index"], ledger=moved) == (0, 0, 6)
    assert corpus.sync(store, fields=["doc_id", "index"]) == (0, 0, 6)
    corpus.batch(drills=None)
    assert corpus.sync(store, fields=["doc_id", "index"]) == (0, 2, 4)
    assert contents(store) == [("", "By hand."), *corpus.chunks()]


def test_a_released_batch_folder_is_read(tmp_path):
    folder, store = ROOT / "tests/data/batch-format-1", in_memory()
    result = sync_vector_store(folder, store, ledger=tmp_path / "ledger")
    assert result.added == len(store.store) == len(records_of((folder / "current/chunks.jsonl").read_bytes())) > 0
    with pytest.raises(Error, match="no vectors.*`--vectors`"):
        BatchEmbeddings(folder)


def test_a_damaged_batch_deletes_nothing(corpus):
    store, before = in_memory(), corpus.chunks()
    corpus.sync(store)
    file = corpus.out / "current/chunks.jsonl"
    first, second, *_ = file.read_bytes().splitlines(keepends=True)
    for rest in (b"", second[:40], b"{}\n", b"[]\n"):
        file.write_bytes(first + rest)
        with pytest.raises(Error, match="chunks.jsonl: The file is not as the batch wrote it"):
            corpus.sync(store)
    manifest = corpus.out / "current/manifest.json"
    manifest.write_text(json.dumps({"format": 2}))
    with pytest.raises(Error, match="newer format"):
        corpus.sync(store)
    with pytest.raises(Error, match="Name the folder that batch wrote to"):
        sync_vector_store(corpus.folder, store, ledger=corpus.ledger)
    assert contents(store) == before


def test_a_ledger_that_is_in_use_or_is_another_file_is_refused(corpus):
    class Reentrant(InMemoryVectorStore):
        def add_documents(self, *_, **__):
            corpus.sync(in_memory())

    with pytest.raises(Error, match="Another run"):
        corpus.sync(in_memory(Reentrant))
    other = corpus.folder / "saws.txt"
    for ledger in (other, corpus.folder / "absent/ledger"):
        with pytest.raises(Error, match="Cannot use the ledger"):
            corpus.sync(in_memory(), ledger=ledger)
    assert other.read_text() == "\n\n".join(SAWS)
