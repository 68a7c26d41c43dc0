#pragma once

#include "core/analyze/findings.h"

#include <cstddef>
#include <map>

namespace chunkscope {

/// Totals of the chunks of one document, or of many added together.
struct Statistics {
    std::size_t documents = 0;
    std::size_t chunks = 0;
    /// How many chunks have each size, in the recipe's unit.
    std::map<std::size_t, std::size_t> sizes;

    /// Of the cleaned text.
    std::size_t textTokens = 0;
    std::size_t textWords = 0;
    /// Summed over the chunks: tokens with context and special tokens; words of the text, repeats included.
    std::size_t chunkTokens = 0;
    std::size_t chunkWords = 0;
    /// Tokens of the text that neighbours share.
    std::size_t overlapTokens = 0;
    /// Tokens that the embedding model would cut off.
    std::size_t truncatedTokens = 0;

    /// How many chunks have each finding that occurs.
    std::map<Finding, std::size_t> findings;

    std::size_t minSize() const;
    std::size_t maxSize() const;
    double medianSize() const;
    double meanSize() const;
    double tokensPerWord() const;
    std::size_t count(Finding finding) const;

    Statistics& operator+=(const Statistics& other);
    friend bool operator==(const Statistics&, const Statistics&) = default;
};

/// What so many tokens cost at a price per million.
constexpr double costOf(std::size_t tokens, double pricePerMillion) {
    return static_cast<double>(tokens) * pricePerMillion / 1e6;
}

} // namespace chunkscope
