import doctest
import json
import os
import pickle
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import chunkscope
import pytest
from chunkscope import Recipe, _table, chunk_bytes, chunk_file, chunk_text
from conftest import HANDBOOK, QUESTIONS, ROOT, cli, pdf_of, records_of, word_vector


def test_is_installed_and_needs_no_other_package():
    assert not Path(chunkscope.__file__).is_relative_to(ROOT / "app")
    assert cli("--version").stdout.decode().strip() == chunkscope.__version__
    script = "import sys, chunkscope; print([m for m in sys.modules if m.startswith(('langchain', 'ray', 'pyarrow'))])"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"[]"
    assert doctest.testmod(chunkscope) == (0, 3)


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        ({}, []),
        ({"size": 64, "overlap": "25%", "min_size": 8}, ["--size", 64, "--overlap", "25%", "--min-size", 8]),
        ({"tokenizer": "o200k_base", "strategy": "topic"}, ["--tokenizer", "o200k_base", "--strategy", "topic"]),
        (
            {"strategy": "recursive", "separators": ["\n", ""]},
            ["--strategy", "recursive", "--separators", r'["\n",""]'],
        ),
        ({"clean": ["web", "pii"], "as_": "text", "cache": False}, ["--clean", "web,pii", "--as", "text"]),
        ({"replace": [{"find": "a", "replace": "é"}]}, ["--replace", '[{"find": "a", "replace": "é"}]']),
        ({"size": 40, "parent_size": 160}, ["--size", 40, "--parent-size", 160]),
        ({"overrides": [{"files": "*.MD", "min_size": 0, "size": 50}]}, ["--size", 50, "--min-size", 0]),
        ({"doc_id": "x", "metadata": {"k": "v"}}, ["--doc-id", "x", "--meta", "k=v"]),
        ({"fields": ["text", "id"]}, ["--fields", "text,id"]),
    ],
)
def test_gives_the_records_of_the_command_line(options, arguments):
    expected = records_of(cli("chunk", HANDBOOK, *arguments).stdout)
    assert expected
    assert chunk_file(HANDBOOK, **options) == expected
    assert chunk_bytes(HANDBOOK.read_bytes(), name=HANDBOOK.name, **options) == expected
    assert chunk_text(HANDBOOK.read_bytes().decode(), name=HANDBOOK.name, **options) == expected


@pytest.mark.filterwarnings("ignore::chunkscope.DocumentWarning")
def test_reads_a_pdf_whose_name_is_not_utf8(tmp_path):
    file = tmp_path / os.fsdecode(b"caf\xe9.pdf")
    file.write_bytes(pdf_of("Saws are lent for a week."))
    chunks = chunk_file(file)
    assert chunks == records_of(cli("chunk", file).stdout)
    assert (chunks[0]["text"], chunks[0]["page"]) == ("Saws are lent for a week.", 1)


def test_offsets_index_the_cleaned_text():
    chunks = chunk_text("🪚 Saws  are\r\nlent.\u2028门开了。 " * 40, size=16)
    assert len(chunks) > 10
    assert all(chunks.text[record["char_start"] : record["char_end"]] == record["text"] for record in chunks)
    assert chunk_text('<meta charset="latin1"><p>Café</p>', as_="html").text.strip() == "Café"


def test_a_recipe_survives_saving_and_pickling(tmp_path):
    recipe = Recipe(size=90, overlap=9, password="sesame", mask_names=["Quillon"], embedder="none")
    assert pickle.loads(pickle.dumps(recipe)) == recipe == Recipe(**recipe.options)
    assert repr(recipe) == "Recipe(size=90, overlap=9, mask_names=..., password=...)"
    file = tmp_path / "recipe.json"
    recipe.save(file)
    assert Recipe.load(file) == Recipe.from_json(recipe.to_json()) == recipe.replace(password="")
    assert chunk_file(HANDBOOK, file, size=70) == records_of(
        cli("chunk", HANDBOOK, "--recipe", file, "--size", 70).stdout
    )


@pytest.mark.parametrize(
    ("call", "code", "words"),
    [
        (lambda: chunk_file("no-such.txt"), "io", "no-such.txt: Cannot read"),
        (lambda: chunk_bytes(b"caf\xe9", name="a.txt"), "encoding", "`encoding`"),
        (lambda: chunk_bytes(b"%PDF-1.7 cut short"), "damaged", "document: "),
        (lambda: chunk_bytes(b"a" * (2 << 20), max_file_mib=1), "limit", "`max_file_mib`"),
        (lambda: Recipe(size=10, overlap=10), "option", "`overlap`"),
        (lambda: Recipe(strategy="guess"), "option", "structure"),
        (lambda: Recipe.from_json('{"format": 99}'), "option", "newer"),
        (lambda: chunk_text("a", tokenizer="no-such"), "tokenizer", "no-such"),
    ],
)
def test_errors_have_a_code_and_a_remedy(call, code, words):
    with pytest.raises(chunkscope.Error, match=words) as raised:
        call()
    assert pickle.loads(pickle.dumps(raised.value)).code == code


def test_says_what_is_misspelled_or_empty():
    with pytest.raises(TypeError, match="Did you mean 'size'"):
        chunk_text("a", chunk_size=5)
    with pytest.raises(TypeError, match="metadata"):
        chunk_text("a", metadata={"year": 2020})
    with pytest.warns(chunkscope.DocumentWarning, match="blank") as caught:
        chunks = chunk_text(" \n")
    assert chunks == [] and chunks.empty_reason and caught[0].filename == __file__


def run_while_reading_a_pipe(tmp_path, code):
    """The reader cannot end until Python code in the same process has written to the pipe."""
    os.mkfifo(tmp_path / "pipe.txt")
    script = f"import chunkscope, os, signal, threading\n{code}"
    return subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, timeout=60, check=False)


def test_releases_the_gil(tmp_path):
    code = """
def write():
    with open("pipe.txt", "w") as pipe:
        pipe.write("Saws.")
threading.Thread(target=write).start()
print(chunkscope.chunk_file("pipe.txt").text)"""
    assert run_while_reading_a_pipe(tmp_path, code).stdout.strip() == b"Saws."


def test_stops_at_ctrl_c(tmp_path):
    code = """
asked = threading.Event()
def interrupt(*_):
    asked.set()
    raise KeyboardInterrupt
def write():
    with open("pipe.txt", "w"):
        os.kill(os.getpid(), signal.SIGINT)
        asked.wait()
signal.signal(signal.SIGINT, interrupt)
threading.Thread(target=write).start()
chunkscope.chunk_file("pipe.txt")"""
    assert b"KeyboardInterrupt" in run_while_reading_a_pipe(tmp_path, code).stderr


def test_threads_give_the_same_records():
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: chunk_file(HANDBOOK, size=40), range(12)))
    assert results == [chunk_file(HANDBOOK, size=40)] * 12


def test_sends_text_only_with_consent(tmp_path, endpoint):
    recipe = Recipe(strategy="topic", size=80, endpoint=endpoint.url, endpoint_model="m", cache=False)
    recipe.save(tmp_path / "recipe.json")
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / HANDBOOK.name).write_bytes(HANDBOOK.read_bytes())
    batch = ("batch", tmp_path / "in", "-o", tmp_path / "out", "--recipe", tmp_path / "recipe.json")
    assert chunk_file(HANDBOOK, recipe) and cli(*batch).returncode == 0
    with pytest.raises(chunkscope.Error, match="use_endpoint"):
        chunkscope.embed_queries(["Saws?"], recipe)
    with pytest.raises(chunkscope.Error, match="use_endpoint"):
        chunkscope.evaluate(HANDBOOK, QUESTIONS, recipe, retriever="dense")
    assert not endpoint.sent
    chunks = chunk_file(HANDBOOK, recipe, use_endpoint=True)
    assert endpoint.sent
    endpoint.sent.clear()
    assert cli(*batch, "--endpoint", endpoint.url).returncode == 0 and endpoint.sent
    assert records_of((tmp_path / "out/current/chunks.jsonl").read_bytes()) == chunks


def test_passages_and_queries_get_vectors_with_their_prefixes(endpoint):
    recipe = Recipe(endpoint=endpoint.url, query_prefix="query: ", passage_prefix="passage: ", cache=False)
    passage = chunk_text("Saws.", recipe, vectors=True, use_endpoint=True)[0]["embedding"]
    (query,) = chunkscope.embed_queries(["Saws?"], recipe, use_endpoint=True)
    for vector, text in ((passage, "passage: Saws."), (query, "query: Saws?")):
        assert [number / vector[0] for number in vector] == pytest.approx(word_vector(text))


def test_only_a_keyword_downloads_a_model(monkeypatch):
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        recipe = Recipe.from_json('{"format": 1, "clean": "pii", "name-model": "hf:depot/names"}')
        with pytest.raises(chunkscope.Error, match="`name_model` hf:depot/names"):
            chunk_text("Saws.", pickle.loads(pickle.dumps(recipe)), size=20)
        assert not asked
        with pytest.raises(chunkscope.Error):
            Recipe(name_model="hf:depot/names")
        assert asked
        server.shutdown()


def test_a_project_gives_the_records_of_the_command_line(tmp_path):
    for name, content in {
        "a.md": HANDBOOK.read_bytes(),
        "b.txt": b"Caf\xe9.",
        "bad.md": b"\xff",
        "c.md": b"Out.",
    }.items():
        (tmp_path / name).write_bytes(content)
    project = tmp_path / "kb.chunkscope"
    recipe = {"format": 1, "overrides": [{"files": "*.txt", "encoding": "latin1"}]}
    documents = [
        {"doc_id": "a.md", "settings": {"size": "60", "parent-size": "200"}, "metadata": {"shelf": "4"}},
        {"doc_id": "c.md", "left-out": True},
    ]
    project.write_text(json.dumps({"format": 1, "whole-folder": True, "recipe": recipe, "documents": documents}))
    with pytest.warns(chunkscope.DocumentWarning) as said:
        read = list(chunkscope.chunk_corpus(project, overlap=0))
    assert "kb.chunkscope (a project)" in str(said[0].message)
    assert [(chunks.doc_id, chunks.error and chunks.error.code) for chunks in read] == [
        ("a.md", None),
        ("b.txt", None),
        ("bad.md", "encoding"),
    ]
    assert [record for chunks in read for record in chunks] == records_of(cli("chunk", project, "--overlap", 0).stdout)
    assert 1 < len(read[0].parents) < len(read[0])


def test_types_follow_the_core():
    assert {*chunk_text("Saws.")[0], "embedding"} == set(chunkscope.Record.__annotations__)
    file = ROOT / "app/python/chunkscope/_keywords.py"
    if file.read_text() != _table.keywords_source():
        file.write_text(_table.keywords_source())
        pytest.fail(f"The table of options has changed, so {file} was written anew. Commit it.")


def test_a_type_checker_knows_keywords_and_fields(tmp_path):
    (tmp_path / "use.py").write_text(
        "import chunkscope\n"
        "count: int = chunkscope.chunk_text('a', size=5, strategy='window')[0]['token_count']\n"
        "chunkscope.Recipe(strategy='guess')\n"
        "chunkscope.chunk_file('a')[0]['tokens']\n"
        "recall: float | None = chunkscope.evaluate('a', [{'evidence': ['b']}], size=5)['recall']\n"
        "chunkscope.tune('a', [{'question': 'b'}])\n"
        "chunkscope.health('a')[0]['problems'][0]['cause']\n"
    )
    run = subprocess.run([sys.executable, "-m", "mypy", "use.py"], cwd=tmp_path, capture_output=True, check=False)
    assert re.findall(rb"use.py:(\d): error", run.stdout) == [b"3", b"4", b"6", b"7"], run.stdout
