"""What every score needs: the program under test, the corpus, and the usual measures."""

import hashlib
import json
import os
import re
import subprocess
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean
from typing import Any


@dataclass
class Figure:
    """One measured value from 0 to 1, where higher is better. `by_file` holds each file's or case's own value."""

    name: str
    value: float
    floor: float
    by_file: dict[str, float] = field(default_factory=dict)


class Program:
    """One build of chunkscope-cli. Its outputs are stored by the hash of the program, the options and the input."""

    def __init__(self, folder: Path, cache: Path) -> None:
        self.path = folder / "chunkscope-cli"
        self.cache = cache / hashlib.sha256(self.path.read_bytes()).hexdigest()[:16]
        self.cache.mkdir(parents=True, exist_ok=True)

    def output(self, command: str, source: Path | str, *options: str) -> str:
        """Runs a command on a file, or on a text given as standard input. A document that is refused gives no text."""
        is_file = isinstance(source, Path)
        content = source.read_bytes() if isinstance(source, Path) else source.encode()
        # The program's own cache is off, since it would answer with pages that another build has read.
        arguments = [command, str(source) if is_file else "-", "--cache", "off", *options]
        stored = self.cache / hashlib.sha256(json.dumps(arguments).encode() + content).hexdigest()
        if stored.exists():
            return stored.read_bytes().decode()
        done = subprocess.run(
            [self.path, *arguments], input=b"" if is_file else content, capture_output=True, check=False
        )
        if done.returncode in (1, 3):
            return ""
        if done.returncode != 0:
            raise RuntimeError(
                f"{self.path} {' '.join(arguments)} ended with {done.returncode}: {done.stderr.decode(errors='replace')}"
            )
        partial = stored.with_suffix(f".{os.getpid()}")
        partial.write_bytes(done.stdout)
        partial.replace(stored)
        return done.stdout.decode()

    def clean(self, source: Path | str, *options: str) -> str:
        return self.output("clean", source, *options)


Score = Callable[[Program, Path], list[Figure]]


def read(file: Path) -> str:
    return file.read_bytes().decode()


def json_lines(text: str) -> list[Any]:
    return [json.loads(line) for line in text.split("\n") if line]


def labelled(folder: Path, pattern: str, ending: str) -> list[tuple[Path, str]]:
    """The files that have a reference with this ending beside them, each with the reference's text."""
    return [
        (file, read(file.with_suffix(ending)))
        for file in sorted(folder.glob(pattern))
        if file.with_suffix(ending).exists()
    ]


def words(text: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFKC", text))


def word_runs(text: str, length: int) -> Counter[Any]:
    """Counts every run of `length` words in a row."""
    found = words(text)
    return Counter(zip(*(found[skipped:] for skipped in range(length)), strict=False))


@dataclass
class Match:
    precision: float
    recall: float

    @staticmethod
    def of(found: Counter[Any], expected: Counter[Any]) -> "Match":
        shared = (found & expected).total()
        return Match(shared / (found.total() or 1), shared / (expected.total() or 1))

    @staticmethod
    def average(matches: Iterable["Match"]) -> "Match":
        listed = list(matches)
        return Match(mean(match.precision for match in listed), mean(match.recall for match in listed))

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def mean_figure(name: str, floor: float, by_file: dict[str, float]) -> Figure:
    return Figure(name, mean(by_file.values()), floor, by_file)


def f1_figure(name: str, floor: float, matches: dict[str, Match]) -> Figure:
    """The F1 of the mean precision and the mean recall."""
    return Figure(name, Match.average(matches.values()).f1, floor, {file: match.f1 for file, match in matches.items()})
