"""What a package carries besides our own code: libraries, data, and the licences of both."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from tools import ROOT, cmake_cache, copy_into, run

SYSTEM_LIBRARIES = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "")
# The C and C++ runtimes, which every system has and which the whole process must share.
RUNTIME = re.compile(r"lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so")
# Compiled into our own code, so that no file of theirs is bundled.
HEADER_LIBRARIES = [Path("/usr/include/nlohmann/json.hpp"), Path("/usr/include/CLI/CLI.hpp")]

# By the names that the code gives to bundledData().
OCR_DATA = [Path(f"/usr/share/tesseract-ocr/5/tessdata/{name}.traineddata") for name in ("eng", "osd")]
WORD_LIST = [Path(f"/usr/share/hunspell/en_US.{ending}") for ending in ("aff", "dic")]
CORE_DATA = {"tessdata": OCR_DATA, "hunspell": WORD_LIST}

CONTENTS_HEADING = """\
This package holds code or data of the Debian packages below. Each NAME.txt in this folder is the copyright file of one
of them. Where it refers to /usr/share/common-licenses, see the folder common-licenses.
`apt-get source SOURCE=VERSION` fetches the source of each.

NAME SOURCE=VERSION
"""


def loaded_on_demand() -> list[Path]:
    """The libraries that our code loads when it first needs them, and so does not link."""
    return [Path(cmake_cache()[f"{name}_LIBRARY"]) for name in ("tesseract", "dnnl")]


def libraries_needed_by(files: Iterable[Path]) -> list[Path]:
    """All that the files link, directly or not, except the runtimes."""
    # Debian's own folder comes first, since a vendor's copy of a library may not be ours to hand on.
    listing = run("ldd", *files, LD_LIBRARY_PATH=str(SYSTEM_LIBRARIES))
    if missing := re.findall(r"(\S+) => not found", listing):
        sys.exit(f"These libraries are not installed: {', '.join(missing)}. Run scripts/install-packages.")
    return sorted({Path(path) for name, path in re.findall(r"(\S+) => (\S+)", listing) if not RUNTIME.match(name)})


def copy_data(data: dict[str, list[Path]], folder: Path) -> list[Path]:
    """Gives the files that were copied."""
    for name, files in data.items():
        for file in files:
            copy_into(folder / name, file)
    return [file for files in data.values() for file in files]


def debian_packages_of(files: Iterable[Path]) -> list[str]:
    # /lib is a link to /usr/lib, and dpkg knows each file by only one of its two names.
    names = {file: [str(file.resolve()), str(file.resolve()).removeprefix("/usr")] for file in files}
    search = ["dpkg-query", "--search", *(name for both in names.values() for name in both)]
    found = subprocess.run(search, capture_output=True, text=True, check=False).stdout
    owners = {path: package for package, path in re.findall(r"(?m)^([^\s,]+): (/.*)$", found)}
    packages = set()
    for file, (name, other_name) in names.items():
        package = owners.get(name) or owners.get(other_name)
        if not package:
            sys.exit(f"{file} is from no Debian package, so its licence is unknown. Build with Debian's copy of it.")
        packages.add(package)
    return sorted(packages)


def write_licences(bundled: Iterable[Path], folder: Path) -> None:
    """Writes our own licence, and those of the system's files that are bundled or were linked statically."""
    static = [Path(value) for value in cmake_cache().values() if value.startswith("/") and value.endswith(".a")]
    packages = debian_packages_of([*bundled, *static, *HEADER_LIBRARIES])
    for own in (ROOT / "LICENSE", ROOT / "resources/desktop/copyright"):
        copy_into(folder, own)
    others = folder / "bundled"
    for licence in Path("/usr/share/common-licenses").iterdir():
        copy_into(others / "common-licenses", licence)
    for package in packages:
        name = package.partition(":")[0]
        (others / f"{name}.txt").write_bytes(Path("/usr/share/doc", name, "copyright").read_bytes())
    contents = run("dpkg-query", "--show", "--showformat=${Package} ${source:Package}=${source:Version}\n", *packages)
    (others / "CONTENTS").write_text(f"{CONTENTS_HEADING}{contents}\n")
