"""The two programs in one folder that runs from anywhere, and the archive and the .deb that hold that folder."""

import os
import shutil
from pathlib import Path

from bundle import CORE_DATA, SYSTEM_LIBRARIES, copy_data, libraries_needed_by, loaded_on_demand, write_licences
from tools import BUILD, ROOT, cmake_cache, copy_into, patchelf, run

PROGRAMS = ("chunkscope", "chunkscope-cli")
QT_PLUGINS = [
    SYSTEM_LIBRARIES / "qt6/plugins" / name
    for name in (
        "imageformats/libqgif.so",
        "platforms/libqxcb.so",
        "platforms/libqoffscreen.so",
        "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
        "platforminputcontexts/libibusplatforminputcontextplugin.so",
    )
]
FONTS = [
    Path("/usr/share/fonts/truetype", name)
    for name in (
        *(f"noto/NotoSans-{style}.ttf" for style in ("Regular", "Bold", "Italic", "BoldItalic")),
        "dejavu/DejaVuSans.ttf",
        "dejavu/DejaVuSansMono.ttf",
        "dejavu/DejaVuSansMono-Bold.ttf",
    )
]


def lay_out_programs(scratch: Path) -> Path:
    """Makes the folder chunkscope-VERSION, with bin, lib and share."""
    folder = scratch / f"chunkscope-{cmake_cache()['CMAKE_PROJECT_VERSION']}"
    run("cmake", "--install", BUILD, "--component", "programs", "--prefix", folder, "--strip")
    programs = [folder / "bin" / name for name in PROGRAMS]

    libraries = loaded_on_demand() + libraries_needed_by([*programs, *QT_PLUGINS, *loaded_on_demand()])
    for library in libraries:
        copy = copy_into(folder / "lib", library)
        if patchelf("--print-rpath", copy):
            patchelf("--remove-rpath", copy)
    # Unlike a RUNPATH, a program's RPATH also serves every library that it loads, and wins over LD_LIBRARY_PATH.
    patchelf("--force-rpath", "--set-rpath", "$ORIGIN/../lib", *programs)
    for plugin in QT_PLUGINS:
        copy_into(folder / "lib/plugins" / plugin.parent.name, plugin)
    (folder / "bin/qt.conf").write_text("[Paths]\nPrefix = ..\nPlugins = lib/plugins\n")

    data = copy_data(CORE_DATA | {"fonts": FONTS}, folder / "share/chunkscope")
    copy_into(folder / "share/chunkscope", ROOT / "resources/desktop/fonts.conf")
    write_licences([*libraries, *QT_PLUGINS, *data], folder / "share/doc/chunkscope")
    run("chmod", "-R", "u=rwX,go=rX", folder)
    return folder


def write_archive(programs: Path, scratch: Path) -> Path:
    archive = scratch / f"{programs.name}.tar.zst"
    # With --long, what the two programs have in common is stored once.
    options = ["--owner=0", "--group=0", "--sort=name", "--use-compress-program=zstd -7 --long"]
    run("tar", "--create", *options, "--file", archive, "--directory", programs.parent, programs.name)
    return archive


def write_deb(programs: Path, scratch: Path) -> Path:
    """The folder goes to /usr/lib/chunkscope, so that one package fits every later release of the distribution."""
    root = scratch / "deb"
    home = shutil.copytree(programs, root / "usr/lib/chunkscope", copy_function=os.link)
    (root / "usr/share").mkdir()
    for name in ("applications", "doc", "icons", "man", "mime"):
        (home / "share" / name).rename(root / "usr/share" / name)
    (root / "usr/bin").mkdir()
    for name in PROGRAMS:
        (root / "usr/bin" / name).symlink_to(f"../lib/chunkscope/bin/{name}")

    version, architecture = cmake_cache()["CMAKE_PROJECT_VERSION"], run("dpkg", "--print-architecture")
    control = (ROOT / "resources/desktop/control.in").read_text()
    control = control.format(
        version=version,
        architecture=architecture,
        kibibytes=run("du", "--summarize", "--apparent-size", "-k", root).split()[0],
        glibc=run("getconf", "GNU_LIBC_VERSION").split()[1],
        gcc=run(cmake_cache()["CMAKE_CXX_COMPILER"], "-dumpversion"),
    )
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text(control)
    run("chmod", "-R", "u=rwX,go=rX", root)
    deb = scratch / f"chunkscope_{version}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z7", "--build", root, deb)
    return deb
