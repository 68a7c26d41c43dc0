import json
import os
import signal
import threading

import chunkscope
import pytest
from chunkscope._isolation import IsolatedReader
from conftest import HANDBOOK, cli, pdf_of, records_of


@pytest.fixture(scope="module")
def chunk_to_parquet(environment, tmp_path_factory):
    """On a Ray that speaks only to this computer."""
    environment.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    environment.setenv("RAY_USAGE_STATS_ENABLED", "0")
    # Despite its name, this keeps Ray on the loopback address on every system. Ray reads it when it is imported.
    environment.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    # Ray gives its agents only some seconds to start, so their modules are compiled here.
    import ray.dashboard.agent
    from chunkscope.ray import chunk_to_parquet

    # Ray's API server asks the clouds' metadata addresses even with the statistics off. Ray Data does without it.
    environment.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
    ray.init("local", num_cpus=1, num_gpus=0, resources={"TPU": 0}, include_dashboard=False, object_store_memory=2**27)
    assert ray.util.get_node_ip_address() == "127.0.0.1"
    yield chunk_to_parquet
    ray.shutdown()


@pytest.mark.parametrize("as_uri", [False, True])
def test_gives_the_records_and_statuses_of_batch(chunk_to_parquet, tmp_path, as_uri):
    import pyarrow.parquet

    folder = tmp_path / "in"
    files = {
        "handbook.md": HANDBOOK.read_bytes(),
        "sub/é.pdf": pdf_of("Saws are lent for a week."),
        "sub/bad.pdf": b"%PDF-1.7 cut short",
        "blank.txt": b" \n",
        "film.mp4": bytes(100),
        "drafts/a.txt": b"Rakes.",
        ".hidden/a.txt": b"Hoes.",
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    (tmp_path / "meta.csv").write_text("doc_id,access\nhandbook.md,staff\n")
    cli(
        "batch",
        folder,
        "-o",
        tmp_path / "out",
        "--size",
        80,
        "--exclude",
        "drafts",
        "--meta-file",
        tmp_path / "meta.csv",
    )
    expected = records_of((tmp_path / "out/current/chunks.jsonl").read_bytes())
    documents = json.loads((tmp_path / "out/current/manifest.json").read_text())["documents"]

    places = [path.as_uri() if as_uri else path for path in (folder, tmp_path / "parquet")]
    reasons = chunk_to_parquet(*places, size=80, exclude=["drafts"], metadata={"handbook.md": {"access": "staff"}})
    rows = pyarrow.parquet.read_table(tmp_path / "parquet").to_pylist(maps_as_pydicts="strict")
    chunks = sorted((row for row in rows if row["id"]), key=lambda row: (row["doc_id"], row["index"]))
    assert len(expected) > 10
    assert [{field: row.get(field) for field in expected[0]} for row in chunks] == expected
    assert {row["doc_id"]: row["status"] for row in rows} == {entry["doc_id"]: entry["status"] for entry in documents}
    assert list(reasons) == ["blank.txt", "film.mp4", "sub/bad.pdf"] and all(reasons.values())
    with pytest.raises(chunkscope.Error, match="not empty"):
        chunk_to_parquet(*places)


@pytest.mark.filterwarnings("ignore::chunkscope.DocumentWarning")
def test_applies_a_project_as_chunk_does(chunk_to_parquet, tmp_path):
    import pyarrow.parquet

    for name in ("a.md", "b.txt", "c.md"):
        (tmp_path / name).write_bytes(HANDBOOK.read_bytes())
    project = tmp_path / "kb.chunkscope"
    recipe = {"format": 1, "overrides": [{"files": "*.txt", "size": 90, "parent-size": 300}]}
    documents = [{"doc_id": "a.md", "settings": {"size": "60"}}, {"doc_id": "c.md", "left-out": True}]
    project.write_text(json.dumps({"format": 1, "whole-folder": True, "recipe": recipe, "documents": documents}))
    expected = records_of(cli("chunk", project, "--fields", "doc_id,index,id,parent").stdout)
    assert chunk_to_parquet(project, tmp_path / "parquet") == {}
    rows = pyarrow.parquet.read_table(tmp_path / "parquet", columns=list(expected[0])).to_pylist()
    assert sorted(rows, key=lambda row: (row["doc_id"], row["index"])) == expected


def test_a_reader_that_hangs_or_dies_fails_only_its_document(tmp_path):
    reader, recipe, pipe = IsolatedReader(), chunkscope.Recipe(), tmp_path / "pipe.txt"
    os.mkfifo(pipe)
    with pytest.raises(chunkscope.Error, match="limit of 0.2 seconds"):
        reader.chunked(0.2, pipe, None, recipe)

    def kill_while_reading():
        with open(pipe, "w"):
            os.kill(reader._process.pid, signal.SIGKILL)

    threading.Thread(target=kill_while_reading).start()
    with pytest.raises(chunkscope.Error, match="crashed"):
        reader.chunked(60, pipe, None, recipe)
    assert reader.chunked(60, "a.txt", b"Saws.", recipe).text == "Saws."
    reader.close()
