"""The manylinux wheel: pip builds the module, we add data and licences, and auditwheel adds the libraries."""

import os
import shutil
from pathlib import Path

from bundle import CORE_DATA, copy_data, libraries_needed_by, loaded_on_demand, write_licences
from tools import ROOT, cmake_cache, copy_into, environment_for, patchelf, run

# auditwheel expects these on every system, but a bare one and the usual container images do not have them.
WRONGLY_EXPECTED = ("libglib-2.0.so.0", "libgobject-2.0.so.0")


def build_unpacked(tools: Path, scratch: Path) -> Path:
    """With the main build's compiler and flags, ccache has every object of the core."""
    cache = cmake_cache()
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--wheel-dir", str(scratch)]
    options += ["--config-settings", f"cmake.define.CHUNKSCOPE_STRICT={cache['CHUNKSCOPE_STRICT']}"]
    jobs = os.environ.get("JOBS") or run("nproc")
    run(tools / "pip", "wheel", *options, ROOT, CXX=cache["CMAKE_CXX_COMPILER"], CMAKE_BUILD_PARALLEL_LEVEL=jobs)
    run(tools / "wheel", "unpack", "--dest", scratch / "unpacked", *scratch.glob("*.whl"))
    return next((scratch / "unpacked").iterdir())


def rename_wrongly_expected(folder: Path, module: Path) -> None:
    """Gives those libraries in the folder names that auditwheel does not know, so that it bundles them."""
    new_names = {name: name.replace(".so", "-bundled.so") for name in WRONGLY_EXPECTED}
    for name, new_name in new_names.items():
        patchelf("--set-soname", new_name, (folder / name).rename(folder / new_name))
    for file in [module, *folder.iterdir()]:
        for name in sorted(new_names.keys() & patchelf("--print-needed", file).split()):
            patchelf("--replace-needed", name, new_names[name], file)


def write_wheel(python: str, scratch: Path) -> Path:
    tools = environment_for(python)
    unpacked = build_unpacked(tools, scratch)
    package = unpacked / "chunkscope"
    (module,) = package.glob("_core.*.so")

    # auditwheel renames what it bundles, so the libraries that the module loads by name are put in beforehand.
    for library in loaded_on_demand():
        copy_into(package / "lib", library)
    patchelf("--force-rpath", "--set-rpath", "$ORIGIN/lib", module)
    libraries = libraries_needed_by([module, *loaded_on_demand()])
    for library in libraries:
        copy_into(scratch / "libraries", library)
    rename_wrongly_expected(scratch / "libraries", module)

    data = copy_data(CORE_DATA, package / "share")
    licences = next(unpacked.glob("*.dist-info")) / "licenses"
    write_licences([*libraries, *loaded_on_demand(), *data], licences)
    (pybind11_licence,) = tools.parent.glob("lib/*/site-packages/pybind11-*.dist-info/**/LICENSE")
    shutil.copyfile(pybind11_licence, licences / "bundled/pybind11.txt")

    (scratch / "filled").mkdir()
    run(tools / "wheel", "pack", "--dest-dir", scratch / "filled", unpacked)
    (filled,) = (scratch / "filled").iterdir()
    repaired = scratch / "repaired"
    search_paths = {"PATH": f"{tools}:{os.environ['PATH']}", "LD_LIBRARY_PATH": str(scratch / "libraries")}
    run("auditwheel", "repair", "--wheel-dir", repaired, filled, **search_paths)
    return next(repaired.iterdir())
