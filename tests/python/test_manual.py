import re
import shutil
from pathlib import Path

import pytest
from chunkscope import Recipe
from conftest import HANDBOOK, QUESTIONS, ROOT, cli, pdf_of


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """Those that the examples name."""
    monkeypatch.chdir(tmp_path)
    Recipe(size=100).save("recipe.json")
    Path("paper.pdf").write_bytes(pdf_of("Drills need a deposit."))
    Path("papers").mkdir()
    shutil.copy(HANDBOOK, "papers")
    shutil.copy(QUESTIONS, "questions.jsonl")


def test_the_examples_of_the_python_page_run(capsys):
    exec("".join(example for example in examples("python.md") if "s3://" not in example), {})  # noqa: S102
    printed = capsys.readouterr().out
    assert " 1 Drills need a deposit.\n" in printed and "\n800\n" in printed and "handbook.md ready" in printed


def test_the_examples_of_the_frameworks_run(endpoint, postgres):
    assert cli("batch", "papers", "-o", "out", "--size", 100, "--vectors", "--endpoint", endpoint.url).returncode == 0
    names = {"DATABASE_URL": postgres}
    exec("".join(examples("frameworks.md")), names)  # noqa: S102
    assert names["split"][0].metadata["section"] == "Saws"
    assert [node.text for node in names["nodes"]] == [document.page_content for document in names["documents"]]
    assert names["result"].added == len(names["nodes"]) > 5
