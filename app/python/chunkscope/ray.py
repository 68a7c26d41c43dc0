"""Runs a recipe over a corpus on Ray Data, and writes Parquet. Needs `pip install "ray[data]"`."""

import fnmatch
import os
import posixpath
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Unpack, get_type_hints

import pyarrow as pa
import pyarrow.dataset
import pyarrow.fs
import ray.data

from . import _core
from ._chunking import field_names
from ._corpus import Document, as_patterns, check, open_input
from ._errors import Error
from ._isolation import IsolatedReader
from ._keywords import RecipeOptions
from ._recipe import Recipe, RecipeLike, recipe_of
from ._record import Parent, Record

_SCALARS: dict[Any, Any] = {str: pa.string(), int: pa.int64()}
_TYPES: dict[Any, Any] = {
    **_SCALARS,
    int | None: pa.int64(),
    list[str]: pa.list_(pa.string()),
    dict[str, str]: pa.map_(pa.string(), pa.string()),
    Parent | None: pa.struct([(name, _SCALARS[kind]) for name, kind in get_type_hints(Parent).items()]),
    list[float]: pa.list_(pa.float32()),
}
SCHEMA = pa.schema(
    [(name, _TYPES[kind]) for name, kind in get_type_hints(Record).items() if name != "review"]
    + [("status", pa.string()), ("reason", pa.string()), ("warnings", pa.list_(pa.string()))]
)
"""A record's fields but `review`, and its document's `status`, `reason` and `warnings`. `embedding` is null
unless `vectors` is asked for."""

# Enough for a task to be worth starting, and few enough for a slow one not to hold up the end.
_DOCUMENTS_PER_TASK = 64
_LEAST_TASKS = 200

# One for each of Ray's worker processes, which take one task at a time.
_reader = IsolatedReader()


def _located(place: str | os.PathLike[str]) -> tuple[Any, str]:
    """A file system and a path in it."""
    if "://" not in os.fspath(place):
        return pyarrow.fs.LocalFileSystem(), os.path.abspath(place)
    filesystem, path = pyarrow.fs.FileSystem.from_uri(os.fspath(place))
    return filesystem, path.rstrip("/")


def _stored_files(filesystem: Any, folder: str, include: list[str], exclude: list[str]) -> Iterator[Document]:
    """Chooses among a store's objects as `batch` does among a folder's files."""

    def matches(path: PurePosixPath, patterns: list[str]) -> bool:
        return any(fnmatch.fnmatchcase(name, pattern) for name in (str(path), path.name) for pattern in patterns)

    for info in filesystem.get_file_info(pyarrow.fs.FileSelector(folder, recursive=True)):
        path = PurePosixPath(posixpath.relpath(info.path, folder))
        left_out = any(part.name.startswith(".") or matches(part, exclude) for part in (path, *path.parents[:-1]))
        if info.is_file and not left_out and (not include or matches(path, include)):
            yield Document(os.fsencode(info.path), str(path))


@dataclass
class _Job:
    recipe: Recipe
    store: Any
    """None for local files, which the core reads."""
    timeout: float
    use_endpoint: bool
    fields: list[str]
    downloads: RecipeOptions
    """The models that keywords named, which each node may therefore download."""

    def fetch(self, path: str) -> bytes:
        limit = self.recipe.options["max_file_mib"]
        try:
            with self.store.open_input_file(path) as file:
                if file.size() > limit << 20:
                    raise Error("limit", f"The file is past the limit of {limit} MiB.", "Raise `max_file_mib`.")
                return bytes(file.read())
        except OSError as error:
            raise Error("io", f"Cannot read the file: {error}.", "Check its name and its permissions.") from None

    def rows(self, path: str, doc_id: str, metadata: dict[str, str], saved_work: str) -> list[dict[str, Any]]:
        alone = {"doc_id": doc_id, "metadata": metadata}
        try:
            name, data = (path, None) if self.store is None else (posixpath.basename(path), self.fetch(path))
            if data is not None and (kind := _core.own_kind(os.fsencode(name), data)):
                raise Error("unsupported", f"This is {kind} of Chunkscope's own, not a document.", "")
            chunks = _reader.chunked(
                self.timeout, name, data, self.recipe, doc_id, metadata, self.fields, self.use_endpoint, saved_work
            )
        except Error as error:
            if error.code == "tokenizer":
                raise
            status = "unsupported" if error.code == "unsupported" else "failed"
            return [{**alone, "status": status, "reason": f"{error.cause} {error.remedy}".strip(), "warnings": []}]
        if not chunks:
            return [{**alone, "status": "empty", "reason": chunks.empty_reason, "warnings": chunks.warnings}]
        return [{**record, "status": "ready", "warnings": chunks.warnings} for record in chunks]

    def chunk(self, documents: Any) -> Iterator[Any]:
        Recipe(**self.downloads)
        for document in documents.to_pylist():
            path, metadata = os.fsdecode(document["path"]), dict(document["metadata"])
            rows = self.rows(path, document["doc_id"], metadata, document["saved_work"])
            yield pa.Table.from_pylist(rows, SCHEMA)


def chunk_to_parquet(
    folder: str | os.PathLike[str],
    out: str | os.PathLike[str],
    recipe: RecipeLike = None,
    *,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    metadata: Mapping[str, Mapping[str, str]] | None = None,
    timeout: float = 3600,
    vectors: bool = False,
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> dict[str, str]:
    """Chunks the documents of a folder or a project on the Ray cluster, into Parquet files with the ids that `batch` gives.

    There is a row for each chunk, and one with a null `id` for each document that is empty, failed or unsupported.
    Gives those documents' reasons, by `doc_id`.

    folder, out: paths that all nodes share, or URIs that pyarrow knows, such as s3://bucket/papers. `out` must be
        empty or absent. A project must be a path; it brings its recipe, settings and review work.
    include, exclude: shell patterns, as `batch` takes them.
    metadata: keys and values by `doc_id`.
    timeout: the seconds that one document may take.
    """
    if "://" in os.fspath(folder):
        store, path = _located(folder)
        own, files = Recipe(), list(_stored_files(store, path, as_patterns(include), as_patterns(exclude)))
    else:
        store = None
        own, files, _ = open_input(os.path.abspath(folder), include, exclude)
    recipe, fields = recipe_of(own if recipe is None else recipe, options), field_names((), vectors)
    check(recipe, fields, use_endpoint)
    if recipe.options["dedupe"] != "off":
        warnings.warn("On Ray, `dedupe` drops repeats only within each document.", stacklevel=2)
    target, out_path = _located(out)
    if target.get_file_info(pyarrow.fs.FileSelector(out_path, allow_not_found=True)):
        raise Error("io", "The folder is not empty.", "Write each run to a folder of its own.", os.fspath(out))

    if not files:
        raise Error("io", "There are no documents.", "Check the folder's name and the patterns.", os.fspath(folder))

    columns = [("path", pa.binary()), ("saved_work", pa.string()), SCHEMA.field("doc_id"), SCHEMA.field("metadata")]
    listing = pa.schema(columns)
    rows = [{**file._asdict(), "metadata": dict((metadata or {}).get(file.doc_id, {}))} for file in files]
    tasks = max(len(rows) // _DOCUMENTS_PER_TASK, min(len(rows) // 4 + 1, _LEAST_TASKS))
    documents = ray.data.from_arrow([pa.Table.from_pylist(rows[i::tasks], listing) for i in range(tasks)])
    downloads = RecipeOptions(
        embedding_model=options.get("embedding_model", ""), name_model=options.get("name_model", "")
    )
    job = _Job(recipe, store, timeout, use_endpoint, fields, downloads)
    documents.map_batches(job.chunk, batch_format="pyarrow", batch_size=None).write_parquet(out_path, filesystem=target)

    written = pyarrow.dataset.dataset(out_path, SCHEMA, "parquet", filesystem=target)
    others = written.to_table(["doc_id", "reason"], filter=pyarrow.dataset.field("status") != "ready")
    return {row["doc_id"]: row["reason"] for row in others.sort_by("doc_id").to_pylist()}
