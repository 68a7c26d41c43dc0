"""Scores a recipe on questions, and looks for a better one."""

import json
import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Unpack

from . import _core
from ._errors import DocumentWarning, Error, in_python_terms
from ._keywords import RecipeOptions
from ._recipe import Recipe, RecipeLike, recipe_of
from ._scores import Evaluation, Question, Tuning

Questions = str | os.PathLike[str] | Iterable[Question] | None


@contextmanager
def opened(
    path: str | os.PathLike[str], questions: Questions, recipe: RecipeLike, use_endpoint: bool, options: RecipeOptions
) -> Iterator[_core.Input]:
    """Afterwards, also after a failure, it warns the caller's caller of what the command line would say."""
    source = _core.Input(os.fsencode(path))
    source.recipe = recipe_of(Recipe._of(source.recipe) if recipe is None else recipe, options)._core
    source.use_endpoint = use_endpoint
    if isinstance(questions, str | os.PathLike):
        source.load_questions(os.fsencode(questions))
    elif questions is not None:
        source.set_questions("".join(json.dumps(question) + "\n" for question in questions))
    try:
        yield source
    finally:
        for message in source.warnings:
            warnings.warn(in_python_terms(message), DocumentWarning, stacklevel=4)


def _token_budget(budget: int | None, options: RecipeOptions, usual: int) -> int:
    """0 stands for the recipe's top k."""
    by_top_k = options.get("top_k") is not None
    if budget is None:
        return 0 if by_top_k else usual
    if by_top_k:
        raise Error("option", "`top_k` and `budget` both say how much is retrieved.", "Give one of them.")
    if not isinstance(budget, int) or budget < 1:
        raise Error("option", f"`budget` cannot be {budget!r}.", "Give a whole number of 1 or more.")
    return budget


def _listed(values: Iterable[int | str]) -> str:
    return values if isinstance(values, str) else ",".join(map(str, values))


def evaluate(
    path: str | os.PathLike[str],
    questions: Questions = None,
    recipe: RecipeLike = None,
    *,
    budget: int | None = None,
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> Evaluation:
    """How much of the questions' evidence a search finds in the recipe's chunks, as `chunkscope-cli eval` gives it.

    path: a file, a folder or a project. The documents compete in one index.
    questions: a question file, or dictionaries like its lines. A project has its own, and its own recipe.
    budget: retrieve this many tokens, in place of the recipe's `top_k` chunks.
    use_endpoint: lets text go to the recipe's endpoint.

    Evidence that is not found, and one of several documents that cannot be read, give a DocumentWarning.
    """
    tokens = _token_budget(budget, options, 0)
    with opened(path, questions, recipe, use_endpoint, options) as source:
        evaluation: Evaluation = json.loads(source.evaluate(tokens))
    return evaluation


def tune(
    path: str | os.PathLike[str],
    questions: Questions = None,
    recipe: RecipeLike = None,
    *,
    budget: int | None = None,
    strategies: Iterable[str] = (),
    sizes: Iterable[int] = (),
    overlaps: Iterable[int | str] = (),
    parents: Iterable[int] | None = None,
    exact: bool = False,
    report: str | os.PathLike[str] | None = None,
    use_endpoint: bool = False,
    **options: Unpack[RecipeOptions],
) -> Tuning:
    """Tries strategies, sizes, overlaps and parents, and advises a recipe, as `chunkscope-cli tune` does.

    budget: recipes are compared within this many retrieved tokens; 1,000 unless `top_k` is given.
    strategies, sizes, overlaps: what to try, in place of the usual ones.
    parents: try parents so many times as large as each size; 2 and 4 unless `strategies` is given.
    exact: runs the models on every recipe, not only on the contenders.
    report: an HTML file to write, with the advice, charts and misses.

    The other arguments are those of `evaluate`.
    """
    tokens = _token_budget(budget, options, _core.DEFAULT_TOKEN_BUDGET)
    names = _listed(strategies)
    factors = "" if parents is None and not names else _listed(parents or ()) or "none"
    lists = (names, _listed(sizes), _listed(overlaps), factors)
    with opened(path, questions, recipe, use_endpoint, options) as source:
        advised, figures, text = source.tune(tokens, lists, exact, os.fsencode(report or ""))
    sweep = json.loads(figures)
    trials = sweep.get("trials", [])
    return Tuning(
        Recipe._of(advised), sweep["advice"], sweep["current"], sweep["recommended"], trials, in_python_terms(text)
    )
