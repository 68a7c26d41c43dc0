#!/usr/bin/env python3
"""Builds and runs the benchmarks beside their peers, and prints the table of docs/performance.md.

The peers' current releases go into a virtual environment under build/. Each PART.py in this folder has a function
`measure(programs, corpus)`, which gives the rows (what, ours, peer, ratio).
"""

import argparse
import hashlib
import importlib
import importlib.metadata
import os
import platform
import re
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / "build"
ENVIRONMENT = BUILD / "bench-venv"
REQUIREMENTS = HERE / "requirements.txt"


def prepare() -> None:
    subprocess.run([ROOT / "scripts/build", "benchmarks", "chunkscope-cli"], check=True)
    if not ENVIRONMENT.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    subprocess.run([ENVIRONMENT / "bin/pip", "install", "--quiet", "--upgrade", "-r", REQUIREMENTS], check=True)


def share_vocabularies() -> None:
    """Gives tiktoken the build's copies, under the names that it caches them by."""
    cache = ENVIRONMENT / "tiktoken"
    cache.mkdir(exist_ok=True)
    for file in BUILD.glob("core/measure/**/*_base.tiktoken"):
        address = f"https://openaipublic.blob.core.windows.net/encodings/{file.name}"
        (cache / hashlib.sha1(address.encode()).hexdigest()).write_bytes(file.read_bytes())
    os.environ["TIKTOKEN_CACHE_DIR"] = str(cache)


def main() -> None:
    parts = sorted(
        file.stem for file in HERE.glob("*.py") if re.search(r"^def measure", file.read_text(), re.MULTILINE)
    )
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}; all if none is given")
    parser.add_argument("--corpus", type=Path, default=ROOT.parent / "shared/corpus", help="the real documents")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {', '.join(unknown)}")
    if not arguments.corpus.is_dir():
        parser.error(f"{arguments.corpus} is not there; name the folder of real documents with --corpus")
    if Path(sys.prefix) != ENVIRONMENT:
        prepare()
        os.execv(ENVIRONMENT / "bin/python", [ENVIRONMENT / "bin/python", *sys.argv])

    share_vocabularies()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    print("| What | Chunkscope | Compared with | Ratio |\n|---|---|---|---|")
    for part in arguments.parts or parts:
        for row in importlib.import_module(part).measure(BUILD / "bin", arguments.corpus):
            print(f"| {' | '.join(row)} |", flush=True)
    names = re.findall(r"^[\w-]+", REQUIREMENTS.read_text(), re.MULTILINE)
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in names)
    print(f"\n{os.cpu_count()} {platform.machine()} cores; Python {platform.python_version()}; {versions}.")


if __name__ == "__main__":
    main()
