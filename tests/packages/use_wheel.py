"""use_wheel.py EXPECTED: the installed wheel must give the records that use-command-line left in that folder."""

import json
import os
import sys
import warnings
from pathlib import Path

import chunkscope
from chunkscope._isolation import IsolatedReader


def expected(name):
    return [json.loads(line) for line in Path(sys.argv[1], name).read_text().splitlines()]


os.chdir(Path(__file__).parent)
os.environ["SOURCE_DATE_EPOCH"] = "0"
warnings.simplefilter("error")

# The worker comes first, so that it cannot find the scan's text in the cache.
worker = IsolatedReader()
scan = worker.chunked(3600, "documents/half_scanned.pdf", None, chunkscope.Recipe())
worker.close()
assert "Helmets are lent free of charge." in scan.text

records = [dict(record) for document in chunkscope.chunk_corpus("documents") for record in document]
assert records == expected("documents.jsonl")

vectors = chunkscope.chunk_file("handbook.md", embedding_model="all-MiniLM-L6-v2", size=128, vectors=True)
for ours, theirs in zip(vectors, expected("vectors.jsonl"), strict=True):
    assert ours["text"] == theirs["text"]
    assert sum(a * b for a, b in zip(ours["embedding"], theirs["embedding"], strict=True)) > 0.9999
