"""Reading PDFs with a text layer, against MuPDF's own plain text. Times are the best CPU time of three whole runs.

`scripts/install-packages bench` installs mutool.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 3
FILES = ("long_german_geotopo", "three_column_federal_register", "multipage_table_warn_report")


def seconds(command: list[str | Path], cache: str) -> float:
    times = []
    for _ in range(RUNS):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"XDG_CACHE_HOME": cache})
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def measure(programs: Path, corpus: Path) -> list[tuple[str, str, str, str]]:
    rows = []
    with tempfile.TemporaryDirectory() as folder:

        def ours(file: Path, cache: str = "off") -> float:
            return seconds([programs / "chunkscope-cli", "clean", file, "--clean", "none", "--cache", cache], folder)

        def against_mutool(what: str, file: Path) -> float:
            time, peer = ours(file), seconds(["mutool", "draw", "-q", "-F", "txt", file], folder)
            rows.append((what, f"{time * 1000:.0f} ms", f"mutool {peer * 1000:.0f} ms", f"{time / peer:.2f}x (bar 2x)"))
            return time

        times = [against_mutool(f"Read {name}.pdf", corpus / f"pdf/{name}.pdf") for name in FILES]
        book, copies = corpus / f"pdf/{FILES[0]}.pdf", 10
        long = Path(folder, "long.pdf")
        subprocess.run(["mutool", "merge", "-o", long, *[book] * copies], check=True, capture_output=True)
        time = against_mutool(f"Read {FILES[0]}.pdf, {copies} times as long", long)
        growth = f"{time / times[0] / copies:.2f}x for each page (linear is 1x)"
        rows.append(("Growth with length", f"{time * 1000:.0f} ms", f"one copy {times[0] * 1000:.0f} ms", growth))
        cached = ours(long, "on")
        rows.append(("The same from the cache", f"{cached * 1000:.0f} ms", "read anew", f"{cached / time:.2f}x"))
    return rows


if __name__ == "__main__":
    for row in measure(Path(sys.argv[1]), Path(sys.argv[2])):
        print(" | ".join(row))
