"""The real window on War and Peace, cut or repeated to each length: slider to painted frame, scrolling and memory.

Slider steps, between sizes of 64 and 1,024 tokens, and opening are wall-clock time. Scrolling and the longest hold of
the GUI thread are that thread's CPU time.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

FRAME_MS = 1000 / 60
Row = tuple[str, str, str, str]


def run(programs: Path, text: bytes, size: int, steps: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "book.txt")
        file.write_bytes((text * (size // len(text) + 1))[:size].decode(errors="ignore").encode())
        output = subprocess.run([programs / "window_bench", file, str(steps)], check=True, capture_output=True).stdout
    figures: dict[str, float] = json.loads(output)
    return figures


def run_folder(programs: Path, text: bytes) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        for index in range(20_000):
            Path(folder, f"{index:05}.txt").write_text(text[index * 150 :][:1000].decode(errors="ignore"), "utf-8")
        figures: dict[str, float] = json.loads(subprocess.check_output([programs / "window_bench", folder, "100"]))
    return figures


def measure(programs: Path, corpus: Path) -> list[Row]:
    book = (corpus / "text/book-war-and-peace-1225p.txt").read_bytes()
    small = run(programs, book, 100_000, 20)
    medium = run(programs, book, 1_000_000, 200)
    whole = run(programs, book, len(book), 100)
    large = run(programs, book, 100_000_000, 6)
    untidy = run(programs, book.replace(b"\n", b"\r\n"), 100_000_000, 2)
    line = run(programs, b" ".join(book.split()), 10_000_000, 6)
    folder = run_folder(programs, book)

    def frames(what: str, time: float, bar: str) -> Row:
        return what, f"{time:.1f} ms", "a 60 Hz frame", f"{time / FRAME_MS:.2f} frames ({bar})"

    def scrolling(what: str, figures: dict[str, float], name: str) -> Row:
        time, base = figures[name], small[name]
        return what, f"{time:.1f} ms", f"{base:.1f} ms at 100 KB", f"{time / base:.1f}x (bar 2x)"

    def memory(what: str, figures: dict[str, float]) -> Row:
        peak = figures["peak_bytes"] / 1e6
        return f"Peak memory of the window, {what}", f"{peak:.0f} MB", "the file", f"{peak / 100:.1f}x (bar 8x)"

    text, chunks, cpu = (large[name] / 1000 for name in ("text_shown_ms", "chunks_shown_ms", "load_cpu_ms"))
    return [
        frames("Slider step to painted frame, 1 MB, 95th percentile", medium["step_p95_ms"], "bar 1"),
        frames("Slider step to painted frame, War and Peace, median", whole["step_median_ms"], "bar about 1"),
        frames("Slider step to painted frame, 20,000 documents, 95th percentile", folder["step_p95_ms"], "bar 1"),
        frames("Longest hold of the GUI thread (open, drag, replace), 100 MB", large["longest_turn_ms"], "bar 3"),
        scrolling("Scroll a notch and paint, 100 MB", large, "scroll_ms"),
        scrolling("Scroll a notch and paint, one 10 MB line", line, "scroll_ms"),
        scrolling("Scroll a screen and paint, 100 MB", large, "page_ms"),
        scrolling("Scroll a screen and paint, one 10 MB line", line, "page_ms"),
        memory("100 MB", large),
        memory("100 MB with an edit on every line", untidy),
        ("Open to painted text, 100 MB", f"{text:.1f} s", f"{chunks:.1f} s to chunks", f"{chunks / text:.1f}x sooner"),
        ("Open to painted chunks, 100 MB", f"{chunks:.1f} s", f"{cpu:.1f} s of CPU", f"{cpu / chunks:.1f} cores"),
    ]


if __name__ == "__main__":
    for row in measure(Path(sys.argv[1]), Path(sys.argv[2])):
        print(" | ".join(row))
