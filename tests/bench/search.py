"""Lexical queries over 20,000 documents of 1 KB, and a dense sweep against embedding the same document once."""

import json
import subprocess
import time
from pathlib import Path

MODEL = "hf:sentence-transformers/all-MiniLM-L6-v2"


def seconds(command: list[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def measure(programs: Path, corpus: Path) -> list[tuple[str, str, str, str]]:
    file = corpus / "retrieval/pubmed.md"
    questions = file.with_suffix(".questions.jsonl")
    run = subprocess.run([programs / "search_bench", file, questions], check=True, capture_output=True)
    lexical = json.loads(run.stdout)

    cli = programs / "chunkscope-cli"
    # This downloads the model, so that neither side pays for it.
    seconds([cli, "tokens", file, "--embedding-model", MODEL])
    dense: list[str | Path] = [file, "--questions", questions, "--embedding-model", MODEL, "--retriever", "dense"]
    dense += ["--size", "256", "--overlap", "0", "--cache", "off"]
    once, sweep = seconds([cli, "eval", *dense]), seconds([cli, "tune", *dense])
    return [
        (
            f"Lexical query over {lexical['documents']:,} documents (index: {lexical['megabytes']} MB)",
            f"{lexical['median_ms']} ms, at most {lexical['slowest_ms']} ms",
            "",
            "bar 100 ms",
        ),
        ("Dense sweep with MiniLM", f"{sweep:.1f} s", f"Embedding once, {once:.1f} s", f"{sweep / once:.1f}x (bar 6x)"),
    ]
