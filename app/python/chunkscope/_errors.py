import re
from typing import Literal

Code = Literal["io", "encoding", "password", "damaged", "unsupported", "limit", "option", "tokenizer", "network"]


def keyword_of(option: str) -> str:
    """An option's name as Python spells it."""
    return "as_" if option == "as" else option.replace("-", "_")


def in_python_terms(sentence: str) -> str:
    """With keywords in place of the command line's options."""
    sentence = sentence.replace("Allow it with --endpoint", "Allow it with `use_endpoint=True`")
    return re.sub(r"(?<!\S)--([a-z]+(?:-[a-z]+)*)", lambda match: f"`{keyword_of(match[1])}`", sentence)


class Error(Exception):
    """A document cannot be read, or an option is wrong. `code` is for programs; `cause` and `remedy` are sentences."""

    def __init__(self, code: Code, cause: str, remedy: str, file: str = "") -> None:
        super().__init__(code, cause, remedy, file)
        self.code = code
        self.cause = in_python_terms(cause)
        self.remedy = in_python_terms(remedy)
        self.file = file

    def __str__(self) -> str:
        return f"{self.file + ': ' if self.file else ''}{self.cause} {self.remedy}".strip()


class DocumentWarning(UserWarning):
    """Part of a document was not read, or it has no text."""
