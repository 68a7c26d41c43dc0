"""Prints documents with other programs, so that what went in is the ground truth for what is read back.

A source is Markdown, HTML or LaTeX. Pandoc parses it, and everything else starts from Pandoc's tree without its
pictures, so no converter has anything to fetch. Results are kept in the user's cache folder.
"""

import hashlib
import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "chunkscope" / "printed"
SOURCE_FORMATS = {".md": "gfm", ".html": "html", ".tex": "latex"}
LEFT_OUT = ("Image", "RawInline", "RawBlock")
# Releases of LibreOffice differ in what they put for a font that is not installed: 25.2 sets even code in a serif font.
INSTALLED_FONTS = {b'"Calibri"': b'"Noto Sans"', b'"Cambria"': b'"Noto Serif"', b'"Consolas"': b'"Noto Sans Mono"'}

STYLE = """<meta charset="utf-8"><title>Printed</title><style>
body { font: 16px/1.5 "Nimbus Sans", sans-serif } pre { white-space: pre-wrap } code { font: 85% "DejaVu Sans Mono" }
h1 { font-size: 2em } h2 { font-size: 1.5em } h3 { font-size: 1.25em } h4 { font-size: 1em } h5 { font-size: .875em }
h1, h2 { border-bottom: 1px solid #ccc } h1 code, h2 code, h3 code, h4 code, h5 code { font-size: inherit }
table { border-collapse: collapse } td, th { border: 1px solid #ccc; padding: 6px 13px }
</style>"""

PREAMBLE = r"""\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb,longtable,booktabs,array,calc,textcomp}
\usepackage[margin=25mm]{geometry}
\usepackage[bookmarks=false,hidelinks]{hyperref}
\AtBeginDocument{\let\phantomsection\relax}
\providecommand\tightlist{}\providecommand\sout[1]{#1}\sloppy
\let\runin\paragraph \renewcommand\paragraph[1]{\runin{#1}\mbox{}}
\let\subrunin\subparagraph \renewcommand\subparagraph[1]{\subrunin{#1}\mbox{}}
"""


def missing(*programs: str) -> list[str]:
    """Those of the programs that are not installed."""
    return [program for program in programs if shutil.which(program) is None]


def cached(name: str, inputs: bytes, make: Callable[[Path], Path]) -> Path:
    """The file that `make` writes in a temporary folder. It is made once for each name and inputs."""
    stored = CACHE / hashlib.sha256(inputs).hexdigest()[:16] / name
    if not stored.exists():
        stored.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=stored.parent) as folder:
            make(Path(folder)).replace(stored)
    return stored


def run(*command: str | Path, folder: Path | None = None) -> bytes:
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout


def written(file: Path, content: bytes) -> Path:
    file.write_bytes(content)
    return file


def without(node: Any, kinds: tuple[str, ...]) -> Any:
    if isinstance(node, list):
        return [without(child, kinds) for child in node if not (isinstance(child, dict) and child.get("t") in kinds)]
    return {key: without(value, kinds) for key, value in node.items()} if isinstance(node, dict) else node


def parsed(source: Path) -> Path:
    """Pandoc's tree of the source, as JSON. A paper loses its tables, which Pandoc cannot set in two columns."""

    def make(folder: Path) -> Path:
        tree = json.loads(
            run("pandoc", "-f", SOURCE_FORMATS[source.suffix], "-t", "json", source, folder=source.parent)
        )
        tree = without(tree, (*LEFT_OUT, "Table") if source.suffix == ".tex" else LEFT_OUT) | {"meta": {}}
        return written(folder / "tree.json", json.dumps(tree).encode())

    return cached(f"{source.stem}.json", source.read_bytes(), make)


def nodes(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
        yield from nodes(node.get("c"))
    elif isinstance(node, list):
        for child in node:
            yield from nodes(child)


def text_of(tree: Any) -> str:
    parts = []
    for node in nodes(tree):
        if node.get("t") == "Str":
            parts.append(node["c"])
        elif node.get("t") in ("Code", "CodeBlock"):
            parts.append(node["c"][1] if node["t"] == "Code" else f"\n{node['c'][1]}")
        elif node.get("t") in ("Space", "SoftBreak", "LineBreak", "Para", "Plain", "Header", "Math"):
            parts.append(" ")
    return "".join(parts)


def source_text(source: Path) -> str:
    """The words that a print of the source shows, formulas aside."""
    return text_of(json.loads(parsed(source).read_bytes())["blocks"])


def source_outline(source: Path) -> list[tuple[int, str]]:
    """The level and the text of each heading."""
    headings = (
        node["c"] for node in nodes(json.loads(parsed(source).read_bytes())["blocks"]) if node.get("t") == "Header"
    )
    return [(level, text) for level, _, inlines in headings if (text := text_of(inlines).strip())]


def docx(source: Path) -> Path:
    """The source as Pandoc writes it for Word."""
    tree = parsed(source)

    def make(folder: Path) -> Path:
        run("pandoc", tree, "-o", folder / "out.docx")
        return folder / "out.docx"

    return cached(f"{source.stem}.docx", tree.read_bytes(), make)


def with_installed_fonts(document: Path) -> Path:
    """A Word file by Pandoc that names free fonts in place of Microsoft's, so that it prints alike on every system."""

    def make(folder: Path) -> Path:
        with zipfile.ZipFile(document) as old, zipfile.ZipFile(folder / "out.docx", "w") as new:
            for part in old.infolist():
                content = old.read(part)
                if part.filename in ("word/styles.xml", "word/theme/theme1.xml"):
                    for font, installed in INSTALLED_FONTS.items():
                        content = content.replace(font, installed)
                new.writestr(part, content)
        return folder / "out.docx"

    return cached(document.name, document.read_bytes() + repr(INSTALLED_FONTS).encode(), make)


def html(source: Path) -> Path:
    """The source as one page, styled much as code hosts show a README."""
    tree = parsed(source)
    return cached(
        f"{source.stem}.html",
        tree.read_bytes() + STYLE.encode(),
        lambda folder: written(folder / "out.html", STYLE.encode() + run("pandoc", tree, "-t", "html")),
    )


def by_libreoffice(
    file: Path, target: str = 'pdf:writer_pdf_Export:{"UseTaggedPDF":{"type":"boolean","value":"true"}}'
) -> Path:
    """Converts a file that Writer opens, to a tagged PDF or to another `target` such as "docx:MS Word 2007 XML"."""
    ending = target.split(":")[0]

    def make(folder: Path) -> Path:
        profile = f"-env:UserInstallation={(CACHE / 'libreoffice').as_uri()}"
        run("soffice", profile, "--headless", "--writer", "--convert-to", target, "--outdir", folder, file)
        return folder / f"{file.stem}.{ending}"

    return cached(f"{file.stem}.libreoffice.{ending}", file.read_bytes() + target.encode(), make)


def by_chromium(page: Path) -> Path:
    """Prints an HTML file to a tagged PDF, with the browser's own header and footer. No host name resolves."""

    def make(folder: Path) -> Path:
        options = ["--headless", "--no-sandbox", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"]
        run("chromium", *options, f"--user-data-dir={folder}/profile", f"--print-to-pdf={folder}/out.pdf", page)
        return folder / "out.pdf"

    return cached(f"{page.stem}.chromium.pdf", page.read_bytes(), make)


def by_latex(source: Path) -> Path:
    """Sets the source as an article without tags or bookmarks; a paper gets two columns and numbered sections."""
    tree = parsed(source)
    start = (
        r"\documentclass[twocolumn]{article}"
        if source.suffix == ".tex"
        else r"\documentclass{article}\setcounter{secnumdepth}{0}\parindent0pt\parskip6pt"
    ) + PREAMBLE

    body = cached(
        f"{source.stem}.tex",
        tree.read_bytes(),
        lambda folder: written(folder / "out.tex", run("pandoc", tree, "-t", "latex", "--no-highlight")),
    )
    return typeset(source.stem, start + r"\begin{document}" + body.read_bytes().decode() + r"\end{document}")


def typeset(name: str, latex: str) -> Path:
    def make(folder: Path) -> Path:
        written(folder / "out.tex", latex.encode())
        # A character that the fonts lack is an error, after which the rest is still set.
        command = ["pdflatex", "-interaction=batchmode", "-no-shell-escape", "out.tex"]
        subprocess.run(command, cwd=folder, capture_output=True, check=False)
        if not (folder / "out.pdf").exists():
            log = (folder / "out.log").read_text(errors="replace")
            raise RuntimeError(f"pdfLaTeX made no PDF of {name}. Its log ends:\n{log[-2000:]}")
        return folder / "out.pdf"

    return cached(f"{name}.latex.pdf", latex.encode(), make)


def untagged(pdf: Path) -> Path:
    """A print by Chromium or LibreOffice in which no reader finds the tags or the bookmarks."""
    content = pdf.read_bytes()
    for key in (b"/StructTreeRoot", b"/Outlines"):
        content = content.replace(key, key.lower())
    return cached(f"{pdf.stem}.untagged.pdf", content, lambda folder: written(folder / "out.pdf", content))
