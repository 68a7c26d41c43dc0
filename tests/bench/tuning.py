"""A whole `tune` process, from reading to recommendation, against LangChain splitting the same file ten times.

LangChain has two ways to split by tokens. Its imports and its vocabulary are loaded before the clock starts.
"""

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from langchain_text_splitters import RecursiveCharacterTextSplitter, TokenTextSplitter


def fastest(action: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def measure(programs: Path, corpus: Path) -> list[tuple[str, str, str, str]]:
    file = corpus / "retrieval/pubmed.md"
    command = [programs / "chunkscope-cli", "tune", file, "--questions", file.with_suffix(".questions.jsonl"), "--json"]

    def tune() -> bytes:
        return subprocess.run(command, check=True, capture_output=True).stdout

    report, ours, text = json.loads(tune()), fastest(tune), file.read_text(encoding="utf-8")
    what = f"Sweep of {len(report['trials'])} recipes on {report['questions']} questions"

    def against(kind: type) -> tuple[str, str, str, str]:
        splitter = kind.from_tiktoken_encoder(encoding_name="cl100k_base", chunk_size=512, chunk_overlap=51)
        theirs = fastest(lambda: [splitter.split_text(text) for _ in range(10)])
        return what, f"{ours:.2f} s", f"{kind.__name__} ten times, {theirs:.2f} s", f"{theirs / ours:.1f}x (bar 1x)"

    return [against(RecursiveCharacterTextSplitter), against(TokenTextSplitter)]
