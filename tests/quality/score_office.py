"""Word and OpenDocument files whose ground truth we make ourselves, by converting the corpus's Markdown and HTML."""

import re
import zipfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import printing
from score_printed_pdf import installed, key, level_agreement, outline_of
from scoring import Figure, Match, Program, f1_figure, mean_figure, word_runs

SOURCES = (
    "markdown/ocrmypdf_readme_zh.md",
    "markdown/pdfplumber_readme.md",
    "markdown/ripgrep_guide.md",
    "markdown/rust_book_guessing_game.md",
    "html/pages/documentation/0661.html",
)
# In half points, for the levels from 1, over a body of 24.
HAND_MADE_SIZES = (44, 36, 32, 28, 26, 24)


def odt_by_pandoc(source: Path) -> Path:
    tree = printing.parsed(source)

    def make(folder: Path) -> Path:
        printing.run("pandoc", tree, "-o", folder / "out.odt")
        return folder / "out.odt"

    return printing.cached(f"{source.stem}.odt", tree.read_bytes(), make)


def without_heading_styles(source: Path) -> Path:
    """Pandoc's Word file, with each heading's style replaced by bold and larger type."""
    styled = printing.docx(source)

    def by_hand(heading: re.Match[str]) -> str:
        look = f'<w:rPr><w:b/><w:sz w:val="{HAND_MADE_SIZES[int(heading[1]) - 1]}"/></w:rPr>'
        return re.sub(r"(?s)<w:r>(<w:rPr>.*?</w:rPr>)?", f"<w:r>{look}", heading[2])

    def make(folder: Path) -> Path:
        with zipfile.ZipFile(styled) as old, zipfile.ZipFile(folder / "out.docx", "w") as new:
            for name in old.namelist():
                content = old.read(name)
                if name == "word/document.xml":
                    heading = r'(?s)<w:pPr><w:pStyle w:val="Heading(\d)" ?/></w:pPr>(.*?</w:p>)'
                    content = re.sub(heading, by_hand, content.decode()).encode()
                new.writestr(name, content)
        return folder / "out.docx"

    return printing.cached(f"{source.stem}.by-hand.docx", styled.read_bytes() + bytes(HAND_MADE_SIZES), make)


def by_libreoffice(target: str) -> Callable[[Path], Path]:
    return lambda source: printing.by_libreoffice(printing.html(source), target)


# How each kind of file is made, and the floors of its headings, their levels and its words.
CONVERSIONS: dict[str, tuple[Callable[[Path], Path], tuple[float, float, float]]] = {
    "DOCX by Pandoc": (printing.docx, (0.95, 0.995, 0.995)),
    "DOCX by LibreOffice": (by_libreoffice("docx:MS Word 2007 XML"), (0.995, 0.995, 0.995)),
    "DOCX with hand-made headings": (without_heading_styles, (0.945, 0.995, 0.995)),
    "ODT by Pandoc": (odt_by_pandoc, (0.995, 0.995, 0.995)),
    "ODT by LibreOffice": (by_libreoffice("odt:writer8"), (0.995, 0.995, 0.995)),
}


def converted_documents(program: Program, corpus: Path) -> list[Figure]:
    if not installed("pandoc", "soffice"):
        return []
    figures = []
    for kind, (convert, floors) in CONVERSIONS.items():
        headings, levels, texts = {}, {}, {}
        for source in SOURCES:
            text = program.clean(convert(corpus / source))
            found, expected = outline_of(text), printing.source_outline(corpus / source)
            headings[source] = Match.of(*(Counter(key(text) for _, text in outline) for outline in (found, expected)))
            levels[source] = level_agreement(found, expected) if len(expected) > 1 else 1
            texts[source] = Match.of(word_runs(text, 2), word_runs(printing.source_text(corpus / source), 2))
        figures += [
            f1_figure(f"{kind}, F1 of headings", floors[0], headings),
            mean_figure(f"{kind}, agreement of heading levels", floors[1], levels),
            f1_figure(f"{kind}, F1 of word pairs", floors[2], texts),
        ]
    return figures


SCORES = [converted_documents]
