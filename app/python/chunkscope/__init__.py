"""Cuts documents into chunks for retrieval, exactly as the Chunkscope window and command line do.

>>> import chunkscope
>>> chunks = chunkscope.chunk_text("Saws are lent for a week.", size=256, overlap="15%")
>>> chunks[0]["token_count"]
8

`chunkscope.langchain`, `chunkscope.llama_index` and `chunkscope.ray` need those packages, and are imported by name.
"""

from . import _core
from ._chunking import Chunks, chunk_bytes, chunk_file, chunk_text, embed_queries
from ._corpus import chunk_corpus
from ._errors import DocumentWarning, Error
from ._health import Health, Problem, health
from ._keywords import RecipeOptions
from ._recipe import Recipe
from ._record import Parent, Record, Verdict
from ._scores import Evaluation, Question, QuestionScore, Recommendation, Trial, Tuning
from ._tuning import evaluate, tune

__version__ = _core.version()
__all__ = [
    "Chunks",
    "DocumentWarning",
    "Error",
    "Evaluation",
    "Health",
    "Parent",
    "Problem",
    "Question",
    "QuestionScore",
    "Recipe",
    "RecipeOptions",
    "Recommendation",
    "Record",
    "Trial",
    "Tuning",
    "Verdict",
    "chunk_bytes",
    "chunk_corpus",
    "chunk_file",
    "chunk_text",
    "embed_queries",
    "evaluate",
    "health",
    "tune",
]
