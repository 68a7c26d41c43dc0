#!/usr/bin/env python3
"""Compares the recall that Chunkscope predicts with what LangChain and LlamaIndex retrieve from PostgreSQL.

Both frameworks embed with Sentence Transformers. Their recall is counted here, from the questions' spans, without
Chunkscope's scorer. It exits with 1 if one is more than a point from the prediction. Run it from the checkout:

    scripts/build chunkscope-cli
    pip install . langchain-text-splitters langchain-huggingface langchain-postgres sentence-transformers \\
        llama-index-embeddings-huggingface llama-index-vector-stores-postgres
    micromamba create -p /tmp/postgres -c conda-forge postgresql pgvector
    tests/bench/production_recall.py pubmed.md --postgres-bin /tmp/postgres/bin
"""

import argparse
import importlib.metadata
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import chunkscope
from chunkscope.langchain import BatchEmbeddings, ChunkscopeLoader, sync_vector_store
from chunkscope.llama_index import ChunkscopeNodeParser, ChunkscopeReader
from langchain_huggingface import HuggingFaceEmbeddings
from langchain_postgres import PGVector
from llama_index.core import StorageContext, VectorStoreIndex
from llama_index.embeddings.huggingface import HuggingFaceEmbedding
from llama_index.vector_stores.postgres import PGVectorStore

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests/python"))
from postgres_server import temporary_postgres

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 384
TOP_K = 5


def with_langchain(file, recipe, database, _folder):
    """This and the next two fill a store, and give a function from a question to the metadata of its hits."""
    store = PGVector(HuggingFaceEmbeddings(model_name=MODEL), connection=database, collection_name="loader")
    store.add_documents(ChunkscopeLoader(file, recipe).load())
    return lambda question: [hit.metadata for hit in store.similarity_search(question, k=TOP_K)]


def with_llama_index(file, recipe, database, _folder):
    store = PGVectorStore(connection_string=database, async_connection_string=database, embed_dim=DIMENSIONS)
    retriever = VectorStoreIndex.from_documents(
        ChunkscopeReader(recipe).load_data(file),
        storage_context=StorageContext.from_defaults(vector_store=store),
        transformations=[ChunkscopeNodeParser(recipe)],
        embed_model=HuggingFaceEmbedding(MODEL),
    ).as_retriever(similarity_top_k=TOP_K)
    return lambda question: [hit.metadata for hit in retriever.retrieve(question)]


def with_batch(file, recipe, database, folder):
    (folder / "in").mkdir()
    (folder / "in" / file.name).symlink_to(file.resolve())
    recipe.save(folder / "recipe.json")
    batch = ["batch", "in", "-o", "out", "--recipe", "recipe.json", "--vectors"]
    subprocess.run([ROOT / "build/bin/chunkscope-cli", *batch], cwd=folder, check=True)
    store = PGVector(BatchEmbeddings(folder / "out"), connection=database, collection_name="batch")
    sync_vector_store(folder / "out", store, ledger=folder / "ledger", fields=["id"])
    queries = HuggingFaceEmbeddings(model_name=MODEL)
    return lambda question: [
        hit.metadata for hit in store.similarity_search_by_vector(queries.embed_query(question), k=TOP_K)
    ]


def recall(spans, retrieved):
    """The share of the evidence's characters that lie in a retrieved range."""
    evidence = {offset for start, end in spans for offset in range(start, end)}
    return sum(any(offset in chunk for chunk in retrieved) for offset in evidence) / len(evidence)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="NAME.md, beside a NAME.questions.jsonl whose questions have spans")
    parser.add_argument("--postgres-bin", type=Path, required=True, help="the folder of initdb and postgres")
    parser.add_argument("--size", type=int, default=256, help="of a chunk, in the model's tokens")
    arguments = parser.parse_args()
    file, question_file = arguments.file, arguments.file.with_suffix(".questions.jsonl")
    questions = [json.loads(line) for line in question_file.read_bytes().splitlines()]

    recipe = chunkscope.Recipe(embedding_model=f"hf:{MODEL}", retriever="dense", size=arguments.size, top_k=TOP_K)
    predicted = chunkscope.evaluate(file, question_file, recipe)
    ranges = {r["id"]: range(r["source_start"], r["source_end"]) for r in chunkscope.chunk_file(file, recipe)}
    print(f"{file.name}: {len(ranges)} chunks, {len(questions)} questions, recall at top {TOP_K}")
    print(f"Predicted: {predicted['recall']:.2%}", flush=True)

    gaps = []
    ways = {"LangChain": with_langchain, "LlamaIndex": with_llama_index, "batch --vectors": with_batch}
    with temporary_postgres(arguments.postgres_bin.resolve()) as database, tempfile.TemporaryDirectory() as folder:
        for name, fill in ways.items():
            search = fill(file, recipe, database, Path(folder))
            recalls = [
                recall(q["spans"], [ranges[hit["chunk_id"]] for hit in search(q["question"])]) for q in questions
            ]
            apart = sum(abs(real - row["recall"]) > 0.01 for real, row in zip(recalls, predicted["per_question"]))
            gaps.append(abs(statistics.mean(recalls) - predicted["recall"]))
            print(f"{name}: {statistics.mean(recalls):.2%}; questions over a point apart: {apart}", flush=True)
    names = ("langchain-core", "langchain-postgres", "llama-index-core", "sentence-transformers")
    print(", ".join(f"{name} {importlib.metadata.version(name)}" for name in names))
    return int(max(gaps) > 0.01)


if __name__ == "__main__":
    sys.exit(main())
