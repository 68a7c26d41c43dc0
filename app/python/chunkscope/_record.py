from typing import Literal, NotRequired, TypedDict


class Verdict(TypedDict):
    verdict: Literal["accept", "flag", "exclude", ""]
    note: str
    author: str
    stale: bool


class Parent(TypedDict):
    """The larger chunk that a search returns for a hit."""

    id: str
    context: str
    text: str
    char_start: int
    char_end: int
    token_count: int


class Record(TypedDict):
    """A chunk, as `chunkscope-cli chunk` writes it. Embed `context + text`. Offsets index the cleaned text."""

    id: str
    doc_id: str
    index: int
    text: str
    context: str
    char_start: int
    char_end: int
    word_start: int
    word_end: int
    size: int
    shared: int
    unit: str
    max_size: int
    overlap: int
    tokenizer: str
    token_count: int
    content_sha256: str
    raw_sha256: str
    text_sha256: str
    policy: str
    source: str
    doc_title: str
    section: list[str]
    page: int | None
    page_end: int | None
    source_start: int
    source_end: int
    content_type: str
    language: str
    findings: list[str]
    review: list[Verdict] | None
    metadata: dict[str, str]
    ingested_at: str
    parent: Parent | None
    """None without `parent_size`."""
    embedding: NotRequired[list[float]]
    """Only where `fields` names it, or with `vectors=True`."""
