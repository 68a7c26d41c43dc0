"""How much personal data is masked, how much else is masked with it, and how much mojibake is repaired."""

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
REAL_MOJIBAKE_FLOOR = 0.97
SOUND_TEXT_FLOOR = 0.95
GENERATED_MOJIBAKE_FLOOR = 0.98
CODE_PAGES = [
    *("latin1", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258", "cp874"),
    *("cp437", "cp850", "cp852", "cp866", "koi8_r", "koi8_u", "mac_roman", "mac_cyrillic", "mac_latin2"),
    *("iso8859_2", "iso8859_5", "iso8859_7", "iso8859_9", "iso8859_13", "iso8859_15"),
]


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


def real_mojibake(program: Program, corpus: Path) -> list[Figure]:
    """The cases of ftfy that it passes itself: broken lines, and sound ones that look broken."""
    repaired: dict[str, float] = {}
    unchanged: dict[str, float] = {}
    for file in sorted(corpus.glob("mojibake/*.jsonl")):
        for case in json_lines(read(file)):
            if case["ftfy_passes"]:
                result = program.clean(case["original"], "--as", "text", "--clean", "mojibake")
                scores = unchanged if case["original"] == case["fixed_encoding"] else repaired
                scores[f"{file.name}: {case['label']}"] = float(result == case["fixed_encoding"])
    return [
        mean_figure("mojibake, real lines repaired", REAL_MOJIBAKE_FLOOR, repaired),
        mean_figure("mojibake, sound lines unchanged", SOUND_TEXT_FLOOR, unchanged),
    ]


def generated_mojibake(program: Program, corpus: Path) -> list[Figure]:
    """Phrases in many languages, misread in each code page. A byte that the page lacks shows as in Latin-1."""
    phrases = [
        " ".join(line.split()[:4])[:30]
        for file in sorted(corpus.glob("multilingual/*.txt"))
        for line in read(file).splitlines()[::3]
    ]
    phrases = [phrase for phrase in phrases if not phrase.isascii()]
    repaired = {}
    for page in CODE_PAGES:
        shown = [bytes([byte]).decode(page, "ignore") or chr(byte) for byte in range(256)]
        broken = "".join(shown[byte] for byte in "\n".join(phrases).encode())
        results = program.clean(broken, "--as", "text", "--clean", "mojibake").split("\n")
        repaired[page] = sum(result == phrase for result, phrase in zip(results, phrases, strict=True)) / len(phrases)
    return [mean_figure("mojibake, generated phrases repaired", GENERATED_MOJIBAKE_FLOOR, repaired)]


SCORES = [masking, names, real_mojibake, generated_mojibake]
