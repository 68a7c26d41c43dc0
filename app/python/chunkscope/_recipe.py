import difflib
import os
from collections.abc import Callable, Mapping
from typing import Any, Self, Unpack

from . import _core
from ._errors import in_python_terms
from ._keywords import RecipeOptions
from ._table import OPTIONS


def _settings(options: Mapping[str, object]) -> list[tuple[str, str]]:
    for keyword in options:
        if keyword not in OPTIONS:
            likely = difflib.get_close_matches(keyword.removeprefix("chunk_"), OPTIONS, 1, cutoff=0.5)
            hint = f"Did you mean {likely[0]!r}?" if likely else "help(chunkscope.Recipe) lists them."
            raise TypeError(f"There is no recipe option {keyword!r}. {hint}")
    return [(OPTIONS[key].name, OPTIONS[key].spelled(value)) for key, value in options.items() if value is not None]


class Recipe:
    """How documents are read, cleaned and cut. Immutable, and can be pickled.

    Naming a model in a keyword downloads it if need be. The keywords are the command line's options, with `_` for `-`:
    """

    def __init__(self, **options: Unpack[RecipeOptions]) -> None:
        self._core = _core.Recipe().with_settings(_settings(options))

    @classmethod
    def _of(cls, core: _core.Recipe) -> Self:
        recipe = cls.__new__(cls)
        recipe._core = core
        return recipe

    @classmethod
    def load(cls, file: str | os.PathLike[str]) -> Self:
        """A recipe that the window, `tune` or `save` has written, or that of a project. It downloads no model."""
        return cls._of(_core.Recipe.load(os.fsencode(file)))

    @classmethod
    def from_json(cls, json: str) -> Self:
        return cls._of(_core.Recipe.from_json(json))

    def to_json(self) -> str:
        """Every option but `password` and `cache`."""
        return self._core.to_json()

    def save(self, file: str | os.PathLike[str]) -> None:
        self._core.save(os.fsencode(file))

    def replace(self, **options: Unpack[RecipeOptions]) -> Self:
        """This recipe with the options over it."""
        return self._of(self._core.with_settings(_settings(options))) if options else self

    @property
    def options(self) -> dict[str, Any]:
        """Each keyword's value."""
        return {keyword: option.parsed(self._core.get(option.name)) for keyword, option in OPTIONS.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Recipe) and self.options == other.options

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __repr__(self) -> str:
        """What differs from the defaults. Logs show this, so it hides the password and the names to mask."""
        usual = Recipe().options
        shown = [
            f"{keyword}={'...' if keyword == 'password' or OPTIONS[keyword].personal else repr(value)}"
            for keyword, value in self.options.items()
            if value != usual[keyword]
        ]
        return f"Recipe({', '.join(shown)})"

    def __reduce__(self) -> tuple[Callable[..., "Recipe"], tuple[object, ...]]:
        unsaved = [(option.name, self._core.get(option.name)) for option in OPTIONS.values() if option.never_saved]
        return _unpickled, (self.to_json(), unsaved)


def _unpickled(json: str, unsaved: list[tuple[str, str]]) -> Recipe:
    return Recipe._of(_core.Recipe.from_json(json).with_settings(unsaved))


Recipe.__doc__ = (Recipe.__doc__ or "") + "".join(
    f"\n    {keyword}: {in_python_terms(option.help)} {', '.join(option.choices)}".rstrip()
    for keyword, option in OPTIONS.items()
)

RecipeLike = Recipe | str | os.PathLike[str] | None


def recipe_of(recipe: RecipeLike, options: RecipeOptions) -> Recipe:
    """A recipe, a recipe's file or the defaults, with the options over it."""
    if recipe is None:
        return Recipe(**options)
    return (recipe if isinstance(recipe, Recipe) else Recipe.load(recipe)).replace(**options)
