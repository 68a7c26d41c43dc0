#pragma once

// This folder has what `eval` and `tune` print: tuning_text.cpp for people, and tuning_json.cpp for programs. Each text
// ends in a newline.

#include "core/retrieval/scores/comparison.h"
#include "core/retrieval/scores/diagnosis.h"
#include "core/retrieval/tuning/advice.h"

namespace chunkscope {

/// `other`, which may be null, is side A of a comparison in which `side` is B. The diagnoses are `side`'s.
std::string evaluationText(const Standing& side, const Standing* other, const std::vector<Question>& questions,
                           const std::vector<Diagnosis>& diagnoses);
std::string evaluationJson(const Standing& side, const Standing* other, const std::vector<Question>& questions,
                           const std::vector<Diagnosis>& diagnoses);

std::string queryText(const Collection& collection, const std::string& query, const std::vector<Hit>& hits);
std::string queryJson(const Collection& collection, const std::string& query, const std::vector<Hit>& hits);

/// `recipe` is the one that was swept.
std::string sweepText(const Sweep& sweep, const std::optional<Recommendation>& recommendation, const Recipe& recipe);
std::string sweepJson(const Sweep& sweep, const std::optional<Recommendation>& recommendation, const Recipe& recipe);

} // namespace chunkscope
