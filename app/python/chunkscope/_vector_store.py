"""Brings a LangChain vector store up to date with a batch folder."""

import hashlib
import itertools
import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar, Unpack

from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_core.vectorstores import VectorStore

from . import _core
from ._batch_folder import Generation
from ._chunking import field_names
from ._errors import Error
from ._keywords import RecipeOptions
from ._ledger import Ledger, open_ledger
from ._metadata import STABLE_FIELDS, flat_metadata, uuid_of
from ._recipe import Recipe
from ._record import Record

_Item = TypeVar("_Item")


class BatchEmbeddings(Embeddings):  # type: ignore[misc, unused-ignore]
    """Gives a store the vectors that `chunkscope-cli batch --vectors` stored, so that it computes none again.

    Queries, and texts that are not in the batch, are embedded by the batch's model with its prefixes. The options go
    over the batch's recipe: name `embedding_model` where the model has to be downloaded or is in another folder.
    """

    def __init__(
        self, folder: str | os.PathLike[str], *, use_endpoint: bool = False, **options: Unpack[RecipeOptions]
    ) -> None:
        self._folder, self._use_endpoint, self._options = os.path.abspath(folder), use_endpoint, options
        self._state = self._opened()
        self._rows: tuple[Generation, dict[str, int]] | None = None

    def _opened(self) -> tuple[Generation, Recipe]:
        generation = Generation(self._folder)
        if generation.vectors is None:
            raise Error("option", "The batch has no vectors.", "Run the batch again with `--vectors`.", self._folder)
        recipe = Recipe.from_json(json.dumps(generation.manifest["recipe"]))
        # Naming a model resets these, but it is to be the same model.
        same: RecipeOptions = {
            "input_limit": recipe.options["input_limit"],
            "query_prefix": recipe.options["query_prefix"],
            "passage_prefix": recipe.options["passage_prefix"],
        }
        return generation, recipe.replace(**(same | self._options))

    def _computed(self, texts: list[str], *, are_queries: bool) -> list[list[float]]:
        generation, recipe = self._state
        model_hash = (generation.vectors or {})["sha256"] or ""
        return _core.embed(recipe._core, texts, are_queries, self._use_endpoint, model_hash) if texts else []

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        if not self._state[0].is_current():
            self._state = self._opened()
        generation = self._state[0]
        if self._rows is None or self._rows[0] is not generation:
            self._rows = generation, {record["content_sha256"]: n for n, record in enumerate(generation.records())}
        rows = [self._rows[1].get(hashlib.sha256(text.encode()).hexdigest()) for text in texts]
        others = iter(self._computed([text for text, row in zip(texts, rows) if row is None], are_queries=False))
        return [next(others) if row is None else generation.vector(row) for row in rows]

    def embed_query(self, text: str) -> list[float]:
        return self._computed([text], are_queries=True)[0]


class SyncResult(NamedTuple):
    """Numbers of chunks."""

    added: int
    deleted: int
    reused: int


def _groups(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    remaining = iter(items)
    while group := list(itertools.islice(remaining, size)):
        yield group


def _entries(generation: Generation, fields: list[str], namespace: str) -> Iterator[tuple[str, Document]]:
    """An id follows from all that is stored under it, so an entry never has to be updated."""
    for doc_id, own in itertools.groupby(enumerate(generation.records()), lambda pair: pair[1]["doc_id"]):
        copies: Counter[str] = Counter()
        for row, record in own:
            content, metadata = record["context"] + record["text"], flat_metadata(record, fields)
            stored = json.dumps([doc_id, content, metadata], sort_keys=True).encode() + generation.vector_bytes(row)
            digest = hashlib.sha256(stored).hexdigest()
            copies[digest] += 1
            key = uuid_of(namespace, digest, str(copies[digest]))
            yield key, Document(content, metadata=metadata, id=key)


def _present(store: VectorStore, ids: list[str]) -> set[str] | None:
    """None for a store without `get_by_ids`, which LangChain leaves optional."""
    try:
        return {str(document.id) for document in store.get_by_ids(ids)}
    except NotImplementedError:
        return None


def _delete(store: VectorStore, ids: list[str]) -> None:
    # To many stores, no ids means all.
    if ids and store.delete(ids) is False:
        raise Error("io", "The vector store did not delete chunks.", "Look at its log, and run this again.")


def _add_missing(store: VectorStore, ledger: Ledger, known: dict[str, bool], group: dict[str, Document]) -> int:
    present = _present(store, list(group))
    missing = [key for key in group if not (known.get(key) if present is None else key in present)]
    ledger.record(missing, confirmed=False)
    if present is None:
        # A killed run may have added them, and not every store replaces an id that it has.
        _delete(store, [key for key in missing if key in known])
    if missing:
        store.add_documents([group[key] for key in missing], ids=missing)
    ledger.record({*missing, *(key for key in group if not known.get(key))}, confirmed=True)
    return len(missing)


def _delete_stale(store: VectorStore, ledger: Ledger, ids: list[str]) -> int:
    ledger.record(ids, confirmed=False)
    present = _present(store, ids)
    doomed = ids if present is None else [key for key in ids if key in present]
    _delete(store, doomed)
    ledger.forget(ids)
    return len(doomed)


def sync_vector_store(
    folder: str | os.PathLike[str],
    store: VectorStore,
    *,
    ledger: str | os.PathLike[str],
    fields: Iterable[str] = STABLE_FIELDS,
    batch_size: int = 256,
) -> SyncResult:
    """Makes the store hold the chunks of the batch folder's current generation. After a failure or a kill, run it again.

    It adds the chunks that are new or changed, and then deletes those of its own that are gone. A chunk whose content,
    metadata and vector are as they were is left alone, even if its document was edited elsewhere.

    store: it must take `ids` in `add_documents`, and have `delete`. Make it with BatchEmbeddings to use stored vectors.
    ledger: the file that lists what was added. Keep it, and give each store or collection one of its own.
    fields: the record's fields that go into the metadata, beside the user's own keys and `parent_text`.
    batch_size: how many chunks go to the store in one call.
    """
    names = field_names(fields)
    if wrong := set(names) - (set(Record.__annotations__) - {"review", "metadata", "parent", "embedding"}):
        raise Error(
            "option", f"`fields` cannot have {min(wrong)!r}.", "Name fields with texts or numbers, like 'page'."
        )
    if batch_size < 1:
        raise Error("option", f"`batch_size` cannot be {batch_size}.", "Give a whole number of 1 or more.")
    generation = Generation(folder)
    added, wanted = 0, set[str]()
    with open_ledger(ledger) as open_file:
        known = open_file.entries()
        for group in map(dict, _groups(_entries(generation, names, open_file.namespace), batch_size)):
            added += _add_missing(store, open_file, known, group)
            wanted.update(group)
        deleted = sum(_delete_stale(store, open_file, ids) for ids in _groups(known.keys() - wanted, batch_size))
    return SyncResult(added, deleted, len(wanted) - added)
