"""Cuts documents into chunks for retrieval, exactly as the Chunkscope window and command line do.

>>> import chunkscope
>>> chunks = chunkscope.chunk_text("Saws are lent for a week.", size=256, overlap="15%")
>>> chunks[0]["token_count"]
8

`chunkscope.langchain` and `chunkscope.ray` need those packages, and are imported by name.
"""

from . import _core
from ._chunking import Chunks, chunk_bytes, chunk_file, chunk_text
from ._corpus import chunk_corpus
from ._errors import DocumentWarning, Error
from ._keywords import RecipeOptions
from ._recipe import Recipe
from ._record import Parent, Record, Verdict

__version__ = _core.version()
__all__ = [
    "Chunks",
    "DocumentWarning",
    "Error",
    "Parent",
    "Recipe",
    "RecipeOptions",
    "Record",
    "Verdict",
    "chunk_bytes",
    "chunk_corpus",
    "chunk_file",
    "chunk_text",
]
