# Made from the table of options: scripts/test-python writes it anew, and fails, when that has changed.
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Literal, TypedDict


class RecipeOptions(TypedDict, total=False):
    """The recipe's options as keywords. `help(chunkscope.Recipe)` says what each means."""

    strategy: Literal["window", "sentence", "paragraph", "structure", "topic", "recursive"]
    unit: Literal["tokens", "words", "chars", "sentences"]
    size: int
    overlap: int | str
    min_size: int | str
    parent_size: int
    context: Literal["auto", "none"]
    separators: Sequence[str] | Sequence[Mapping[str, str]]
    keep_separator: Literal["start", "end"]
    embedder: str | Sequence[str] | PathLike[str]
    embedding_model: str | Sequence[str] | PathLike[str]
    query_prefix: str | Sequence[str] | PathLike[str]
    passage_prefix: str | Sequence[str] | PathLike[str]
    tokenizer: str | Sequence[str] | PathLike[str]
    input_limit: int
    price: float
    clean: str | Sequence[str] | PathLike[str]
    language: str | Sequence[str] | PathLike[str]
    replace: Sequence[str] | Sequence[Mapping[str, str]]
    pii_kinds: str | Sequence[str] | PathLike[str]
    pii_region: str | Sequence[str] | PathLike[str]
    mask_names: Sequence[str] | Sequence[Mapping[str, str]]
    keep_names: Sequence[str] | Sequence[Mapping[str, str]]
    name_model: str | Sequence[str] | PathLike[str]
    dedupe: Literal["off", "exact", "near"]
    dedupe_threshold: float
    model: str | Sequence[str] | PathLike[str]
    model_tokenizer: str | Sequence[str] | PathLike[str]
    window: int
    system_tokens: int
    system_prompt: str | Sequence[str] | PathLike[str]
    output_tokens: int
    top_k: int
    retriever: Literal["lexical", "dense", "hybrid"]
    stemming: str | Sequence[str] | PathLike[str]
    reranker: str | Sequence[str] | PathLike[str]
    rerank_depth: int
    neighbours: int
    endpoint: str | Sequence[str] | PathLike[str]
    endpoint_model: str | Sequence[str] | PathLike[str]
    as_: str | Sequence[str] | PathLike[str]
    encoding: str | Sequence[str] | PathLike[str]
    password: str | Sequence[str] | PathLike[str]
    ocr: Literal["auto", "off", "always"]
    ocr_language: str | Sequence[str] | PathLike[str]
    cache: Literal["off", "on"] | bool
    max_file_mib: int
    max_unpacked_mib: int
    max_nesting: int
    max_pages: int
    max_pixels: int
    max_chunks: int
    overrides: Sequence[Mapping[str, object]]
