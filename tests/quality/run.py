#!/usr/bin/env python3
"""Scores reading and cleaning against the corpus's ground truth, and fails when a figure is below its floor.

Each file score_AREA.py beside this one lists its scores in SCORES and holds their floors. To add a score, add a
function there, or a new file. When a change raises a figure, raise its floor to just under the new value.
"""

import argparse
import importlib
import sys
from pathlib import Path

from scoring import Figure, Program, Score

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SKIPPED = 77
SMALLEST_LISTED_CHANGE = 0.002


def find_scores() -> list[tuple[str, str, Score]]:
    """Every score, with its area and its name."""
    return [
        (file.stem.removeprefix("score_"), score.__name__.replace("_", "-"), score)
        for file in sorted(HERE.glob("score_*.py"))
        for score in importlib.import_module(file.stem).SCORES
    ]


def print_changes(figure: Figure, other: Figure) -> None:
    changes = sorted(
        (value - other.by_file[file], file) for file, value in figure.by_file.items() if file in other.by_file
    )
    for change, file in changes:
        if abs(change) >= SMALLEST_LISTED_CHANGE:
            print(
                f"        {'better' if change > 0 else 'worse ':6} {other.by_file[file]:.3f} -> {figure.by_file[file]:.3f}  {file}"
            )


def main() -> int:
    scores = find_scores()
    known = sorted({area for area, _, _ in scores} | {name for _, name, _ in scores})
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"areas or scores to run, all by default: {', '.join(known)}"
    )
    parser.add_argument(
        "--bin", type=Path, default=ROOT / "build/bin", metavar="DIR", help="the folder that holds chunkscope-cli"
    )
    parser.add_argument(
        "--against",
        type=Path,
        metavar="OTHER_BIN",
        help="list the files that got better and worse than with this build",
    )
    parser.add_argument(
        "--corpus", type=Path, default=ROOT.parent / "shared/corpus", metavar="DIR", help="the test corpus"
    )
    parser.add_argument(
        "--cache",
        type=Path,
        default=ROOT / "build/quality",
        metavar="DIR",
        help="where the programs' outputs are stored",
    )
    options = parser.parse_args()
    if unknown := sorted(set(options.names) - set(known)):
        parser.error(f"there is no score named {', '.join(unknown)}; choose from {', '.join(known)}")
    if not options.corpus.is_dir():
        print(f"SKIP: the corpus is not at {options.corpus}, so quality was not measured.")
        return SKIPPED
    for folder in filter(None, (options.bin, options.against)):
        if not (folder / "chunkscope-cli").is_file():
            parser.error(f"{folder} holds no chunkscope-cli; build it first")

    corpus = options.corpus.resolve()
    program = Program(options.bin.resolve(), options.cache)
    other_program = Program(options.against.resolve(), options.cache) if options.against else None
    failed = []
    for area, name, score in scores:
        if options.names and area not in options.names and name not in options.names:
            continue
        others = {figure.name: figure for figure in score(other_program, corpus)} if other_program else {}
        for figure in score(program, corpus):
            holds = figure.value >= figure.floor
            other = others.get(figure.name)
            comparison = f", other build {other.value:.3f}" if other else ""
            print(
                f"{'ok' if holds else 'FAIL':4}  {figure.value:.3f}  {figure.name} (floor {figure.floor:.3f}{comparison})",
                flush=True,
            )
            if other:
                print_changes(figure, other)
            if not holds:
                failed.append(figure.name)
    if failed:
        print(
            f"Below the floor: {'; '.join(failed)}. Use --against with an earlier build to see which files got worse."
        )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
