"""How well the text and the tables of PDFs and scans are read."""

import re
from collections import Counter
from itertools import groupby, pairwise, zip_longest
from pathlib import Path

from scoring import Figure, Match, Program, f1_figure, json_lines, labelled, mean_figure, word_runs, words

TEXT_FLOOR = 0.965
RIGHT_TO_LEFT_FLOOR = 0.94
TABLES_FLOOR = 0.985
SCANS_FLOOR = 0.945


def pdf_text(program: Program, corpus: Path) -> list[Figure]:
    """Counts pairs of words, so that reading order matters. A reference is curated text or Docling's Markdown."""
    left_to_right: dict[str, float] = {}
    right_to_left: dict[str, float] = {}
    for ending in (".gold.txt", ".docling.md"):
        for file, reference in labelled(corpus / "pdf", "*.pdf", ending):
            expected = word_runs(re.sub(r"<!--.*?-->", "", reference).replace("\\_", "_"), 2)
            group = right_to_left if file.name.startswith("rtl_") else left_to_right
            group[file.name] = Match.of(word_runs(program.clean(file), 2), expected).recall
    return [
        mean_figure("PDF text, recall of word pairs", TEXT_FLOOR, left_to_right),
        mean_figure("right-to-left PDF text, recall of word pairs", RIGHT_TO_LEFT_FLOOR, right_to_left),
    ]


def markdown_tables(text: str) -> list[list[list[str]]]:
    """The rows of cells of each pipe table."""
    groups = groupby(text.split("\n"), key=lambda line: line.startswith("|"))
    return [[re.split(r"(?<!\\)\|", line) for line in lines] for is_table, lines in groups if is_table]


def adjacent_cells(tables: list[list[list[str]]]) -> Counter[tuple[str, str, str]]:
    """The measure of ICDAR 2013: each filled cell with the next filled one in its row, and in its column.

    Case is ignored: where a font maps a capital to a small letter, the labels have "netherlands" for the "Netherlands"
    that the page shows and the file states.
    """
    pairs: Counter[tuple[str, str, str]] = Counter()
    for table in tables:
        rows = [["".join(words(cell.replace("<br>", ""))).lower() for cell in row] for row in table]
        for row in rows:
            pairs.update(("row", *pair) for pair in pairwise(filter(None, row)))
        for column in zip_longest(*rows):
            pairs.update(("column", *pair) for pair in pairwise(filter(None, column)))
    return pairs


def pdf_tables(program: Program, corpus: Path) -> list[Figure]:
    matches = {
        file.name: Match.of(
            adjacent_cells(markdown_tables(program.clean(file))),
            adjacent_cells([table["rows"] for table in json_lines(gold)]),
        )
        for file, gold in labelled(corpus / "pdf/tables", "*.pdf", ".tables.jsonl")
    }
    return [f1_figure("PDF tables, F1 of adjacent cells", TABLES_FLOOR, matches)]


def scans(program: Program, corpus: Path) -> list[Figure]:
    recalls = {
        file.name: Match.of(word_runs(program.clean(file), 1), word_runs(gold, 1)).recall
        for file, gold in labelled(corpus / "scans", "*.pdf", ".gold.txt")
    }
    return [Figure("scans, lowest recall of words", min(recalls.values()), SCANS_FLOOR, recalls)]


SCORES = [pdf_text, pdf_tables, scans]
