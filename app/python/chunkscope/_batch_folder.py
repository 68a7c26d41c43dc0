"""Reads what `chunkscope-cli batch` writes."""

import json
import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from ._errors import Error
from ._record import Record

_NEWEST_FORMAT = 1
_NEEDED_FIELDS = {"doc_id", "context", "text", "content_sha256", "metadata"}
# A NumPy file starts with eight bytes of mark and version, and then gives the length of the rest of its header.
_NPY_START = struct.Struct("<8xH")
_FLOAT_SIZE = 4


class Generation:
    """The generation that is current now. It stays the same if a batch publishes the next one meanwhile."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._link = Path(folder, "current")
        self.path = self._link.resolve()
        try:
            self._version = self._current_version()
            self.manifest: dict[str, Any] = json.loads((self.path / "manifest.json").read_bytes())
            if self.manifest["format"] > _NEWEST_FORMAT:
                raise Error("unsupported", "The batch has a newer format.", "Use a newer Chunkscope.", str(self.path))
            self.chunks: int = self.manifest["totals"]["chunks"]
        except OSError as error:
            cause = f"Cannot read current/manifest.json: {error.strerror}."
            raise Error("io", cause, "Name the folder that batch wrote to.", os.fspath(folder)) from None
        except (ValueError, KeyError, TypeError):
            raise self._damaged("manifest.json") from None
        self.vectors: dict[str, Any] | None = self.manifest.get("vectors")

    def _current_version(self) -> tuple[int, int]:
        """A folder that is deleted and written anew has the same paths as before."""
        status = (self._link / "manifest.json").stat()
        return status.st_ino, status.st_mtime_ns

    def is_current(self) -> bool:
        return self._link.exists() and self._current_version() == self._version

    def _damaged(self, name: str) -> Error:
        return Error("damaged", "The file is not as the batch wrote it.", "Run the batch again.", str(self.path / name))

    def records(self) -> Iterator[Record]:
        """Raises an Error, at the latest after the last, unless they are all there."""
        count = 0
        try:
            with open(self.path / "chunks.jsonl", "rb") as lines:
                for record in map(json.loads, lines):
                    if not isinstance(record, dict) or not record.keys() >= _NEEDED_FIELDS:
                        raise self._damaged("chunks.jsonl")
                    count += 1
                    yield cast(Record, record)
        except (OSError, ValueError):
            raise self._damaged("chunks.jsonl") from None
        if count != self.chunks:
            raise self._damaged("chunks.jsonl")

    def vector_bytes(self, row: int) -> bytes:
        """Of the record with this number, from 0. Empty if the batch has no vectors."""
        if self.vectors is None:
            return b""
        size = self.vectors["dimensions"] * _FLOAT_SIZE
        try:
            with open(self.path / "vectors.npy", "rb", buffering=0) as file:
                (header,) = _NPY_START.unpack(file.read(_NPY_START.size))
                file.seek(header + row * size, os.SEEK_CUR)
                found = file.read(size)
        except (OSError, struct.error):
            found = b""
        if len(found) != size:
            raise self._damaged("vectors.npy")
        return found

    def vector(self, row: int) -> list[float]:
        return [number for (number,) in struct.iter_unpack("<f", self.vector_bytes(row))]
