"""War and Peace in chunks of 512 tokens with 10% overlap, and then of 400, in processor time over all threads.

Ours is `structure` without cleaning, with findings, statistics and budget. Each peer keeps what it has cached for its
second run. The vocabularies are loaded beforehand on both sides. Our runs alternate with the peer's, so that a busy
spell of the machine slows both, and the figures are medians.
"""

import json
import subprocess
import time
from pathlib import Path
from statistics import median

import chonkie
import semchunk
import tiktoken
from langchain_text_splitters import RecursiveCharacterTextSplitter
from semantic_text_splitter import TextSplitter

ROUNDS = 9


def peers():
    """For each, a function from a size to a function that splits a text."""
    encoding = tiktoken.get_encoding("cl100k_base")

    # semchunk caches its counts for each function, so each call of `peers` starts it with an empty cache.
    def count(text):
        return len(encoding.encode_ordinary(text))

    def with_semchunk(size):
        chunker = semchunk.chunkerify(count, size)
        return lambda text: chunker(text, overlap=0.1)

    def with_langchain(size):
        return RecursiveCharacterTextSplitter.from_tiktoken_encoder(
            "cl100k_base", chunk_size=size, chunk_overlap=size // 10
        ).split_text

    def with_chonkie(size):
        chunker = chonkie.SentenceChunker(encoding, chunk_size=size, chunk_overlap=size // 10)
        return lambda text: [chunk.text for chunk in chunker.chunk(text)]

    return count, {
        "LangChain": with_langchain,
        "semchunk": with_semchunk,
        "chonkie": with_chonkie,
        "semantic-text-splitter": lambda size: TextSplitter.from_tiktoken_model("gpt-4", size, size // 10).chunks,
    }


def timed(split, text):
    start = time.process_time()
    chunks = split(text)
    return time.process_time() - start, chunks


def measure(programs: Path, corpus: Path):
    book = corpus / "text/book-war-and-peace-1225p.txt"
    text = book.read_text(encoding="utf-8-sig")
    firsts, seconds = [], []
    for name in peers()[1]:
        rounds = []
        for _ in range(ROUNDS):
            ours = json.loads(subprocess.check_output([programs / "chunking_bench", book]))
            count, makers = peers()
            took, chunks = timed(makers[name](512), text)
            rounds.append((ours["first"], ours["again"], took, timed(makers[name](400), text)[0]))
        first, again, peer_first, peer_again = map(median, zip(*rounds, strict=True))
        over = sum(count(chunk) > 512 for chunk in chunks)
        peer = f"{name} {peer_first:.2f} s" + (f" ({over} of {len(chunks):,} chunks over the size)" if over else "")
        firsts.append(("Text to first chunks", f"{first * 1000:.0f} ms", peer, f"{peer_first / first:.1f}x"))
        peer = f"{name} {peer_again:.2f} s"
        seconds.append(("Re-chunking at a new size", f"{again * 1000:.1f} ms", peer, f"{peer_again / again:.0f}x"))
    return firsts + seconds
