"""Reading the 872-page DOCX, against python-docx listing its paragraphs."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import docx

ROUNDS = 5


def fastest(work: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def measure(programs: Path, corpus: Path) -> list[tuple[str, str, str, str]]:
    """Ours is a whole process, start-up included. The peer's is its call alone, after its import."""
    file = corpus / "office/docx/handbook-872p.docx"
    command = [str(programs / "chunkscope-cli"), "clean", str(file), "--clean", "none", "--cache", "off"]
    ours = fastest(lambda: subprocess.run(command, check=True, capture_output=True))
    peer = fastest(lambda: [paragraph.text for paragraph in docx.Document(str(file)).paragraphs])
    return [
        (
            "Read an 872-page DOCX",
            f"{ours * 1000:.0f} ms",
            f"python-docx {peer * 1000:.0f} ms",
            f"{peer / ours:.1f}x",
        )
    ]
