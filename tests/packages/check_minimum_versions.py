#!/usr/bin/env python3
"""scripts/install-packages refuses a system whose packages are too old, before it installs any. apt is a mock here."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/install-packages"
DEBIAN_12 = {
    "g++": "4:12.2.0-3",
    "libmupdf-dev": "1.21.1+ds2-1",
    "libtesseract-dev": "5.3.0-2",
    "qt6-base-dev": "6.4.2+dfsg-10",
    "libpcre2-dev": "10.42-1",
}


def install(versions):
    """Gives the finished script, and whether it told apt to install. Packages that are not named are at version 1."""
    with tempfile.TemporaryDirectory() as folder:
        cases = "".join(f"{name}) version='{version}';; " for name, version in versions.items())
        mocks = {
            "dpkg-query": "exit 1",
            "sudo": '"$@"',
            "apt-get": f"echo $1 >>{folder}/calls",
            "apt-cache": f'case $2 in {cases}*) version=1;; esac; echo "  Candidate: $version"',
        }
        for name, body in mocks.items():
            Path(folder, name).write_text(f"#!/bin/sh\n{body}\n")
            Path(folder, name).chmod(0o755)
        environment = os.environ | {"PATH": f"{folder}:{os.environ['PATH']}"}
        finished = subprocess.run([SCRIPT], env=environment, capture_output=True, text=True, check=False)
        return finished, "install" in Path(folder, "calls").read_text()


@unittest.skipUnless(shutil.which("dpkg"), "dpkg compares the versions")
class MinimumVersions(unittest.TestCase):
    def test_the_versions_of_debian_12_are_installed(self):
        finished, installed = install(DEBIAN_12)
        self.assertEqual((finished.returncode, installed), (0, True), finished.stderr)

    def test_each_package_that_is_too_old_or_absent_is_named(self):
        older = {
            "g++": "4:11.2.0-1",
            "libmupdf-dev": "1.19.0+ds1-2",
            "libtesseract-dev": "4.1.1-2",
            "qt6-base-dev": "6.2.4+dfsg-2",
            "libpcre2-dev": "10.39-3",
            "libcsv-dev": "(none)",
        }
        finished, installed = install(older)
        self.assertEqual((finished.returncode, installed), (1, False))
        self.assertEqual({line.split()[0] for line in finished.stderr.splitlines()[1:-1]}, set(older))
        self.assertIn("libmupdf-dev is at 1.19.0, and 1.21 or later is needed.", finished.stderr)


if __name__ == "__main__":
    unittest.main()
