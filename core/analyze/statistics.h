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
    /// Tokens of the chunks' contexts, and the special tokens that the model adds to each chunk.
    std::size_t contextTokens = 0;
    std::size_t specialTokens = 0;
    /// Tokens of the passage prefixes. They are embedded too, but are no part of `chunkTokens`.
    std::size_t prefixTokens = 0;
    std::size_t parents = 0;
    /// Tokens that the embedding model would cut off.
    std::size_t truncatedTokens = 0;

    /// How many chunks have each finding that occurs.
    std::map<Finding, std::size_t> findings;
    /// How many of those are only remarks, because every recipe of this size would have to cut there.
    std::map<Finding, std::size_t> remarks;

    /// The document's own share of `chunkTokens`: with overlap, context and special tokens it adds up to them. It is a
    /// little under `textTokens`, since the white space between two chunks is in neither.
    std::size_t documentTokens() const;
    /// The count of findings that every view shows: each finding of each chunk, remarks included.
    std::size_t findingCount() const;
    std::size_t remarkCount() const;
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
