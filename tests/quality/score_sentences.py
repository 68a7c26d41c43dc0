"""How well sentence ends are found."""

from pathlib import Path

from scoring import Figure, Program, json_lines, mean_figure, read

FLOOR = 0.79
ONE_SENTENCE_A_CHUNK = (
    "--strategy",
    "window",
    "--unit",
    "sentences",
    "--size",
    "1",
    "--overlap",
    "0",
    "--clean",
    "none",
)


def sentences(program: Program, corpus: Path) -> list[Figure]:
    """The share of Pragmatic Segmenter's hard cases in which every sentence is right."""
    passed = {}
    for case in json_lines(read(corpus / "multilingual/sentence_golden_rules.jsonl")):
        found = [
            record["text"].split()
            for record in json_lines(program.output("chunk", case["text"], *ONE_SENTENCE_A_CHUNK))
        ]
        passed[f"{case['language']} {case['rule']}: {case['label']}"] = float(
            found == [sentence.split() for sentence in case["sentences"]]
        )
    return [mean_figure("sentences, hard cases passed", FLOOR, passed)]


SCORES = [sentences]
