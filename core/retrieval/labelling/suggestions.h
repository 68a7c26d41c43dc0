#pragma once

// This folder gets questions their evidence with little typing. Start with `suggestEvidence` below, which finds
// passages for bare questions. drafting.h has a chat model write questions about the passages of sampling.h, and
// labels.h is what a person then does: confirm, reject or widen.

#include "core/retrieval/scores/scorer.h"

namespace chunkscope {

/// How many passages are suggested for a question.
constexpr std::size_t suggestedPassages = 3;

/// Whether `suggestEvidence` would look for its evidence: it is a bare question, of which nobody has said that it has
/// no answer.
bool needsEvidence(const Question& question);

/// "hybrid search and a reranker", "lexical search": what `suggestEvidence` will use with this recipe. Never waits.
std::string describeSuggester(const Recipe& recipe, const Models& models);

/// The same questions, in which each that `needsEvidence` has its candidates, and the best of them as evidence that is
/// not confirmed. A question for which nothing is found stays bare.
///
/// The passages are a few sentences each, whatever the recipe's chunks are. They are found by stemmed words, also by
/// meaning if the recipe has an embedding model, and ordered by its reranker if it has one. `suggested` is called on
/// this thread as each question is done, with its index, so that a person can start at once and Cancel loses nothing.
/// Throws an Error, or Cancelled.
std::vector<Question> suggestEvidence(std::vector<Question> questions, std::vector<Tunable> documents, Recipe recipe,
                                      const Models& models, const Scorer& scorer, const Work& work = {},
                                      const std::function<void(std::size_t, const Question&)>& suggested = {});

} // namespace chunkscope
