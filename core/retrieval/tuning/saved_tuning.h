#pragma once

#include "core/retrieval/tuning/sweep.h"

namespace chunkscope {

/// What a project keeps of tuning, in `Project::tuning`. It holds no text of a document or a question.
struct SavedTuning {
    /// Whether all documents compete, or only the open one is searched.
    bool allDocuments = true;
    std::size_t budget = defaultTokenBudget;
    /// Whether questions are scored at top k, and not within the budget.
    bool atTopK = false;
    /// The last sweep, which may be partial; its grid is the one to offer again. Compare its fingerprint with
    /// `fingerprintOf` the open documents before you show it as current.
    ///
    /// A restored sweep has all that advice, charts and reports need. Its trials have each question's recall but not
    /// its other figures, and no evidence, models or distribution of sizes.
    std::optional<Sweep> sweep;
};

/// One JSON object.
std::string tuningToJson(const SavedTuning& tuning);

/// Never throws: what is empty, damaged or of a newer format gives the defaults, since a sweep can be run again.
SavedTuning tuningFromJson(std::string_view json);

} // namespace chunkscope
