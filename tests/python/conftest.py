"""These tests run against the installed package. scripts/test-python builds and installs it."""

import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
HANDBOOK = ROOT / "resources/samples/handbook.md"


def cli(*arguments):
    return subprocess.run([ROOT / "build/bin/chunkscope-cli", *map(str, arguments)], capture_output=True, check=False)


def records_of(lines: bytes):
    return [json.loads(line) for line in lines.splitlines()]


def pdf_of(sentence: str) -> bytes:
    """One page, without the table of offsets, which readers rebuild."""
    content = f"BT /F 12 Tf 72 700 Td ({sentence}) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode()


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    """A fixed time, and none of the user's caches or presets."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOURCE_DATE_EPOCH", "0")
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("LANGSMITH_TRACING", "false")
        yield patch
