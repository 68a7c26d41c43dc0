"""How much personal data is masked, and how much else is masked with it."""

import re
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

from scoring import Figure, Match, Program, json_lines, mean_figure, read, word_runs

FLOOR_BY_TYPE = {
    "EMAIL_ADDRESS": 0.98,
    "CREDIT_CARD": 0.98,
    "IBAN_CODE": 0.98,
    "IP_ADDRESS": 0.98,
    "US_SSN": 0.98,
    "PHONE_NUMBER": 0.87,
    "PERSON": 0.86,
}
OTHER_WORDS_FLOOR = 0.995
NAMES_RECALL_FLOOR = 0.72
NAMES_PRECISION_FLOOR = 0.785


def masking(program: Program, corpus: Path) -> list[Figure]:
    """Presidio's synthetic cases, masked as one document."""
    cases = json_lines(read(corpus / "pii/cases.jsonl"))
    results = program.clean("\n\n=====\n\n".join(case["text"] for case in cases), "--clean", "pii").split("=====")
    masked: dict[str, dict[str, float]] = {kind: {} for kind in FLOOR_BY_TYPE}
    kept_by_case = {}
    kept = total = 0
    for line, (case, result) in enumerate(zip(cases, results, strict=True), 1):
        other_text = list(case["text"])
        for span in case["spans"]:
            other_text[span["start"] : span["end"]] = " " * (span["end"] - span["start"])
            if span["type"] in masked:
                masked[span["type"]][f"cases.jsonl:{line} at {span['start']}: {span['value']}"] = float(
                    span["value"] not in result
                )
        other_words = word_runs("".join(other_text), 1)
        kept_here = (other_words & word_runs(result, 1)).total()
        kept_by_case[f"cases.jsonl:{line}"] = kept_here / (other_words.total() or 1)
        kept += kept_here
        total += other_words.total()
    figures = [mean_figure(f"masking, recall of {kind}", floor, masked[kind]) for kind, floor in FLOOR_BY_TYPE.items()]
    return [*figures, Figure("masking, other words kept", kept / total, OTHER_WORDS_FLOOR, kept_by_case)]


def masked_word_starts(text: str, result: str) -> set[int]:
    """Where the words of `text` start that are missing from `result`."""
    word = re.compile(r"\[[A-Z]+\]|\w+")
    before = list(word.finditer(text))
    steps = SequenceMatcher(None, [found[0] for found in before], word.findall(result), autojunk=False).get_opcodes()
    return {found.start() for step, first, last, _, _ in steps if step != "equal" for found in before[first:last]}


def names(program: Program, corpus: Path) -> list[Figure]:
    """Names in real mail, reviews and blogs, counted by words and found without a model."""
    all_masked: Counter[tuple[int, int]] = Counter()
    all_names: Counter[tuple[int, int]] = Counter()
    recalls, precisions = {}, {}
    for line, case in enumerate(json_lines(read(corpus / "pii/names.jsonl")), 1):
        text = case["text"]
        masked = Counter(
            (line, start)
            for start in masked_word_starts(text, program.clean(text, "--clean", "pii", "--pii-kinds", "person"))
        )
        named = Counter(
            (line, word.start())
            for word in re.finditer(r"\w+", text)
            if any(start <= word.start() < end for start, end in case["names"])
        )
        match = Match.of(masked, named)
        recalls[f"names.jsonl:{line}"] = match.recall
        precisions[f"names.jsonl:{line}"] = match.precision if masked else 1.0
        all_masked.update(masked)
        all_names.update(named)
    overall = Match.of(all_masked, all_names)
    return [
        Figure("real names, recall", overall.recall, NAMES_RECALL_FLOOR, recalls),
        Figure("real names, precision", overall.precision, NAMES_PRECISION_FLOOR, precisions),
    ]


SCORES = [masking, names]
