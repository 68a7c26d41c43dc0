"""Runs what the window's Copy As gives, which `chunkscope-cli code` prints."""

import hashlib
import json
import os
import subprocess
import sys

import pytest
from conftest import HANDBOOK, ROOT, cli, pdf_of, records_of


def run_code(form, file, *options):
    names = {}
    exec(cli("code", file, "--for", form, *options).stdout, names)  # noqa: S102
    return names


@pytest.fixture
def vocabulary(tmp_path, monkeypatch):
    """Puts the build's copy where tiktoken looks before it downloads."""
    address = b"https://openaipublic.blob.core.windows.net/encodings/cl100k_base.tiktoken"
    (tmp_path / hashlib.sha1(address).hexdigest()).symlink_to(ROOT / "build/core/measure/cl100k_base.tiktoken")
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path))


def assert_langchain_cuts_alike(*options):
    options = ("--strategy", "recursive", "--size", 40, "--overlap", "20%", *options)
    texts = [record["text"] for record in records_of(cli("chunk", HANDBOOK, *options).stdout)]
    assert len(texts) > 10
    assert (
        run_code("langchain", HANDBOOK, *options)["splitter"].split_text(cli("clean", HANDBOOK).stdout.decode())
        == texts
    )


@pytest.mark.parametrize("recipe", [ROOT / "tests/data/recipe-format-1.json", *(ROOT / "resources/recipes").iterdir()])
def test_python_gives_the_records_of_the_command_line(recipe, tmp_path):
    file = tmp_path / 'the "depot\\s" café.md'
    file.write_bytes(HANDBOOK.read_bytes())
    records = records_of(cli("chunk", file, "--recipe", recipe).stdout)
    assert records
    assert run_code("python", file, "--recipe", recipe)["chunks"] == records


@pytest.mark.parametrize(
    "options",
    [
        (),
        ("--unit", "words"),
        ("--unit", "chars", "--separators", '["\\n\\n", ". ", " "]', "--keep-separator", "end"),
        ("--tokenizer", "estimate-words"),
        ("--tokenizer", "estimate-chars"),
    ],
)
def test_langchain_cuts_alike(options, vocabulary):
    assert_langchain_cuts_alike(*options)


def test_langchain_cuts_alike_with_a_tokenizer_file(tmp_path):
    letters = "abcdefghijklmnopqrstuvwxyz"
    tokens = ["[UNK]", "the", "tool", *letters, *(f"##{letter}" for letter in letters)]
    model = {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 20,
        "vocab": {token: index for index, token in enumerate(tokens)},
    }
    truncation = {"max_length": 4, "strategy": "LongestFirst", "stride": 0}
    file = tmp_path / "tokenizer.json"
    file.write_text(
        json.dumps(
            {
                "version": "1.0",
                "added_tokens": [],
                "truncation": truncation,
                "pre_tokenizer": {"type": "BertPreTokenizer"},
                "model": model,
            }
        )
    )
    assert_langchain_cuts_alike("--tokenizer", file)
    assert_langchain_cuts_alike("--tokenizer", tmp_path)

    older = os.environ.get("OLDER_TOKENIZERS") or pytest.skip("scripts/test-python installs the older tokenizers")
    options = ("--strategy", "recursive", "--size", 40, "--tokenizer", tmp_path)
    code = cli("code", HANDBOOK, "--for", "langchain", *options).stdout.decode()
    code += "import json, sys, tokenizers\n"
    code += "print(json.dumps([tokenizers.__version__[0], splitter.split_text(sys.stdin.read())]))"
    environment = os.environ | {"PYTHONPATH": older}
    printed = subprocess.check_output(
        [sys.executable, "-c", code], input=cli("clean", HANDBOOK).stdout, env=environment
    )
    assert json.loads(printed) == [
        "0",
        [record["text"] for record in records_of(cli("chunk", HANDBOOK, *options).stdout)],
    ]


@pytest.mark.parametrize("strategy", ["window", "sentence", "paragraph", "structure", "topic"])
def test_every_other_strategy_gives_our_splitter(strategy):
    options = ("--strategy", strategy, "--size", 60)
    texts = [record["context"] + record["text"] for record in records_of(cli("chunk", HANDBOOK, *options).stdout)]
    assert run_code("langchain", HANDBOOK, *options)["splitter"].split_text(HANDBOOK.read_text()) == texts


def test_python_for_a_folder_gives_the_records_of_the_command_line(tmp_path):
    for name in ("a.md", "b.txt"):
        (tmp_path / name).write_bytes(HANDBOOK.read_bytes())
    assert run_code("python", tmp_path)["chunks"] == records_of(cli("chunk", tmp_path).stdout)


@pytest.mark.parametrize("kind", ["file", "folder"])
def test_the_loader_and_llamaindex_give_the_chunks_of_the_command_line(kind, tmp_path):
    (tmp_path / 'the "depot\\s" café.md').write_bytes(HANDBOOK.read_bytes())
    (tmp_path / "paper.pdf").write_bytes(pdf_of("Drills need a deposit."))
    path = tmp_path if kind == "folder" else next(tmp_path.glob("*.md"))
    options = ("--size", 60, "--parent-size", 200, "--clean", "standard,pii")
    expected = [
        (each["id"], each["context"] + each["text"]) for each in records_of(cli("chunk", path, *options).stdout)
    ]
    assert len(expected) > 10
    documents = run_code("langchain-loader", path, *options)["documents"]
    assert [(document.metadata["chunk_id"], document.page_content) for document in documents] == expected
    nodes = run_code("llamaindex", path, *options)["nodes"]
    assert [(node.metadata["chunk_id"], node.text) for node in nodes] == expected
