"""The real window on War and Peace, cut or repeated to each length: slider to painted frame, scrolling and memory.

Slider steps are wall-clock time. Scrolling and the longest hold of the GUI thread are that thread's CPU time.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

FRAME_MS = 1000 / 60


def run(programs: Path, text: bytes, size: int, steps: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "book.txt")
        file.write_bytes((text * (size // len(text) + 1))[:size].decode(errors="ignore").encode())
        output = subprocess.run([programs / "window_bench", file, str(steps)], check=True, capture_output=True).stdout
    figures: dict[str, float] = json.loads(output)
    return figures


def measure(programs: Path, corpus: Path) -> list[tuple[str, str, str, str]]:
    book = (corpus / "text/book-war-and-peace-1225p.txt").read_bytes()
    small = run(programs, book, 100_000, 20)
    medium = run(programs, book, 1_000_000, 200)
    whole = run(programs, book, len(book), 200)
    large = run(programs, book, 100_000_000, 10)
    line = run(programs, b" ".join(book.split()), 10_000_000, 10)

    def frames(what: str, time: float, bar: str) -> tuple[str, str, str, str]:
        return what, f"{time:.1f} ms", "a 60 Hz frame", f"{time / FRAME_MS:.2f} frames ({bar})"

    def scrolling(what: str, figures: dict[str, float]) -> tuple[str, str, str, str]:
        time, base = figures["scroll_median_ms"], small["scroll_median_ms"]
        return f"Scroll and paint, {what}", f"{time:.1f} ms", f"{base:.1f} ms at 100 KB", f"{time / base:.1f}x (bar 2x)"

    peak = large["peak_bytes"] / 1e6
    return [
        frames("Slider step to painted frame, 1 MB, 95th percentile", medium["step_p95_ms"], "bar 1"),
        frames("Slider step to painted frame, War and Peace, median", whole["step_median_ms"], "bar about 1"),
        frames("Longest hold of the GUI thread while dragging, 100 MB", large["longest_turn_ms"], "bar 3"),
        scrolling("100 MB", large),
        scrolling("one 10 MB line", line),
        ("Peak memory of the window, 100 MB", f"{peak:.0f} MB", "the file", f"{peak / 100:.1f}x (bar 8x)"),
    ]


if __name__ == "__main__":
    for row in measure(Path(sys.argv[1]), Path(sys.argv[2])):
        print(" | ".join(row))
