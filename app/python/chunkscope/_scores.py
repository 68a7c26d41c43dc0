"""What `evaluate` and `tune` take and give. The fields are those of question files and of `--json`."""

from dataclasses import dataclass, field
from typing import Literal, NotRequired, TypedDict

from ._recipe import Recipe


class Answer(TypedDict):
    """Passages that together answer a question."""

    evidence: list[str]
    spans: NotRequired[list[list[int]] | list[tuple[int, int]]]
    """For each passage, its start and end in the code points of the extracted text."""
    doc_id: NotRequired[str]


class Question(Answer):
    """A line of a question file. Without `question`, the evidence is a fact that should stay whole."""

    question: NotRequired[str]
    other_answers: NotRequired[list[Answer]]
    confirmed: NotRequired[bool]
    no_answer: NotRequired[bool]


class Scores(TypedDict):
    """The first five are means from 0 to 1, or None where there is nothing to take the mean of."""

    recall: float | None
    precision: float | None
    iou: float | None
    precision_omega: float | None
    intact: float | None
    chunks: int
    tokens: int
    findings: int


class QuestionScore(TypedDict):
    line: int
    question: str
    evidence: list[Literal["found", "ambiguous", "removed", "missing", "elsewhere"]]
    """For each passage, whether it is in the cleaned text."""
    whole: int
    """How many passages lie whole in one chunk."""
    rank: int | None
    recall: float | None
    confirmed: bool
    miss: str | None
    """Why it was missed, such as "cut-in-two"."""


class Evaluation(Scores):
    format: int
    retriever: Literal["lexical", "dense", "hybrid"]
    reranked: bool
    top_k: int | None
    budget: int | None
    questions: int
    unconfirmed: int
    """How many questions have model-labelled evidence that no person has checked."""
    passages: int
    not_found: int
    """How many passages are in no document, and so in no score."""
    lost_chars: int
    stray_chunks: int
    per_question: list[QuestionScore]


class Trial(Scores):
    """One recipe of a sweep."""

    strategy: str
    unit: str
    size: int
    overlap: str
    parent_size: int | None
    cost: float | None
    estimated: bool
    """The scores come from sentence vectors, since this recipe was no contender."""
    truncated: bool
    """The embedding model would cut off some chunks."""


class Interval(TypedDict):
    """A mean with its 95% interval."""

    mean: float
    low: float
    high: float


class Recommendation(Trial):
    verdict: Literal["switch", "keep", "start", "replace"]
    best_trial: int
    tied_trials: list[int]
    """These and `best_trial` index `Tuning.trials`."""
    more_questions: int
    choosing_questions: int
    held_out_questions: int
    held_out_recall: Interval
    lead_over_current: Interval
    ties_with_current: bool


class Advice(TypedDict):
    headline: str
    reason: str
    notes: list[str]


@dataclass(frozen=True, repr=False)
class Tuning:
    """The result of `tune`. It prints as the table and the advice of `chunkscope-cli tune`."""

    recipe: Recipe
    """The advised recipe, ready to use or to save."""
    advice: Advice
    current: Trial
    """The recipe that was given."""
    recommended: Recommendation | None
    """None with too few questions. The advice is then a rule of thumb."""
    trials: list[Trial]
    _text: str = field(compare=False)

    def __repr__(self) -> str:
        return self._text.rstrip()
