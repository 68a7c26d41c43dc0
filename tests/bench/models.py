"""Embedding with all-MiniLM-L6-v2, beside ONNX Runtime in 32-bit floats. Both tokenize, use every core and take turns.

The peer gets its best case: texts sorted by length, in the batch size that is quickest for it.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
INPUT_LIMIT = 256
ROUNDS = int(os.environ.get("ROUNDS", "3"))
BATCH_SIZES = (1, 4, 32)
# On a busy machine, CLOCK=cpu compares processor time instead, with the peer on one thread.
BY_CPU = os.environ.get("CLOCK") == "cpu"
now = time.process_time if BY_CPU else time.perf_counter


def run_ours(programs: Path, option: str, model: str, texts: list[str]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "texts")
        file.write_bytes("\0".join(texts).encode())
        result: dict[str, Any] = json.loads(subprocess.check_output([programs / "models_bench", option, model, file]))
    return result


def load_peer() -> Callable[[list[str], int], tuple[Any, int]]:
    """A function from texts and a batch size to their vectors and the number of their tokens."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy as np
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1 if BY_CPU else len(os.sched_getaffinity(0))
    session = onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"), options)
    tokenizer = Tokenizer.from_pretrained(MINILM).compile()

    def embed(texts: list[str], batch_size: int) -> tuple[Any, int]:
        rows = [list(tokenizer.encode(text, padding=None, truncation=None).ids) for text in texts]
        rows = [row[:-1][: INPUT_LIMIT - 1] + row[-1:] for row in rows]
        order = sorted(range(len(rows)), key=lambda index: len(rows[index]))
        vectors = np.zeros((len(rows), 384))
        for start in range(0, len(order), batch_size):
            batch = order[start : start + batch_size]
            ids = np.array([rows[index] + [0] * (len(rows[batch[-1]]) - len(rows[index])) for index in batch])
            mask = (ids != 0).astype(np.int64)
            states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
            vectors[batch] = (states * mask[:, :, None].astype(np.float32)).sum(1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True), sum(map(len, rows))

    return embed


def measure(programs: Path, corpus: Path) -> list[tuple[str, str, str, str]]:
    embed = load_peer()

    def timed(texts: list[str], batch_size: int) -> float:
        start = now()
        embed(texts, batch_size)
        return now() - start

    words = (corpus / "retrieval/wikitexts.md").read_text(encoding="utf-8").split()[:9000]
    rows = []
    for what, length in [("chunks", 160), ("sentences", 22)]:
        texts = [" ".join(words[start : start + length]) for start in range(0, len(words), length)]
        reference, tokens = embed(texts, 4)
        batch_size = min((timed(texts[: len(texts) // 2], size), size) for size in BATCH_SIZES)[1]
        our_times, peer_times = [], []
        for _ in range(ROUNDS):
            ours = run_ours(programs, "embedding-model", f"hf:{MINILM}", texts)
            our_times.append(ours["cpu_seconds" if BY_CPU else "seconds"])
            peer_times.append(timed(texts, batch_size))
        our_time, peer_time = statistics.median(our_times), statistics.median(peer_times)
        lowest = (reference * ours["results"]).sum(1).min()
        bar = 1 if ours["precision"] == "float32" else 1.5
        rows.append(
            (
                f"Embedding {what} of {tokens // len(texts)} tokens with all-MiniLM-L6-v2",
                f"{tokens / our_time:,.0f} tokens/s in {ours['precision']}; lowest cosine {lowest:.5f}",
                f"ONNX Runtime {tokens / peer_time:,.0f} tokens/s",
                f"{peer_time / our_time:.2f}x (bar {bar}x)",
            )
        )
    return rows


if __name__ == "__main__":
    for row in measure(Path(sys.argv[1]), Path(sys.argv[2])):
        print(" | ".join(row))
