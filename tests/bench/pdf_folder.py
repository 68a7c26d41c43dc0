"""A folder of PDFs to chunks, beside pymupdf4llm with LangChain's splitter: the time, and the scores of tests/quality.

The folder has the corpus's PDFs whose text or tables are labelled. Each side is one whole process from its start to its
chunks, on every core that it uses by default, with no cache and no OCR. Both scores are of the text before it is cut.
"""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "quality"))

from score_pdf import pdf_tables, pdf_text
from scoring import Program, labelled

SIZE, OVERLAP = 512, 51


def run_peer(folder: Path, output: Path) -> None:
    import pymupdf4llm
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    splitter = RecursiveCharacterTextSplitter.from_tiktoken_encoder(
        "cl100k_base", chunk_size=SIZE, chunk_overlap=OVERLAP
    )
    texts = {file.name: pymupdf4llm.to_markdown(str(file), use_ocr=False) for file in sorted(folder.iterdir())}
    chunks = {name: splitter.split_text(text) for name, text in texts.items()}
    output.write_text(json.dumps({"texts": texts, "chunks": chunks}), encoding="utf-8")


class PeerTexts:
    """Gives the scores the peer's texts in place of our program's."""

    def __init__(self, output: Path) -> None:
        self.texts = json.loads(output.read_text(encoding="utf-8"))["texts"]

    def clean(self, file: Path) -> str:
        return self.texts[file.name]


def timed(command: list[str | Path]) -> tuple[float, float]:
    """The wall clock and the CPU time of a process and its children."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.monotonic() - start, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(programs: Path, corpus: Path) -> list[tuple[str, str, str, str]]:
    references = [("pdf", ".gold.txt"), ("pdf", ".docling.md"), ("pdf/tables", ".tables.jsonl")]
    files = [file for part, ending in references for file, _ in labelled(corpus / part, "*.pdf", ending)]
    with tempfile.TemporaryDirectory() as scratch:
        folder, output = Path(scratch, "documents"), Path(scratch, "peer.json")
        folder.mkdir()
        for file in files:
            shutil.copy(file, folder)
        options = ["--size", str(SIZE), "--overlap", str(OVERLAP), "--ocr", "off", "--cache", "off"]
        commands = [programs / "chunkscope-cli", "chunk", folder, *options], [sys.executable, __file__, folder, output]
        (wall, cpu), (peer_wall, peer_cpu) = map(timed, commands)
        rows = [
            (
                f"{len(files)} PDFs to chunks, {clock}",
                f"{ours:.1f} s",
                f"pymupdf4llm {peer:.1f} s",
                f"{peer / ours:.0f}x",
            )
            for clock, ours, peer in [("wall clock", wall, peer_wall), ("CPU time", cpu, peer_cpu)]
        ]
        readers = Program(programs, Path(scratch, "cache")), PeerTexts(output)
        for score in (pdf_text, pdf_tables):
            for ours, peer in zip(*(score(reader, corpus) for reader in readers), strict=True):
                rows.append((ours.name, f"{ours.value:.3f}", f"pymupdf4llm {peer.value:.3f}", ""))
    return rows


if __name__ == "__main__":
    run_peer(Path(sys.argv[1]), Path(sys.argv[2]))
