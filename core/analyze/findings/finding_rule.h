#pragma once

// Each file here defines the findings of one family: when a chunk has one, what that means, and what to do about it.
// A new finding is a function `describeNameFinding()` and a line in core/analyze/finding_list.h.

#include "core/analyze/findings.h"
#include "core/chunk/chunk.h"
#include "core/chunk/measured_text.h"

#include <span>
#include <string>

namespace chunkscope {

/// What a chunk's end parts. An end parts one thing, the gravest.
enum class Parted : std::uint8_t { Nothing, Heading, Table, Code, Sentence };

/// One chunk, with what several rules need to know of it worked out once.
struct ChunkInView {
    const MeasuredText& measured;
    const ChunkSet& set;
    const Recipe& recipe;
    const Chunk& chunk;
    /// The chunk before it; null for the first.
    const Chunk* previous = nullptr;
    /// What the embedding model is given: the passage prefix, context and text, and its special tokens.
    std::size_t modelTokens = 0;
    std::size_t words = 0;
    Boundary end = Boundary::Document;
    /// The outline's sentence in which, or before which, the chunk ends.
    std::size_t sentenceAtEnd = 0;
    Parted parted = Parted::Nothing;

    std::string_view text() const { return chunk.span.of(measured.document.text); }
};

/// Works out `parted` from the rest of the view.
Parted partedBy(const ChunkInView& view);

struct FindingRule {
    /// Says what is the matter, for a reader who does not know the recipe.
    std::string_view meaning;
    /// Must be quick enough to follow a slider. Null for a finding that must read the chunk's text, which `inspected`
    /// gives once the controls rest.
    bool (*holds)(const ChunkInView& view) = nullptr;
    /// The next step, given the recipe. It suggests nothing that the recipe already has, or that the model cannot take.
    std::string (*advice)(const Recipe& recipe) = nullptr;
    /// Whether every recipe of this size would have to make such a cut. Null where one never has to.
    bool (*unavoidable)(const ChunkInView& view) = nullptr;
};

/// In the order of Finding.
std::span<const FindingRule> allFindingRules();

/// Whether the embedding model would still read a larger chunk whole.
bool sizeCanRise(const Recipe& recipe);

#define CHUNKSCOPE_DECLARE(id, name, label, grave) FindingRule describe##id##Finding();
CHUNKSCOPE_FINDINGS(CHUNKSCOPE_DECLARE)
#undef CHUNKSCOPE_DECLARE

} // namespace chunkscope
