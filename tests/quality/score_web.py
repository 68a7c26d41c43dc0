"""How well the main content of a web page is told from what surrounds it."""

from pathlib import Path
from statistics import mean

from scoring import Figure, Match, Program, f1_figure, labelled, mean_figure, word_runs

ARTICLES_FLOOR = 0.96
PAGES_FLOOR = 0.86
FLOOR_BY_KIND = {
    "article": 0.96,
    "collection": 0.775,
    "documentation": 0.965,
    "forum": 0.88,
    "listing": 0.84,
    "product": 0.69,
    "service": 0.885,
}


def articles(program: Program, corpus: Path) -> list[Figure]:
    """The measure of Zyte's article extraction benchmark: runs of four words."""
    pages = labelled(corpus / "html/articles", "*.html", ".gold.txt")
    matches = {file.name: Match.of(word_runs(program.clean(file), 4), word_runs(gold, 4)) for file, gold in pages}
    return [f1_figure("articles, F1 of four-word runs", ARTICLES_FLOOR, matches)]


def web_pages(program: Program, corpus: Path) -> list[Figure]:
    """The measure of WCXB: the mean of each page's word F1. Each kind of page counts the same."""
    kinds = []
    for kind, floor in FLOOR_BY_KIND.items():
        by_file = {
            f"{kind}/{file.name}": Match.of(
                word_runs(program.clean(file, "--encoding", "utf-8").lower(), 1), word_runs(gold.lower(), 1)
            ).f1
            for file, gold in labelled(corpus / "html/pages" / kind, "*.html", ".gold.txt")
        }
        kinds.append(mean_figure(f"{kind} pages, word F1", floor, by_file))
    return [*kinds, Figure("web pages of all kinds, word F1", mean(kind.value for kind in kinds), PAGES_FLOOR)]


SCORES = [articles, web_pages]
