"""Cleaning against ftfy, duplicates against datasketch, the rules' growth on odd shapes, and what pii finds.

Times are CPU time on text that is already in memory.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import ftfy
from datasketch import MinHash, MinHashLSH

Row = tuple[str, str, str, str]

ALL_RULES = "academic,web,pii,table-rows"
# Each gives some rule work, or a search that fails, at every step.
SHAPES = [
    *("-", "7", "7 ", "1.", "a", "a\n", "a-\n", " ", "\r", "\f", "a\n1\n\f", "门开了", "\u0301", "\u200e", "Ã©", "Ã"),
    *("<", "<b>", "<!--", "<a b=", "&a", "[", "[1,", "(Oak, ", "`", "$", "\\", "{", "\\emph{", "\\begin{a}", "\\["),
    *("www.", "http://(", "@", "a@", "a:", "Ann ", "Mr ", "A. ", "| a | b |\n|---|---|\n"),
    *("\\iffalse", "\\SI{", "\\up{", '{"name":', '"a":1,', "1234567890\n", "４", "\\u00", "<sup>", "п©", "4111 "),
]
KINDS = {
    "EMAIL_ADDRESS": "email",
    "CREDIT_CARD": "card",
    "IBAN_CODE": "iban",
    "IP_ADDRESS": "ip",
    "US_SSN": "ssn",
    "PHONE_NUMBER": "phone",
    "PERSON": "person",
}


def output(program: Path, command: str, text: str, *options: str, name: str = "case.txt") -> str:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, name)
        file.write_bytes(text.encode())
        return subprocess.run([program, command, file, *options], check=True, capture_output=True).stdout.decode()


def timed(programs: Path, command: str, text: str, *options: str, name: str = "case.txt") -> dict[str, float]:
    return json.loads(output(programs / "cleaning_bench", command, text, *options, name=name))


def against_ftfy(programs: Path, what: str, text: str) -> Row:
    start = time.process_time()
    ftfy.fix_text(text)
    peer = time.process_time() - start
    ours = timed(programs, "clean", text, "standard")["seconds"]
    size = len(text.encode()) / 1e6
    return (
        f"`standard`, {what}",
        f"{size / ours:.0f} MB/s",
        f"ftfy {size / peer:.1f} MB/s",
        f"{peer / ours:.0f}x (bar 20x)",
    )


def passages(book: str, count: int) -> list[str]:
    """Passages of 200 words from the book's phrases. Every tenth is an earlier one with two words changed."""
    chance, words, texts = random.Random(1), book.split(), []
    for index in range(count):
        if index % 10 == 9:
            text = chance.choice(texts).split()
            text[50], text[150] = chance.choices(words, k=2)
        else:
            text = [word for start in chance.sample(range(len(words) - 20), 10) for word in words[start : start + 20]]
        texts.append(" ".join(text))
    return texts


def against_datasketch(programs: Path, book: str) -> list[Row]:
    texts = passages(book, 50_000)
    few = texts[:5000]
    start, found = time.process_time(), 0
    index, empty = MinHashLSH(threshold=0.85, num_perm=128), MinHash(num_perm=128)
    for key, text in enumerate(few):
        words = re.findall(r"\w+", text.lower())
        signature = empty.copy()
        signature.update_batch([each.encode() for each in {*words, *map(" ".join, pairwise(words))}])
        found += bool(index.query(signature))
        index.insert(key, signature)
    peer = time.process_time() - start
    ours, many = (timed(programs, "twins", "\n".join(each)) for each in (few, texts))
    return [
        (
            "Near duplicates among 5,000 passages",
            f"{ours['seconds'] * 1000:.0f} ms, {ours['found']} of 500",
            f"datasketch {peer * 1000:.0f} ms, {found} of 500",
            f"{peer / ours['seconds']:.0f}x (bar 30x)",
        ),
        (
            "Near duplicates among 50,000 passages",
            f"{many['seconds'] * 1000:.0f} ms",
            "ours among 5,000",
            f"{many['seconds'] / ours['seconds']:.1f}x (linear: 10x)",
        ),
    ]


def growth(programs: Path) -> Row:
    def seconds(shape: str, size: int) -> float:
        name = "case.md" if shape.startswith("|") else "case.txt"
        return timed(programs, "clean", "\\emph{Start}\n\n" + shape * (size // len(shape)), ALL_RULES, name=name)[
            "seconds"
        ]

    ratio, shape = max((seconds(shape, 300_000) / seconds(shape, 30_000), shape) for shape in SHAPES)
    what = f"All rules on ten times the text, worst of {len(SHAPES)} odd shapes"
    return what, json.dumps(shape).replace("|", "\\|"), "a tenth of it", f"{ratio:.1f}x (bar 15x)"


def numbers(programs: Path) -> list[Row]:
    """Ids, dates, amounts and measurements, of which many pass as phone numbers or cards by chance."""
    chance = random.Random(1)
    rows = [["id", "date", "order", "reference", "amount", "reading", "count", "time"]]
    for index in range(50_000):
        date = f"2025-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
        whole = [chance.randrange(10**9, 10**10), chance.randrange(10**15, 10**16)]
        fractions = [f"{chance.uniform(0, 1e8):.2f}", chance.gauss(0, 1000)]
        rows.append([str(cell) for cell in (index, date, *whole, *fractions, chance.randrange(1000), 17e8 + index)])
    results = []
    for name, separator in (("case.csv", ","), ("case.txt", " ")):
        text = "\n".join(separator.join(row) for row in rows)
        plain, masking = (timed(programs, "clean", text, rules, name=name) for rules in ("standard", "standard,pii"))
        results.append(
            (
                f"`pii` on 50,000 rows of numbers, {name.removeprefix('case')}",
                f"{masking['seconds'] * 1000:.0f} ms, {masking['found'] - plain['found']} masked",
                f"`standard` {plain['seconds'] * 1000:.0f} ms",
                f"{masking['seconds'] / plain['seconds']:.1f}x (bar 10x)",
            )
        )
    return results


def recall(programs: Path, corpus: Path) -> list[Row]:
    """A value counts as masked if it is no longer in its text, and as wholly masked if none of its words is."""
    cases = [json.loads(line) for line in (corpus / "pii/cases.jsonl").read_text().splitlines()]
    text = "\n\n=====\n\n".join(case["text"] for case in cases)
    results = output(programs / "chunkscope-cli", "clean", text, "--clean", "pii").split("=====")
    seen, masked, wholly, others, lost = Counter(), Counter(), Counter(), 0, 0
    for case, result in zip(cases, results, strict=True):
        left, rest = Counter(re.findall(r"\w+", result)), case["text"]
        for span in reversed(case["spans"]):
            rest = rest[: span["start"]] + " " + rest[span["end"] :]
        plain = set(re.findall(r"\w+", rest))
        for span in case["spans"]:
            seen[span["type"]] += 1
            masked[span["type"]] += span["value"] not in result
            wholly[span["type"]] += not any(word in left for word in set(re.findall(r"\w{3,}", span["value"])) - plain)
        words = Counter(re.findall(r"\w+", rest))
        others, lost = others + words.total(), lost + (words - left).total()
    rows = [
        (
            f"`pii` recall, {kind}",
            f"{masked[key]} ({wholly[key]} wholly)",
            f"of {seen[key]}",
            f"{masked[key] / seen[key]:.0%}",
        )
        for key, kind in KINDS.items()
    ]
    return [*rows, ("`pii`, other words masked", str(lost), f"of {others}", f"{lost / others:.2%}")]


def measure(programs: Path, corpus: Path) -> list[Row]:
    book = (corpus / "text/book-war-and-peace-1225p.txt").read_text()
    languages = "\n\n".join(file.read_text() for file in sorted(corpus.glob("multilingual/*.txt")))
    return [
        against_ftfy(programs, "War and Peace", book),
        against_ftfy(programs, "the corpus's languages", languages),
        *against_datasketch(programs, book),
        growth(programs),
        *numbers(programs),
        *recall(programs, corpus),
    ]


if __name__ == "__main__":
    for row in measure(Path(sys.argv[1]), Path(sys.argv[2])):
        print(" | ".join(row))
