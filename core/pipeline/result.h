#pragma once

#include "core/analyze/analysis.h"
#include "core/analyze/duplicates.h"
#include "core/analyze/health/problems.h"
#include "core/chunk/measured_text.h"
#include "core/clean/clean.h"
#include "core/measure/budget.h"
#include "core/measure/tokenizer.h"
#include "core/read/source.h"

#include <map>
#include <memory>
#include <optional>

namespace chunkscope {

struct AppliedReview;
class Models;

/// What follows once the controls rest, because it must read every chunk's text or chunk again.
struct Inspection {
    /// For each chunk, the earlier one that it repeats.
    std::vector<std::optional<Twin>> twins;
    /// How many chunks the recipe's `dedupe` leaves out of exports.
    std::size_t dropped = 0;
    /// How many more chunks there are than there would be without overlap.
    std::size_t overlapChunks = 0;
    /// What was read badly, the worst first.
    std::vector<Problem> problems;
};

/// One run of a recipe over a source. It is cheap to copy, never changes, and may be read from any thread. A part that
/// a later run did not have to redo is the same object there, so comparing pointers tells what changed.
struct Result {
    Recipe recipe;
    std::shared_ptr<const Source> source;
    std::shared_ptr<const Document> extracted;
    std::shared_ptr<const Cleaned> cleaned;
    /// The parts from here on are null in what Pipeline::clean gives.
    std::shared_ptr<const Tokenizer> tokenizer;
    std::shared_ptr<const MeasuredText> measured;
    /// For `topic`: how much the subject changes before each sentence. Null for the other strategies.
    std::shared_ptr<const std::vector<float>> shifts;
    std::shared_ptr<const ChunkSet> set;
    std::shared_ptr<const Analysis> analysis;
    Budget budget;
    /// Null until Pipeline::inspect, which also adds duplicates and garbled text to `analysis`.
    std::shared_ptr<const Inspection> inspection;
    /// Null unless `reviewed` has applied some review work.
    std::shared_ptr<const AppliedReview> review;
    /// Measures the cleaned text in the tokens of the context budget.
    std::shared_ptr<const Ruler> chatTokens;
    /// Those that the pipeline was handed, for whoever needs the chunks' vectors. May be null.
    std::shared_ptr<const Models> models;

    const Document& document() const { return cleaned->document; }
    const std::string& text() const { return cleaned->document.text; }
    const std::vector<Chunk>& chunks() const { return set->chunks; }

    /// Whether `dedupe` leaves the chunk out of exports; false until the result is inspected.
    bool isDropped(std::size_t chunk) const;
    /// Whether a reviewer's verdict leaves the chunk out of exports.
    bool isExcluded(std::size_t chunk) const;

    /// For a document without any text, a sentence with the likely reason. An empty document is no error.
    std::optional<std::string> emptyReason() const;
};

/// The result with its Inspection, and with its duplicates and garbled text among the findings. One that has it comes
/// back as it is.
Result inspected(Result result, const Work& work = {});

/// What cleaning did, in figures.
struct CleaningFigures {
    struct OfRule {
        std::size_t edits = 0;
        /// Negative where the rule adds tokens.
        std::ptrdiff_t tokensSaved = 0;
    };
    /// For each rule that ran. The tokens saved add up to the difference of the two totals.
    std::map<Rule, OfRule> rules;
    std::size_t tokensBefore = 0;
    std::size_t tokensAfter = 0;
};

} // namespace chunkscope
