#pragma once

#include "core/recipe/recipe.h"

#include <cstddef>
#include <string>
#include <vector>

namespace chunkscope {

/// What fits into the chat model's context window. All in tokens, unless named as chunks.
struct Budget {
    std::size_t window = 0;
    std::size_t system = 0;
    std::size_t output = 0;
    /// The window less the system prompt and the output reserve; 0 if they take it all.
    std::size_t available = 0;

    std::size_t documentTokens = 0;
    bool documentFits = false;
    /// The fewest parts of `available` tokens that would hold the document; 0 if nothing is available.
    std::size_t chunksNeeded = 0;
    /// How many of the present chunks fit at once, whichever they are: the largest are counted.
    std::size_t chunksAtOnce = 0;

    /// The k that was asked for, or all chunks if there are fewer; the tokens of the k largest.
    std::size_t topK = 0;
    std::size_t topKTokens = 0;
    bool topKFit = false;

    /// What a hit returns, and so what the figures above count as a chunk: "chunk", "parent" or "passage".
    std::string returns = "chunk";

    /// The tokenizer that counted, and whether it only stands in for the chat model's own.
    std::string tokenizer;
    bool approximate = false;
};

Budget computeBudget(const BudgetOptions& options, std::size_t systemTokens, std::size_t documentTokens,
                     std::vector<std::size_t> chunkTokens);

/// Two or three sentences: whether the top k fit, how many chunks fit at once, and whether the whole document does.
std::string summarize(const Budget& budget);

} // namespace chunkscope
