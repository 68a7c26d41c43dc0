#!/usr/bin/env python3
"""Holds the source tree to the layout in docs/architecture.md, and prints each breach."""

import graphlib
import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A folder may include only those before it.
CORE = (
    "base platform text recipe measure models read clean chunk analyze pipeline review retrieval export lessons corpus"
)
WINDOW = "session widgets shell features"
ORDER = [*(f"core/{name}" for name in CORE.split()), *(f"ui/{name}" for name in WINDOW.split()), "ui", "app"]
MOST_FILES = 22
SYSTEM_CALLS = re.compile(
    r"#include <(?:unistd|fcntl|dlfcn|poll|spawn|pwd|sched|pthread|dirent|fnmatch|signal|sys/\w+|linux/\w+)\.h>"
    r'|"/(?:proc|dev|usr)/'
)


def sources():
    for top in ("core", "ui", "app"):
        for file in sorted((ROOT / top).rglob("*")):
            if file.suffix in (".h", ".cpp") and not file.is_relative_to(ROOT / "core/include"):
                yield file.relative_to(ROOT), file.read_text()


def includes(text):
    return [Path(name) for name in re.findall(r'(?m)^#include "((?:core|ui|app)/[^"]+)"', text)]


def rank(file):
    return next((index for index, folder in enumerate(ORDER) if file.is_relative_to(folder)), None)


def breaches_of_order(file, text):
    if rank(file) is None or (file.parts[0] == "ui" and len(file.parts) > 2 and ORDER[rank(file)] == "ui"):
        yield f"{file} is in no folder of the layout"
        return
    for other in includes(text):
        if other.is_relative_to("core/include"):
            if rank(file) < ORDER.index("core/corpus"):
                yield f"{file} includes the library's entry point, {other}"
        elif rank(other) is None or rank(other) > rank(file):
            yield f"{file} includes {other}, which comes later"
        elif file.parts[:2] == other.parts[:2] == ("ui", "features") and file.parts[2] != other.parts[2]:
            yield f"{file} includes another feature, {other}"
    if file.parts[0] == "core" and re.search(r"(?m)^#include <Q", text):
        yield f"{file} includes Qt"
    if not file.is_relative_to("core/platform") and (call := SYSTEM_CALLS.search(text)):
        yield f"{file} has {call[0]}, which belongs in core/platform"


def circles(files):
    """Sub-folders of one folder must not depend on each other in a circle."""
    uses = defaultdict(set)
    for file, text in files:
        for other in includes(text):
            pairs = zip(reversed(file.parents), reversed(other.parents))
            if apart := next(((own, used) for own, used in pairs if own != used), None):
                uses[apart[0]].add(apart[1])
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        yield "these folders include each other in a circle: " + " <- ".join(map(str, error.args[1]))


def breaches_of_folders(files):
    folders = defaultdict(list)
    for file, text in files:
        folders[file.parent].append((file, text))
    for folder, own in folders.items():
        if len(own) > MOST_FILES:
            yield f"{folder} has {len(own)} source files, and should be divided"
        headers = [text for file, text in own if file.suffix == ".h"]
        if headers and not any(re.match(r"#pragma once\n\n// ", text) for text in headers):
            yield f"no header of {folder} opens with a paragraph on what the folder is for"
    for test in sorted((ROOT / "tests").rglob("*_test.cpp")):
        if not (ROOT / test.parent.relative_to(ROOT / "tests")).is_dir():
            yield f"{test.relative_to(ROOT)} is in a folder that mirrors none of the source"


def main():
    files = list(sources())
    found = [breach for file, text in files for breach in breaches_of_order(file, text)]
    found += [*circles(files), *breaches_of_folders(files)]
    print("\n".join(found) or f"{len(files)} source files keep to the layout.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
