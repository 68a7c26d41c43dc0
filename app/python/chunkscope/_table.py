"""The core's table of recipe options."""

import json
import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import _core
from ._errors import keyword_of

TYPES = {
    "text": "str | Sequence[str] | PathLike[str]",
    "integer": "int",
    "number": "float",
    "amount": "int | str",
    "json": "Sequence[str] | Sequence[Mapping[str, str]]",
}


class Option(NamedTuple):
    name: str
    type: str
    help: str
    choices: list[str]
    never_saved: bool
    personal: bool

    def spelled(self, value: object) -> str:
        """A value as the command line spells it."""
        if isinstance(value, str):
            return value
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if isinstance(value, bool) and self.choices == ["off", "on"]:
            return self.choices[value]
        if isinstance(value, Sequence):
            return json.dumps(list(value), default=dict) if self.type == "json" else ",".join(value)
        return str(value)

    def parsed(self, spelled: str) -> Any:
        is_json = self.type in ("integer", "number", "json") or (self.type == "amount" and spelled.isdigit())
        return json.loads(spelled) if is_json else spelled

    def annotation(self) -> str:
        if self.name == "overrides":
            return "Sequence[Mapping[str, object]]"
        if not self.choices:
            return TYPES[self.type]
        return f"Literal{json.dumps(self.choices)}" + (" | bool" if self.choices == ["off", "on"] else "")


OPTIONS = {keyword_of(row[0]): Option(*row) for row in _core.options()}


def keywords_source() -> str:
    head = """# Made from the table of options: scripts/test-python writes it anew, and fails, when that has changed.
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Literal, TypedDict


class RecipeOptions(TypedDict, total=False):
    \"""The recipe's options as keywords. `help(chunkscope.Recipe)` says what each means.\"""

"""
    return head + "".join(f"    {keyword}: {option.annotation()}\n" for keyword, option in OPTIONS.items())
