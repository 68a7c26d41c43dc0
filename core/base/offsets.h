#pragma once

// core/base holds what every other folder needs, and what knows nothing of documents: span.h and this file are ranges
// of text, utf8.h steps over it, error.h is the one exception, work.h lets a long stage be watched and stopped, and
// wording.h words numbers and lists for messages.

#include <compare>
#include <cstddef>

// A `Span` counts bytes. Where a function also handles other ranges, they get these types, so that the compiler
// refuses a sentence's number where a byte offset is meant.
namespace chunkscope {

/// A range of things that are counted from 0, end exclusive.
template <class Counted>
struct IndexRange {
    std::size_t start = 0;
    std::size_t end = 0;

    constexpr std::size_t size() const { return end - start; }
    constexpr bool empty() const { return end <= start; }
    constexpr bool contains(std::size_t index) const { return start <= index && index < end; }

    friend constexpr auto operator<=>(const IndexRange&, const IndexRange&) = default;
};

/// The offsets of records, question files and everything else that is exported.
using CodePointRange = IndexRange<struct CodePointTag>;
/// Indexes of an outline's sentences.
using SentenceRange = IndexRange<struct SentenceTag>;
/// Indexes of a document's chunks.
using ChunkRange = IndexRange<struct ChunkTag>;

} // namespace chunkscope
