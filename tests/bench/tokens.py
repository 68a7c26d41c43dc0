"""The token index on one thread, beside tiktoken and tokenizers.

A run is the least CPU time of several rounds. Our runs alternate with the peer's, so that a busy spell of the machine
slows both, and the figures are medians.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
RUNS = 5
ROUNDS = 7  # as in tokens_bench.cpp


def best_seconds(action: Callable[[], int]) -> tuple[float, int]:
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        tokens = action()
        times.append(time.process_time() - start)
    return min(times), tokens


def peer_of(tokenizer: str) -> tuple[str, Callable[[str], int]]:
    """The peer's name, and its quickest call that encodes a text."""
    if tokenizer.startswith("hf:"):
        os.environ["TOKENIZERS_PARALLELISM"] = "false"
        from tokenizers import Tokenizer

        model = Tokenizer.from_pretrained(tokenizer[3:]).compile()
        plain = {"add_special_tokens": False, "encode_special_tokens": True, "padding": None, "truncation": None}
        return "tokenizers", lambda text: len(model.encode(text, **plain))
    import tiktoken

    encoding = tiktoken.get_encoding(tokenizer)
    return "tiktoken", lambda text: len(encoding.encode_ordinary(text))


def compare(programs: Path, tokenizer: str, language: str, text: str, bar: int) -> tuple[str, str, str, str]:
    peer, count = peer_of(tokenizer)
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "text.txt")
        size = file.write_bytes(text.encode()) / 1e6
        for _ in range(RUNS):
            ours = json.loads(subprocess.check_output([programs / "tokens_bench", tokenizer, file]))
            seconds, tokens = best_seconds(lambda: count(text))
            if tokens != ours["tokens"]:
                raise RuntimeError(f"{tokenizer} on {language}: {ours['tokens']} tokens, but {peer} has {tokens}")
            runs.append((ours["index_seconds"], seconds))
    our_seconds, seconds = map(median, zip(*runs, strict=True))
    return (
        f"Token index, {tokenizer.split('/')[-1]}, {language}",
        f"{size / our_seconds:.0f} MB/s",
        f"{peer} {size / seconds:.1f} MB/s",
        f"{seconds / our_seconds:.1f}x (bar {bar}x)",
    )


def measure(programs: Path, corpus: Path) -> list[tuple[str, str, str, str]]:
    def read(pattern: str) -> str:
        return "\n\n".join(file.read_text(encoding="utf-8") for file in sorted(corpus.glob(pattern)))

    english = read("text/book-war-and-peace-1225p.txt")[:1_500_000]
    rows = [
        compare(programs, tokenizer, "English", english, bar)
        for tokenizer, bar in [("cl100k_base", 8), ("o200k_base", 5), (f"hf:{MINILM}", 3)]
    ]
    # It is not repeated to a greater length, since repeats would be found in our cache of pieces.
    chinese = read("answers/xquad_zh.md")
    rows += [compare(programs, name, "Chinese", chinese, 3) for name in ("cl100k_base", "o200k_base")]
    return rows


if __name__ == "__main__":
    for row in measure(Path(sys.argv[1]), Path(sys.argv[2])):
        print(" | ".join(row))
