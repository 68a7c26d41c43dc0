"""These tests run against the installed package. scripts/test-python builds and installs it."""

import json
import os
import re
import subprocess
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from postgres_server import temporary_postgres

ROOT = Path(__file__).resolve().parents[2]
HANDBOOK = ROOT / "resources/samples/handbook.md"
QUESTIONS = HANDBOOK.with_suffix(".questions.jsonl")
DIMENSIONS = 64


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


def word_vector(text: str) -> list[int]:
    """Texts that share words get like vectors."""
    vector = [1] + [0] * (DIMENSIONS - 1)
    for word in re.findall(r"\w+", text.lower()):
        vector[zlib.crc32(word.encode()) % DIMENSIONS] += 1
    return vector


@pytest.fixture
def endpoint():
    """An embedding server with its `url`, and the texts that it was `sent`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            server.sent.extend(texts)
            data = [{"index": i, "embedding": word_vector(text)} for i, text in enumerate(texts)]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"data": data}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.sent = f"http://127.0.0.1:{server.server_port}/v1", []
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def postgres():
    """The address of a PostgreSQL with pgvector."""
    programs = Path(os.environ.get("POSTGRES_BIN", ""))
    if not (programs / "initdb").is_file():
        pytest.skip("no PostgreSQL: scripts/test-python installs it with micromamba, or set POSTGRES_BIN")
    with temporary_postgres(programs) as address:
        yield address
