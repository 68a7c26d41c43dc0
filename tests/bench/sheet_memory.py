"""Peak memory for large workbooks, CSV files and logs, as a multiple of the file or of its extracted text."""

import os
import random
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

MEGABYTES = 16
TOWNS = ["Bath", "York", "Leeds", "Dover", "Ely", "Newcastle upon Tyne"]
Row = list[str | float]


def mixed_row(number: int) -> Row:
    return [number, f"Member {number % 50_000}", random.choice(TOWNS), round(random.random() * 1e4, 2), number % 97]


def figures_row(_: int) -> Row:
    return [random.randrange(1000) for _ in range(12)]


def digits_row(_: int) -> Row:
    return [random.randrange(2) for _ in range(40)]


def log_row(number: int) -> Row:
    return [f"2025-03-01 12:{number % 60:02}:07 INFO loan {number} was renewed in {random.choice(TOWNS)}"]


def rows(make: Callable[[int], Row]) -> Iterator[Row]:
    """As many as fill MEGABYTES of CSV."""
    random.seed(1)
    sample = sum(len(",".join(map(str, make(100_000 + number)))) + 1 for number in range(100))
    return map(make, range(MEGABYTES * 10**8 // sample))


def write_text(file: Path, make: Callable[[int], Row]) -> None:
    with file.open("w") as out:
        out.writelines(",".join(map(str, row)) + "\n" for row in rows(make))


def write_workbook(file: Path, make: Callable[[int], Row]) -> None:
    strings: dict[str, int] = {}

    def cell(place: str, value: str | float) -> str:
        if isinstance(value, str):
            return f'<c r="{place}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        with book.open("xl/sheet.xml", "w") as sheet:
            sheet.write(b"<worksheet><sheetData>")
            for number, row in enumerate(rows(make), 1):
                cells = "".join(cell(f"{chr(65 + column)}{number}", value) for column, value in enumerate(row))
                sheet.write(f'<row r="{number}">{cells}</row>'.encode())
            sheet.write(b"</sheetData></worksheet>")
        book.writestr("xl/strings.xml", "<sst>" + "".join(f"<si><t>{text}</t></si>" for text in strings) + "</sst>")
        book.writestr("xl/workbook.xml", '<workbook xmlns:r="r"><sheets><sheet name="S" r:id="1"/></sheets></workbook>')
        book.writestr(
            "xl/_rels/workbook.xml.rels",
            '<Relationships><Relationship Id="1" Type="/worksheet" Target="sheet.xml"/>'
            '<Relationship Id="2" Type="/sharedStrings" Target="strings.xml"/></Relationships>',
        )


def peak_and_output(*command: str | Path) -> tuple[int, int]:
    """The most bytes that the command held at once, and the bytes that it printed."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        printed = 0
        while piece := process.stdout.read(1 << 20):
            printed += len(piece)
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"{command} failed")
    return usage.ru_maxrss * 1024, printed


def measure(programs: Path, corpus: Path) -> list[tuple[str, str, str, str]]:
    """`clean --clean none` is the reader alone, and `chunk` is every stage."""
    del corpus
    cases = [
        ("mixed.xlsx", mixed_row),
        ("figures.xlsx", figures_row),
        ("mixed.csv", mixed_row),
        ("figures.csv", figures_row),
        ("digits.csv", digits_row),
        ("lines.log", log_row),
    ]
    table = []
    with tempfile.TemporaryDirectory() as folder:
        for name, make in cases:
            file, is_workbook = Path(folder) / name, name.endswith(".xlsx")
            (write_workbook if is_workbook else write_text)(file, make)
            reading, extracted = peak_and_output(programs / "chunkscope-cli", "clean", file, "--clean", "none")
            chunking, _ = peak_and_output(programs / "chunkscope-cli", "chunk", file, "--fields", "index")
            size = extracted if is_workbook else file.stat().st_size
            what = f"Peak memory for {name}, {size / 1e6:.0f} MB{' of extracted text' if is_workbook else ''}"
            table.append((what, f"read {reading / size:.1f}x, chunked {chunking / size:.1f}x", "", ""))
    return table


if __name__ == "__main__":
    for line in measure(Path(sys.argv[1]), Path()):
        print(*line)
