"""Formatting that changes what a text says, printed by several programs: each must read back as it looks."""

import re
from pathlib import Path

import printing
from score_printed_pdf import installed
from scoring import Figure, Program, mean_figure

FLOOR = 1.0
FILLER = (
    "Members may borrow up to three tools at once, and each loan runs for ten days from the hour at which it starts."
)

# For each kind: its HTML, and a pattern that the cleaned text must have.
HTML_CASES = {
    "struck words": (
        "<p>The deposit is <s>20</s>30 euros and is <strike>not yet</strike> due.</p>",
        "is 30 euros and is due",
    ),
    "struck cell": (
        "<table border=1><tr><th>Tool<th>Fee<tr><td>Saw<td><s>4.00</s> 5.00<tr><td>Axe<td>2.00</table>",
        r"\| Saw \| +5.00 \|",
    ),
    "underline": ("<p>This is <u>really meant</u> so.</p>", "is really meant so"),
    "exponent": (
        "<p>It holds 10<sup>4</sup> litres of H<sub>2</sub>O at $30<sup>2</sup> each.</p>",
        r"10⁴ .* H₂O at \$30² each",
    ),
    "white text": (
        '<p>Seen first <font color="#ffffff">never seen</font> and seen last.</p>',
        "Seen first and seen last",
    ),
    "white on black": (
        '<p style="background: #000000"><font color="#ffffff">Light words on a dark ground.</font></p>',
        "Light words on a dark ground",
    ),
    "check boxes": (
        "<form><p><input type=checkbox name=a checked> Delivery</p><p><input type=checkbox name=b> Training</p></form>",
        r"(?s)☒ Delivery.*☐ Training",
    ),
    "merged label": (
        (
            "<table border=1 cellspacing=0 style='break-inside: avoid'><tr><th rowspan=2>Class<th colspan=2>Charge<tr><th>Day<th>Week"
            "<tr><td rowspan=2>Power<td>2<td>9<tr><td>3<td>12<tr><td>Hand<td>1<td>4</table>"
        ),
        r"\| Power \| 2 \| 9 \|\n\| Power \| 3 \| 12 \|\n\| Hand \| 1 \| 4",
    ),
    "Hindi": ("<p>किताबें शनिवार को मिलती हैं।</p>", "किताबें शनिवार को मिलती हैं"),
    "radicals": ("<p lang=zh>一个人在大门口看见长车。</p>", "一个人在大门口看见长车"),
}
# Writer's import of HTML knows none of these styles.
BROWSER_CASES = {
    "moved mark": (
        (
            '<p>It rose in 2019<sup style="position: relative; top: -.5em; vertical-align: baseline; font-size: 75%">7</sup>'
            " and then fell.</p>"
        ),
        "2019⁷ and then fell",
    ),
    "transparent text": (
        '<p>Shown here <span style="color: transparent">gone</span> and there.</p>',
        "Shown here and there",
    ),
    "furigana": (
        (
            '<p lang=ja style="width: 14em"><ruby>会員<rt>かいいん</rt></ruby>はいつでもこのへやで<ruby>道具<rt>どうぐ</rt></ruby>'
            "をかりることができますのでおたずねください。</p>"
        ),
        "会員はいつでもこのへやで道具をかりることができますのでおたずねください",
    ),
}
VERTICAL_TEXT = "工具室は毎月12日に休みます。会員は「道具」を三つまで借りられますが、返却が遅れると料金がかかります。"
UPRIGHT_NUMBER = '<span style="text-combine-upright: all">12</span>'
VERTICAL_CASE = (
    f'<p lang=ja style="writing-mode: vertical-rl; height: 16em">{VERTICAL_TEXT.replace("12", UPRIGHT_NUMBER)}</p>',
    VERTICAL_TEXT,
)
LATEX_CASES = {
    "footnote": (
        r"It was raised in 2019\footnote{By the board.} to \$30\footnote{Each.} a loan.",
        r"2019¹ to \$30² a loan",
    ),
    "exponent": (r"The limit is $5 \times 10^{-3}$ mg of CO$_2$ a day.", "10⁻³ mg of CO₂"),
    "struck words": (
        r"The fee is \newbox\old\setbox\old\hbox{20}\rlap{\rule[.5ex]{\wd\old}{.4pt}}\box\old{} 30 euros.",
        "fee is 30 euros",
    ),
    "overline": (r"The mean $\overline{xy}$ stays.", "mean xy stays"),
    "formula": (
        r"So we get \[ S = \sum_{i=1}^{n} \frac{x_i + 1}{y_i - 2} + \int_0^1 \frac{dt}{1+t} \] Then we stop.",
        r"(?m)^(?=.*S =)(?=.*∑)(?=.*i=1)(?=.*− 2)(?=.*dt).*1 \+ t",
    ),
    "broken word": (
        r"\begin{tabular}{|p{16mm}|l|}\hline Name & Unit\\\hline Our prop\-erties & metres\\\hline Size & feet\\\hline\end{tabular}",
        r"\| Our properties \|",
    ),
    "leader": (r"\noindent Late fees\dotfill 12", r"Late fees \.{4} 12"),
}


def page_of(name: str, cases: dict[str, tuple[str, str]], filler: str = f"<p>{FILLER}</p>") -> Path:
    page = ('<!DOCTYPE html><meta charset="utf-8">' + filler.join(html for html, _ in cases.values())).encode()
    return printing.cached(f"{name}.html", page, lambda folder: printing.written(folder / "page.html", page))


def faithful_prints(program: Program, _corpus: Path) -> list[Figure]:
    if not installed("chromium", "soffice", "pdflatex"):
        return []
    latex = f"\n\n{FILLER}\n\n".join(source for source, _ in LATEX_CASES.values())
    vertical = {"vertical text": VERTICAL_CASE}
    prints = [
        ("Chromium", HTML_CASES | BROWSER_CASES, printing.by_chromium(page_of("kinds", HTML_CASES | BROWSER_CASES))),
        ("Chromium", vertical, printing.by_chromium(page_of("vertical", vertical))),
        ("LibreOffice", HTML_CASES, printing.by_libreoffice(page_of("kinds", HTML_CASES))),
        (
            "LaTeX",
            LATEX_CASES,
            printing.typeset("kinds", rf"\documentclass{{article}}\begin{{document}}{latex}\end{{document}}"),
        ),
    ]
    right = {
        f"{kind} by {producer}": float(re.search(pattern, program.clean(pdf, "--ocr", "off")) is not None)
        for producer, cases, pdf in prints
        for kind, (_, pattern) in cases.items()
    }
    return [mean_figure("printed formatting that reads as it looks", FLOOR, right)]


SCORES = [faithful_prints]
