"""Remembers which ids were put into a vector store, since LangChain gives no way to list them."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ._errors import Error

_TABLES = """PRAGMA locking_mode = EXCLUSIVE;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS chunkscope_ids (id TEXT PRIMARY KEY, confirmed INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS chunkscope_namespace (number INTEGER PRIMARY KEY, name TEXT);"""


class Ledger:
    """An id is written here, as unconfirmed, before the store is asked to add or delete it.

    After a kill, every id that we put into the store is therefore here, and the unconfirmed ones may or may not be there.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.namespace: str = database.execute("SELECT name FROM chunkscope_namespace").fetchone()[0]
        """It enters every id, because the collections of one PGVector table must not share ids.

        It is the path at which the ledger was made. So a ledger can be moved, and a new one in the place of a lost one
        finds the chunks that are in the store.
        """

    def entries(self) -> dict[str, bool]:
        """For each id, whether it is confirmed."""
        rows = self._database.execute("SELECT id, confirmed FROM chunkscope_ids")
        return {key: bool(confirmed) for key, confirmed in rows}

    def record(self, ids: Iterable[str], *, confirmed: bool) -> None:
        with self._database:
            self._database.executemany("REPLACE INTO chunkscope_ids VALUES (?, ?)", ((key, confirmed) for key in ids))

    def forget(self, ids: Iterable[str]) -> None:
        with self._database:
            self._database.executemany("DELETE FROM chunkscope_ids WHERE id = ?", ((key,) for key in ids))


@contextmanager
def open_ledger(file: str | os.PathLike[str]) -> Iterator[Ledger]:
    """Makes the file if need be, and keeps other runs out of it."""

    def refusal(error: sqlite3.Error) -> Error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return Error("io", "Another run is using this ledger.", "Wait for it.", os.fspath(file))
        return Error("io", f"Cannot use the ledger: {error}.", "Name a file in a writable folder.", os.fspath(file))

    try:
        database = sqlite3.connect(os.path.abspath(file), timeout=0)
    except sqlite3.Error as error:
        raise refusal(error) from None
    with closing(database):
        try:
            database.executescript(_TABLES)
            database.execute(
                "INSERT OR IGNORE INTO chunkscope_namespace VALUES (1, ?)", (Path(file).resolve().as_uri(),)
            )
            database.commit()
        except sqlite3.Error as error:
            raise refusal(error) from None
        yield Ledger(database)
