"""`evaluate`, `tune` and `health`, against the command line."""

import json
import shutil

import chunkscope
import pytest
from chunkscope import DocumentWarning, Error, Recipe, evaluate, health, tune
from conftest import HANDBOOK, QUESTIONS, ROOT, cli, records_of


def printed(*arguments):
    return json.loads(cli(*arguments, "--json").stdout)


def has_fields(value, kind):
    return set(value) == set(kind.__annotations__)


def test_evaluate_gives_what_eval_gives(endpoint):
    command = ("eval", HANDBOOK, "--questions", QUESTIONS, "--size", 30)
    scores = evaluate(HANDBOOK, QUESTIONS, size=30, top_k=1)
    assert scores == printed(*command, "--top-k", 1) and 0 < scores["recall"] < 1
    assert has_fields(scores, chunkscope.Evaluation) and has_fields(scores["per_question"][0], chunkscope.QuestionScore)
    options = {"budget": 90, "parent_size": 80, "retriever": "hybrid", "endpoint": endpoint.url, "use_endpoint": True}
    assert evaluate(HANDBOOK, records_of(QUESTIONS.read_bytes()), Recipe(size=30), **options) == printed(
        *command, "--budget", 90, "--parent-size", 80, "--retriever", "hybrid", "--endpoint", endpoint.url
    )


def test_a_project_brings_its_recipe_and_questions(tmp_path):
    shutil.copy(HANDBOOK, tmp_path)
    (tmp_path / "bad.md").write_bytes(b"\xff")
    questions = [*records_of(QUESTIONS.read_bytes()), {"question": "Boats?", "evidence": ["Boats are free."]}]
    project = {"format": 1, "whole-folder": True, "recipe": {"format": 1, "size": 40}, "questions": questions}
    project["documents"] = []
    (tmp_path / "kb.chunkscope").write_text(json.dumps(project))
    with pytest.warns(DocumentWarning) as said:
        scores = evaluate(tmp_path / "kb.chunkscope")
    assert scores == printed("eval", tmp_path / "kb.chunkscope") and scores["not_found"] == 1
    assert all(any(word in str(warning.message) for warning in said) for word in ("bad.md", "Boats"))
    assert {warning.filename for warning in said} == {__file__}


@pytest.mark.filterwarnings("ignore::chunkscope.DocumentWarning")
@pytest.mark.parametrize(
    ("questions", "keywords", "message"),
    [
        (None, {}, "There are no questions"),
        ("absent.jsonl", {}, "absent.jsonl"),
        ([{"evidence": ["Boats are free."]}], {}, "None of its evidence"),
        ([{"evidence": ["Fees"]}, {"evidence": 4}], {}, "questions: Line 2"),
        (QUESTIONS, {"budget": 0}, "`budget` cannot be 0"),
        (QUESTIONS, {"budget": 9, "top_k": 2}, "Give one of them"),
        (QUESTIONS, {"retriever": "dense"}, "`embedding_model`"),
    ],
)
def test_what_cannot_be_scored_is_an_error(questions, keywords, message):
    for function in (evaluate, tune):
        with pytest.raises(Error, match=message):
            function(HANDBOOK, questions, **keywords)


def test_tune_gives_the_sweep_and_the_recipe_of_the_command_line(tmp_path):
    grid = {"strategies": ["window", "structure"], "sizes": [32, 64], "overlaps": [0, "20%"]}
    tuning = tune(HANDBOOK, QUESTIONS, budget=80, report=tmp_path / "advice.html", clean="web", **grid)
    command = ("tune", HANDBOOK, "--questions", QUESTIONS, "--budget", 80, "--clean", "web")
    command += ("--strategies", "window,structure", "--sizes", "32,64", "--overlaps", "0,20%")
    sweep = printed(*command, "-o", tmp_path / "best.json")
    assert len(tuning.trials) == 8
    assert all(getattr(tuning, name) == sweep[name] for name in ("trials", "current", "recommended", "advice"))
    assert tuning.recipe == Recipe.load(tmp_path / "best.json") != Recipe(clean="web")
    assert has_fields(tuning.current, chunkscope.Trial) and has_fields(tuning.recommended, chunkscope.Recommendation)
    assert str(tuning) == cli(*command).stdout.decode().rstrip()
    assert tuning.advice["headline"] in (tmp_path / "advice.html").read_text()


def test_tune_tries_parents_unless_told_otherwise():
    def parent_sizes(**keywords):
        return {trial["parent_size"] for trial in tune(HANDBOOK, QUESTIONS, sizes=[50], **keywords).trials}

    assert parent_sizes() == {None, 100, 200}
    assert parent_sizes(parents=[]) == {None}
    assert parent_sizes(strategies=["window"], parents=[3]) == {None, 150}


def test_health_ranks_the_documents_by_what_is_lost(tmp_path):
    for name in ("a.md", "b.md"):
        shutil.copy(HANDBOOK, tmp_path / name)
    (tmp_path / "c.txt").write_bytes(b"Caf\xe9")
    failed, copy, sound = health(tmp_path, size=40)
    assert (failed["doc_id"], failed["status"], failed["lost"]) == ("c.txt", "failed", 1)
    assert "`encoding`" in failed["reason"]
    assert copy["problems"] == printed("report", tmp_path, "--size", 40)["documents"][1]["problems"]
    assert copy["problems"][0]["name"] == "near-copy" and has_fields(copy["problems"][0], chunkscope.Problem)
    assert (sound["lost"], sound["chunks"]) == (0, len(chunkscope.chunk_file(HANDBOOK, size=40)))


def test_a_problem_s_remedy_mends_it_as_an_override():
    scan = ROOT / "tests/data/examples/half_scanned.pdf"
    (document,) = health(scan, ocr="off")
    (problem,) = document["problems"]
    assert problem["name"] == "unread-pictures"
    assert not health(scan, ocr="off", overrides=[{"files": document["doc_id"], **problem["remedy"]}])[0]["problems"]
