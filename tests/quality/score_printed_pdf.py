"""PDFs whose ground truth we make ourselves: prints of the corpus's documents, and single pages cut from long files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial
from itertools import pairwise
from pathlib import Path

import printing
from scoring import Figure, Match, Program, f1_figure, json_lines, mean_figure, word_runs, words

Outline = list[tuple[int, str]]

# The reader was developed on the first documents. The others only check that it holds up, so do not tune to them.
STUDIED = (
    "markdown/ocrmypdf_readme_zh.md",
    "markdown/pdfplumber_readme.md",
    "markdown/rust_book_guessing_game.md",
    "html/pages/documentation/0661.html",
    "html/pages/documentation/0671.html",
    "html/pages/documentation/0676.html",
    "html/structure/wiki_duck.html",
    "latex/1706.03762/main.tex",
)
HELD_OUT = (
    "markdown/ripgrep_guide.md",
    "markdown/openapi_3.1.0.md",
    "html/pages/documentation/0667.html",
    "html/pages/documentation/0675.html",
    "html/pages/documentation/0679.html",
    "html/pages/documentation/0682.html",
    "latex/2305.03393/main.tex",
)
# For headings, their levels and the words.
FLOORS = {
    "tagged prints": (0.97, 0.99, 0.96),
    "untagged prints": (0.91, 0.98, 0.955),
    "held-out tagged prints": (0.985, 0.99, 0.98),
    "held-out untagged prints": (0.94, 0.94, 0.975),
}
ITEMS_FLOOR = 0.99
ITEM_LEVELS_FLOOR = 0.98
SINGLE_PAGE_FURNITURE_FLOOR = 0.81
SINGLE_PAGE_CONTENT_FLOOR = 0.96
PAGES_CUT_FROM_A_FILE = 4


def installed(*programs: str) -> bool:
    if absent := printing.missing(*programs):
        print(f"SKIP: {', '.join(absent)} is not installed, so the PDFs that need it were not scored.")
    return not absent


def key(heading: str) -> str:
    """A heading without the number that LaTeX gives it, and without the spaces and signs that printing may change."""
    return "".join(words(re.sub(r"^[A-Z]?[\d.]+ ", "", heading))).lower().replace("_", "")


def outline_of(markdown: str) -> Outline:
    without_code = re.sub(r"(?ms)^(`{3,})\w*\n.*?^\1$", "", markdown)
    return [(len(marks), text) for marks, text in re.findall(r"(?m)^(#+) (.*)", without_code)]


def level_agreement(found: Outline, expected: Outline) -> float:
    """Among the headings that were found, the share of steps to the next that go the right way: in, on or out."""
    matcher = SequenceMatcher(None, [key(text) for _, text in found], [key(text) for _, text in expected], False)
    levels = [
        (found[a + i][0], expected[b + i][0]) for a, b, size in matcher.get_matching_blocks() for i in range(size)
    ]
    right = [(c > a, c < a) == (d > b, d < b) for (a, b), (c, d) in pairwise(levels)]
    return sum(right) / len(right) if right else 0


def prints_of(source: Path, tagged: bool) -> dict[str, Path]:
    keep: Callable[[Path], Path] = Path if tagged else printing.untagged
    prints = {
        "Chromium": keep(printing.by_chromium(printing.html(source))),
        "LibreOffice": keep(printing.by_libreoffice(printing.with_installed_fonts(printing.docx(source)))),
    }
    # pdfLaTeX has no Chinese fonts.
    if not tagged and not re.search(r"[\u4e00-\u9fff]{4}", printing.source_text(source)):
        prints["LaTeX"] = printing.by_latex(source)
    return prints


def score_prints(program: Program, corpus: Path, sources: tuple[str, ...], prefix: str) -> list[Figure]:
    if not installed("pandoc", "chromium", "soffice", "pdflatex"):
        return []
    figures = []
    for tagged in (True, False):
        headings, levels, texts = {}, {}, {}
        for source in sources:
            expected = printing.source_outline(corpus / source)
            expected_words = word_runs(printing.source_text(corpus / source), 2)
            for producer, pdf in prints_of(corpus / source, tagged).items():
                name, text = f"{source} by {producer}", program.clean(pdf, "--ocr", "off")
                found = outline_of(text)
                headings[name] = Match.of(*(Counter(key(text) for _, text in outline) for outline in (found, expected)))
                levels[name] = level_agreement(found, expected)
                texts[name] = Match.of(word_runs(text, 2), expected_words)
        group = f"{prefix}{'tagged' if tagged else 'untagged'} prints"
        figures += [
            f1_figure(f"{group}, F1 of headings", FLOORS[group][0], headings),
            mean_figure(f"{group}, agreement of heading levels", FLOORS[group][1], levels),
            f1_figure(f"{group}, F1 of word pairs", FLOORS[group][2], texts),
        ]
    return figures


def studied_prints(program: Program, corpus: Path) -> list[Figure]:
    return score_prints(program, corpus, STUDIED, "")


def held_out_prints(program: Program, corpus: Path) -> list[Figure]:
    return score_prints(program, corpus, HELD_OUT, "held-out ")


def annual_report(program: Program, corpus: Path) -> list[Figure]:
    """The 10-K has no heading elements, but its form prescribes the outline: parts, with numbered items in them."""
    if not installed("chromium", "soffice"):
        return []
    page = re.sub(rb"<img[^>]*>", b"", (corpus / "html/structure/example-10k.html").read_bytes())
    file = printing.cached("10-k.html", page, lambda folder: printing.written(folder / "10-k.html", page))
    shown = re.sub(r"<[^>]*>|&#160;|&nbsp;", " ", page.decode(errors="replace"))
    expected = set(re.findall(r"(?i)\bitem\s+(\d+[AB]?)\.", shown))
    found, nested = {}, {}
    for producer, pdf in (("Chromium", printing.by_chromium(file)), ("LibreOffice", printing.by_libreoffice(file))):
        outline = outline_of(program.clean(printing.untagged(pdf), "--ocr", "off"))
        items, in_place = set(), []
        part_level = item_level = 0
        for level, text in outline:
            if re.match(r"(?i)part [IV]+\b", text):
                part_level, item_level = level, 0
            elif item := re.match(r"(?i)item (\d+[AB]?)\.", text):
                items.add(item[1])
                in_place.append(0 < part_level < level)
                item_level = level
            elif item_level:
                in_place.append(level > item_level)
        found[producer] = len(items & expected) / len(expected)
        nested[producer] = sum(in_place) / (len(in_place) or 1)
    return [
        mean_figure("printed 10-K, items found as headings", ITEMS_FLOOR, found),
        mean_figure("printed 10-K, headings inside their item or part", ITEM_LEVELS_FLOOR, nested),
    ]


def words_by_page(program: Program, pdf: Path, rules: str) -> dict[int, Counter[str]]:
    one_word_each = ("--strategy", "window", "--unit", "words", "--size", "1", "--overlap", "0", "--min-size", "0")
    pages: dict[int, Counter[str]] = defaultdict(Counter)
    options = ("--ocr", "off", "--clean", rules, "--fields", "text,page")
    for record in json_lines(program.output("chunk", pdf, *one_word_each, *options)):
        pages[record["page"]].update(words(record["text"]))
    return pages


def cut_page(pdf: Path, page: int, folder: Path) -> Path:
    printing.run("pdfseparate", "-f", str(page), "-l", str(page), pdf, folder / "page.pdf")
    return folder / "page.pdf"


def single_pages(program: Program, corpus: Path) -> list[Figure]:
    """A page by itself should lose the words that it loses as part of its file, and no others."""
    if not installed("pdfseparate"):
        return []
    removed, kept = {}, {}
    for pdf in sorted((corpus / "pdf").rglob("*.pdf")):
        whole = {} if re.search("password|protected", pdf.name) else words_by_page(program, pdf, "none")
        if len(whole) < PAGES_CUT_FROM_A_FILE:
            continue
        content = words_by_page(program, pdf, "furniture")
        for page in sorted(whole)[:: len(whole) // PAGES_CUT_FROM_A_FILE][:PAGES_CUT_FROM_A_FILE]:
            single = printing.cached(f"{pdf.stem}.{page}.pdf", pdf.read_bytes(), partial(cut_page, pdf, page))
            gone = words_by_page(program, single, "none")[1] - words_by_page(program, single, "furniture")[1]
            furniture, name = whole[page] - content[page], f"{pdf.name} page {page}"
            if furniture:
                removed[name] = Match.of(gone, furniture).recall
            kept[name] = float(not gone - furniture)
    return [
        mean_figure("single pages, furniture removed", SINGLE_PAGE_FURNITURE_FLOOR, removed),
        mean_figure("single pages that lose nothing else", SINGLE_PAGE_CONTENT_FLOOR, kept),
    ]


SCORES = [studied_prints, held_out_prints, annual_report, single_pages]
