"""Runs programs, and reads what the build has found out."""

import functools
import hashlib
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
# The patchelf of Debian 12 is too old for auditwheel.
TOOLS = ["auditwheel>=6.3", "patchelf>=0.17", "wheel"]


def run(*command: str | Path, **variables: str) -> str:
    """Gives what a command prints. Keywords are added to its environment."""
    environment = os.environ | variables
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


@functools.cache
def environment_for(python: str) -> Path:
    """The bin folder of a virtual environment with the tools. It is kept, so that ccache knows pybind11's headers."""
    identity = hashlib.sha256(run(python, "-c", "import sys; print(sys.base_prefix, sys.version)").encode()).hexdigest()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    tools = cache / f"chunkscope-build/python-package-{identity[:8]}/bin"
    if not (tools / "pip").exists():
        run(python, "-m", "venv", tools.parent)
    backend = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    run(tools / "pip", "install", "--quiet", *backend, *TOOLS)
    return tools


def patchelf(*arguments: str | Path) -> str:
    return run(environment_for("python3") / "patchelf", *arguments)


def cmake_cache() -> dict[str, str]:
    return dict(re.findall(r"(?m)^([\w-]+):[A-Z]+=(.*)$", (BUILD / "CMakeCache.txt").read_text()))


def copy_into(folder: Path, file: Path) -> Path:
    """A link becomes a real file with the link's name."""
    folder.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(file, folder / file.name)
