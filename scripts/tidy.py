"""Runs clang-tidy on source files, with the build's flags. scripts/lint calls it.

Clang cannot read the headers that GCC has precompiled, so they are precompiled once more: that takes most of the time
out of each file. Files that the build compiles as one unit are checked as one unit too.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# From this version on, the checks no longer walk system headers, which makes them several times faster.
CLANG, TIDY = "clang++-22", "clang-tidy-22"
BUILD = Path("build").resolve()
GCC_ONLY = {"-fpch-preprocess", "-fno-semantic-interposition", "-Wno-restrict", "-Winvalid-pch", "-Werror"}


def build_flags() -> dict[Path, list[str]]:
    """Each source file's flags, without the compiler, the output and the file itself."""
    flags = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"])] = [word for word in words[1 : words.index("-o")] if word not in GCC_ONLY]
    return flags


def units_of(known: dict[Path, list[str]]) -> dict[Path, Path]:
    """For each file of a unity build, the generated file that includes it."""
    return {
        Path(name).resolve(): unit
        for unit in known
        if unit.parent.name == "Unity"
        for name in re.findall(r'#include "(.+)"', unit.read_text())
    }


def split_header(flags: list[str]) -> tuple[list[str], Path | None]:
    """The flags without the precompiled header, and that header."""
    if "-include" not in flags:
        return flags, None
    at = flags.index("-include")
    return flags[:at] + flags[at + 2 :], Path(flags[at + 1])


def precompile(header: Path, flags: list[str]) -> None:
    output = header.with_suffix(".clang")
    if not output.exists() or output.stat().st_mtime < header.stat().st_mtime:
        own = ["-fpch-instantiate-templates", "-Wno-pragma-system-header-outside-header"]
        subprocess.run([CLANG, *flags, *own, str(header), "-o", str(output)], check=True)


def tidy(file: Path, flags: list[str], header: Path | None) -> bool:
    extra = ["-include-pch", str(header.with_suffix(".clang"))] if header else []
    run = subprocess.run(
        [TIDY, "--quiet", "--config-file=.clang-tidy", str(file), "--", *flags, *extra],
        capture_output=True,
        text=True,
        check=False,
    )
    if run.returncode != 0:
        print(run.stdout or run.stderr, end="", flush=True)
    return run.returncode == 0


def main(names: list[str]) -> int:
    known = build_flags()
    units = units_of(known)

    def unit(name: str) -> Path:
        return units.get(Path(name).resolve(), Path(name).resolve())

    # A file that only another configuration builds, such as a fuzz target, is read with the flags of a test's support.
    fallback = known[unit("tests/support/random_text.cpp")]
    core = known[unit("core/base/utf8.cpp")]
    for file in Path("app/python").glob("*.cpp"):
        known[file.resolve()] = [*core, "-isystem", sysconfig.get_path("include")]
    files = {file: split_header(known.get(file, fallback)) for file in map(unit, names)}
    headers = {header for _, header in files.values() if header}
    with ThreadPoolExecutor(int(os.environ.get("JOBS", os.cpu_count() or 1))) as pool:
        list(pool.map(lambda header: precompile(header, split_header(known[Path(f"{header}.cxx")])[0]), headers))
        return 0 if all(list(pool.map(lambda file: tidy(file, *files[file]), files))) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
