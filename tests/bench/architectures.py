"""Compares each supported architecture with sentence-transformers or transformers, and fails where they differ.

    python architectures.py build/bin [MODEL...]

It needs the target `models_bench`, the package sentence-transformers, and 3.5 GB of downloads.
"""

import re
import sys
from pathlib import Path

import numpy as np
import sentence_transformers
import torch
import transformers
from models import run_ours

LONG = "The harbour closed in winter, when storms from the west made the narrow channel too dangerous for boats. "
TEXTS = [
    "When did the harbour close?",
    "Maria Okafor, its keeper since 1987, wrote to Jean-Luc Dubois that storms had cost $4.2 million.",
    "Der Zug fährt um acht Uhr ab. 火车八点开。Поезд уходит в восемь. 🚆",
    "def total(items):\n    return sum(x.price for x in items)",
    "a",
    LONG * 30,
]
EMBEDDERS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "intfloat/e5-small-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentence-transformers/all-mpnet-base-v2",
    "distilbert/distilbert-base-uncased",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
]
RERANKERS = ["cross-encoder/ms-marco-MiniLM-L6-v2", "distilbert/distilbert-base-uncased-finetuned-sst-2-english"]
NAME_MODELS = ["dslim/bert-base-NER"]


def compare_vectors(programs: Path, name: str) -> tuple[bool, str]:
    ours = np.array(run_ours(programs, "embedding-model", f"hf:{name}", TEXTS)["results"])
    theirs = sentence_transformers.SentenceTransformer(name, device="cpu").encode(TEXTS, batch_size=1)
    lengths = np.linalg.norm(ours, axis=1), np.linalg.norm(theirs, axis=1)
    cosine = ((ours * theirs).sum(1) / lengths[0] / lengths[1]).min()
    ratio = abs(lengths[0] / lengths[1] - 1).max()
    return cosine >= 0.999 and ratio < 0.01, f"lowest cosine {cosine:.7f}, lengths differ by {ratio:.1e}"


def compare_scores(programs: Path, name: str) -> tuple[bool, str]:
    ours = run_ours(programs, "reranker", f"hf:{name}", TEXTS)["results"][0]
    model = sentence_transformers.CrossEncoder(name, device="cpu", activation_fn=torch.nn.Identity())
    logits = model.predict([(TEXTS[0], passage) for passage in TEXTS[1:]], batch_size=1)
    difference = abs((logits if logits.ndim == 1 else logits[:, 1] - logits[:, 0]) - ours).max()
    return difference < 0.1, f"scores differ by {difference:.1e}"


def compare_names(programs: Path, name: str) -> tuple[bool, str]:
    text = TEXTS[1]
    numbers = run_ours(programs, "name-model", f"hf:{name}", [text])["results"][0]
    ours = [text[int(start) : int(end)] for start, end, sure in np.reshape(numbers, (-1, 3)) if sure >= 0.5]
    found = transformers.pipeline("token-classification", name, aggregation_strategy="first")(text)
    theirs = [text[entity["start"] : entity["end"]] for entity in found if entity["entity_group"] == "PER"]
    # We join the halves of a hyphenated name, so only the words are compared.
    return bool(ours) and re.findall(r"\w+", " ".join(ours)) == re.findall(
        r"\w+", " ".join(theirs)
    ), f"{ours} and {theirs}"


def main() -> int:
    programs, chosen = Path(sys.argv[1]), sys.argv[2:]
    failures = 0
    for compare, names in [(compare_vectors, EMBEDDERS), (compare_scores, RERANKERS), (compare_names, NAME_MODELS)]:
        for name in names:
            if not chosen or name in chosen:
                agrees, figures = compare(programs, name)
                failures += not agrees
                print(f"{'ok  ' if agrees else 'FAIL'} {name}: {figures}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
