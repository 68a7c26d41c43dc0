#pragma once

// core/review holds what people decide about a document's chunks: verdicts, manual cuts and corrections. Start with
// Review below. Each piece of work has an Anchor (anchor.h), which finds its text again after the recipe or the file
// has changed, and reviewed.h applies all of it to a Result.

#include "core/review/anchor.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// `None` is for a note alone.
enum class Judgement { None, Accept, Flag, Exclude };

/// "", "accept", "flag" or "exclude"
std::string_view nameOf(Judgement judgement);

/// Also takes "Accepted" and the like, with spaces around. None for any other word.
std::optional<Judgement> judgementNamed(std::string_view name);

/// How a passage began, for showing work whose text is gone.
struct Quote {
    std::string text;
    /// The `maskingOf` the recipe that cleaned it; empty if that is not known, or if nothing was masked.
    std::string masking;

    friend bool operator==(const Quote&, const Quote&) = default;
};

/// Tells apart the ways in which `pii` can be set. Empty where it is off.
std::string maskingOf(const CleanOptions& options);

/// The first words of a span of the cleaned text.
Quote quoteOf(const Result& result, Span span);

/// One reviewer's word on one chunk.
struct Verdict {
    Anchor anchor;
    Judgement judgement = Judgement::None;
    std::string note;
    std::string author;
    Quote quote;

    friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// A person's change to the boundaries. manual_cuts.h makes them.
struct ManualCut {
    enum class Kind {
        Split, ///< a chunk starts where the passage does
        Merge, ///< the passage is one chunk
        Start, ///< a chunk starts with the passage, and holds all of it
        End,   ///< a chunk ends with the passage, and holds all of it
    };

    Anchor anchor;
    Kind kind = Kind::Split;
    Quote quote;

    friend bool operator==(const ManualCut&, const ManualCut&) = default;
};

/// A person's change to the text. corrections.h makes and applies them.
struct Correction {
    enum class Kind { Replace, Heading, LeaveOutSection };

    Anchor anchor;
    Kind kind = Kind::Replace;
    /// For Replace: the passage's new text. Empty removes it.
    std::string text;
    /// For Heading: from 1, or 0 for no heading.
    std::uint8_t level = 0;
    Quote quote;

    friend bool operator==(const Correction&, const Correction&) = default;
};

/// The review work on one document, oldest first. reviewed.h applies it to a result.
struct Review {
    std::vector<Verdict> verdicts;
    std::vector<ManualCut> cuts;
    std::vector<Correction> corrections;

    bool empty() const { return verdicts.empty() && cuts.empty() && corrections.empty(); }

    friend bool operator==(const Review&, const Review&) = default;
};

struct MergeCounts {
    std::size_t added = 0;
    /// They took the place of what the same author had said of the same chunk.
    std::size_t replaced = 0;
    std::size_t unchanged = 0;
};

/// Takes in verdicts from elsewhere, without needing the document. Those of different authors stand side by side, and
/// merging the same ones twice changes nothing. One with neither a judgement nor a note is passed over.
MergeCounts mergeVerdicts(Review& review, const std::vector<Verdict>& imported);

/// A hash of all of the review that shapes records. Empty for an empty review.
std::string reviewHash(const Review& review);

} // namespace chunkscope
