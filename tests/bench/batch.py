"""`batch` on PDF and DOCX files: two jobs against one, an unchanged corpus, and memory against the documents' number."""

import contextlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

ROUNDS = 3
COPIES = 4
WORDS_A_DOCUMENT = 900
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
MAIN_PART = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"


def start(programs: Path, folder: Path, out: Path, jobs: int) -> subprocess.Popen[bytes]:
    options = ["--jobs", str(jobs), "--cache", "off", "--ocr", "off", "--dedupe", "off"]
    return subprocess.Popen(
        [programs / "chunkscope-cli", "batch", folder, "-o", out, *options], stderr=subprocess.DEVNULL
    )


def totals(out: Path) -> dict[str, int]:
    figures: dict[str, int] = json.loads((out / "current/manifest.json").read_text())["totals"]
    return figures


def seconds(programs: Path, folder: Path, out: Path, jobs: int, fresh: bool) -> float:
    if fresh:
        shutil.rmtree(out, ignore_errors=True)
    before = time.perf_counter()
    status = start(programs, folder, out, jobs).wait()
    elapsed = time.perf_counter() - before
    assert status == 0 and totals(out)["reused"] == (0 if fresh else totals(out)["documents"])
    return elapsed


def peak_mb(programs: Path, folder: Path, out: Path) -> float:
    """The sum of the peaks of the batch and of its workers."""
    batch = start(programs, folder, out, 2)
    peaks = {}
    while batch.poll() is None:
        listing = subprocess.run(["ps", "-o", "pid=", "--ppid", str(batch.pid)], capture_output=True, check=False)
        for process in [batch.pid, *map(int, listing.stdout.split())]:
            with contextlib.suppress(OSError):
                if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text()):
                    peaks[process] = int(peak[1])
        time.sleep(0.05)
    assert batch.returncode == 0 and len(peaks) == 3
    return sum(peaks.values()) / 1024


def write_docx(file: Path, lines: list[str]) -> None:
    body = "".join(f"<w:p><w:r><w:t>{escape(line)}</w:t></w:r></w:p>" for line in lines)
    relation = f'<Relationship Id="r" Type="{MAIN_PART}" Target="word/document.xml"/>'
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("_rels/.rels", f'<Relationships xmlns="{RELATIONS}">{relation}</Relationships>')
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>')


def write_pdf(file: Path, lines: list[str]) -> None:
    content = "BT /F 8 Tf 10 TL 40 760 Td " + " ".join(f"<{line.encode().hex()}> '" for line in lines) + " ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    file.write_text(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n")


def write_documents(folder: Path, words: list[str], numbers: range) -> None:
    """Each is another stretch of the words. Every tenth is a PDF."""
    for number in numbers:
        own = words[number * 50 : number * 50 + WORDS_A_DOCUMENT]
        lines = [" ".join(own[at : at + 15]) for at in range(0, len(own), 15)]
        if number % 10 == 0:
            write_pdf(folder / f"{number}.pdf", lines)
        else:
            write_docx(folder / f"{number}.docx", lines)


def measure(programs: Path, corpus: Path) -> list[tuple[str, str, str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        real, made, out = (Path(scratch, name) for name in ("real", "made", "out"))
        files = [*corpus.glob("pdf/*.pdf"), *corpus.glob("office/docx/*.docx")]
        for copy in range(COPIES):
            (real / str(copy)).mkdir(parents=True)
            for file in files:
                if not file.with_suffix(".password").exists():
                    shutil.copy(file, real / str(copy))
        one, two, again = (
            min(seconds(programs, real, out, jobs, fresh) for _ in range(ROUNDS))
            for jobs, fresh in ((1, True), (2, True), (2, False))
        )
        count = totals(out)["documents"]

        made.mkdir()
        words = (corpus / "text/book-war-and-peace-1225p.txt").read_bytes().decode("ascii", "ignore").split()
        write_documents(made, words, range(1000))
        few = peak_mb(programs, made, Path(scratch, "few"))
        write_documents(made, words, range(1000, 10_000))
        many = peak_mb(programs, made, Path(scratch, "many"))
    return [
        (
            f"Batch of {count} PDF and DOCX files, two jobs",
            f"{two:.2f} s",
            f"one job {one:.2f} s",
            f"{one / two:.2f}x (bar 1.7x)",
        ),
        ("The same batch, unchanged", f"{again:.2f} s", f"first run {two:.2f} s", f"{again / two:.3f} (bar 0.1)"),
        (
            "Peak memory of a batch, 10,000 documents",
            f"{many:.0f} MB",
            f"{few:.0f} MB at 1,000",
            f"{many / few:.2f}x (bar 2x)",
        ),
    ]


if __name__ == "__main__":
    for row in measure(Path(sys.argv[1]), Path(sys.argv[2])):
        print(" | ".join(row))
