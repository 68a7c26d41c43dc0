#pragma once

#include "core/pipeline/pipeline.h"
#include "core/review/corrections.h"
#include "core/review/review.h"

#include <map>
#include <string>
#include <vector>

namespace chunkscope {

/// Where a verdict or a manual cut lies in one result.
struct Placement {
    enum class Standing {
        Fresh,
        Stale,     ///< a verdict's chunk, or the text at a cut, has changed
        Overruled, ///< its author has since judged every chunk that it lies on
        Lost,      ///< its text is no longer in the file, or cleaning removes it
    };

    Standing standing = Standing::Lost;
    /// In the cleaned text; empty if it is lost.
    Span span;
    /// The chunks that a verdict holds for, in order.
    std::vector<std::size_t> chunks;
};

/// Review work as it falls on the chunks of one result.
///
/// A stale verdict holds for the chunks that are mostly its text, and for the one that has most of it. A stale
/// exclusion also holds for every chunk with text that it had kept out of exports, so that retuning lets none back in.
struct AppliedReview {
    Review review;
    /// One for each of the review's.
    std::vector<Placement> verdicts;
    std::vector<Placement> cuts;
    std::vector<PlacedCorrection> corrections;
    /// The verdicts that hold for each chunk that has any, as indexes, oldest first.
    std::map<std::size_t, std::vector<std::size_t>> byChunk;

    /// Chunks that exports leave out, and those among them that only a stale verdict excludes.
    std::size_t excluded = 0;
    std::size_t staleExcluded = 0;
    /// Verdicts and cuts together.
    std::size_t stale = 0;
    std::size_t lost = 0;

    /// Indexes of the verdicts that hold for a chunk.
    const std::vector<std::size_t>& on(std::size_t chunk) const;
    /// The gravest judgement of a chunk: any one reviewer's exclusion excludes it.
    Judgement judgementOf(std::size_t chunk) const;
};

/// A result of Pipeline::run or Pipeline::inspect with the manual cuts made, its findings, statistics and budget to
/// match, and `review` set. For an empty review it comes back as it is.
Result reviewed(Result result, const Review& review, const Work& work = {});

/// `applyCorrections`, Pipeline::run or Pipeline::inspect, then `reviewed`, without inspecting twice.
Result runReviewed(Pipeline& pipeline, const Recipe& recipe, const Review& review, bool inspect, const Work& work = {});

/// Whether the parent of a chunk holds an excluded one, whose text an export of that parent would let out.
bool parentHoldsExcluded(const Result& result, std::size_t chunk);

/// Whole sentences on what exports leave out, and on stale and lost work. They quote nothing.
std::vector<std::string> reviewWarnings(const Result& result);

/// The latest of an author's verdicts that hold for a chunk; null if there is none.
const Verdict* verdictBy(const Result& result, std::size_t chunk, std::string_view author);

/// Puts an author's verdict on a chunk in place of their earlier ones. A stale one that also holds for other chunks
/// stays for those, unless the new verdict is empty, which withdraws all. `review` may be ahead of the result's.
void judge(Review& review, const Result& result, std::size_t chunk, const std::string& author, Judgement judgement,
           const std::string& note);

/// What to set in a verdict. A part that is not given stays as the author last left it.
struct VerdictChange {
    std::optional<Judgement> judgement;
    std::optional<std::string> note;
};

/// `judge` for each of the chunks, which are in order, in one pass over the text and the review.
void judgeAll(Review& review, const Result& result, const std::vector<std::size_t>& chunks, const std::string& author,
              const VerdictChange& change);

} // namespace chunkscope
