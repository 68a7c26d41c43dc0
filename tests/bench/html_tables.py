"""The peak memory of chunking a page that is one large table, as a multiple of the file's size."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

FILE_BYTES = 30_000_000
BAR = 15


def ledger_row(number: int) -> str:
    cells = [number, f"Crate {number % 977}", f"2024-{number % 12 + 1:02}-17", f"{number * 37 % 9973}.50", "open"]
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>\n"


def digits_row(number: int) -> str:
    return "<tr>" + "".join(f"<td>{number * column % 100}</td>" for column in range(10)) + "</tr>\n"


def styled_row(number: int) -> str:
    return ledger_row(number).replace("<td>", '\n  <td class="xl65" style="text-align:right">')


def peak_factor(programs: Path, row: Callable[[int], str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.html")
        with file.open("w") as page:
            size = page.write("<h1>Stock</h1><table>")
            number = 0
            while size < FILE_BYTES:
                size += page.write(row(number))
                number += 1
        command = [str(programs / "chunkscope-cli"), "chunk", str(file), "--cache", "off"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise RuntimeError(f"{' '.join(command)} failed")
        return usage.ru_maxrss * 1024 / size


def measure(programs: Path, _corpus: Path) -> list[tuple[str, str, str, str]]:
    kinds = {"a ledger": ledger_row, "two-digit numbers": digits_row, "styled cells": styled_row}
    return [
        (
            f"Peak memory, a 30 MB HTML table of {name}",
            f"{peak_factor(programs, row):.1f} times the file",
            f"the bar of {BAR}",
            "",
        )
        for name, row in kinds.items()
    ]


if __name__ == "__main__":
    for line in measure(Path(sys.argv[1]), Path()):
        print(*line[:2], sep=": ")
