"""Builds the packages into build/package. Each carries the libraries and data that it needs, and their licences."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from programs import lay_out_programs, write_archive, write_deb
from python_wheel import write_wheel
from tools import BUILD, ROOT, run

KINDS = ("deb", "archive", "wheel")


def build(kinds: list[str], pythons: list[str]) -> None:
    run(ROOT / "scripts/install-packages", "package")
    run(ROOT / "scripts/build", "chunkscope", "chunkscope-cli", "manual_pages")
    destination = BUILD / "package"
    destination.mkdir(exist_ok=True)

    def deliver(package: Path) -> None:
        print(package.replace(destination / package.name), flush=True)

    # Beside the destination, so that a finished package gets there in one step.
    with tempfile.TemporaryDirectory(dir=BUILD) as name:
        scratch = Path(name)
        if "archive" in kinds or "deb" in kinds:
            programs = lay_out_programs(scratch)
            if "archive" in kinds:
                deliver(write_archive(programs, scratch))
            if "deb" in kinds:
                deliver(write_deb(programs, scratch))
        if "wheel" in kinds:
            for python in pythons:
                deliver(write_wheel(python, Path(tempfile.mkdtemp(dir=scratch))))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/package", description=__doc__)
    parser.add_argument("--only", action="append", choices=KINDS, help="build this kind; may be repeated")
    parser.add_argument(
        "--python",
        action="append",
        metavar="PROGRAM",
        help="build a wheel for this Python, and not for python3; may be repeated",
    )
    arguments = parser.parse_args()
    if not shutil.which("dpkg-query"):
        sys.exit("The packages are built on Debian, since they take their libraries and licences from its packages.")
    pythons = arguments.python or ["python3"]
    for python in pythons:
        if not shutil.which(python):
            parser.error(f"there is no program {python}")
    try:
        build(arguments.only or list(KINDS), pythons)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Packaging stopped, because this command failed: {' '.join(map(str, error.cmd))}")


if __name__ == "__main__":
    main()
