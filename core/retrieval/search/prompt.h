#pragma once

#include "core/retrieval/search/hits.h"

namespace chunkscope {

/// What the chat model would be given for a query.
struct Prompt {
    /// The system prompt if there is one, what each hit returns under its number, and the query.
    std::string text;
    /// `topKTokens` is all of the text but the system prompt.
    Budget budget;
};

/// Counted as `Result::budget` is. The collection has a document.
Prompt promptFor(const Collection& collection, const std::string& query, const std::vector<Hit>& hits);

/// A sentence on whether it fits.
std::string summarize(const Prompt& prompt);

} // namespace chunkscope
