#pragma once

#include "core/retrieval/scores/scorer.h"

namespace chunkscope {

/// The figures of one side of a comparison.
struct Standing {
    Statistics statistics;
    Evaluation evaluation;
    /// Mean cosines, where there is an endpoint.
    std::optional<double> toNeighbours;
    std::optional<double> toDocument;
    /// Whether the chunks are another tool's.
    bool foreign = false;
    /// For those: the code points that none of them holds, and how many are in no document.
    std::size_t lost = 0;
    std::size_t strays = 0;
};

/// Fills in the statistics and the evaluation.
void measure(Standing& side, const Collection& collection, const std::vector<Question>& questions,
             const Retrieval& retrieval, const Scorer& scorer, const Work& work = {});

/// Sends the documents' sentences, unless they are cached.
void addSimilarities(Standing& side, const Collection& collection, const Embedder& embedder, const Work& work = {});

/// Takes `lost` and `strays` from the alignment of the collection.
void addLosses(Standing& side, const Collection& collection, const Alignment& alignment);

/// One figure of both sides, as text.
struct Difference {
    std::string label;
    std::string help;
    std::string a;
    std::string b;
    /// B less A, with its sign; empty if they are the same.
    std::string change;
};

/// Chunks, tokens and findings, and the scores and similarities that both have.
std::vector<Difference> differences(const Standing& a, const Standing& b);

/// A sentence on which side is ahead in recall, or that they tie. Empty if no question was asked. `letter` is what
/// it calls the second side.
std::string verdict(const Standing& a, const Standing& b, char letter = 'B');

/// The questions on which B retrieves noticeably more of the evidence than A, and noticeably less. The largest changes
/// come first.
struct WonAndLost {
    struct Change {
        /// Indexes the questions, which are the same list on both sides.
        std::size_t question = 0;
        /// The recall with A, and with B.
        double before = 0;
        double after = 0;
    };
    std::vector<Change> won;
    std::vector<Change> lost;
};

WonAndLost wonAndLost(const Evaluation& a, const Evaluation& b);

} // namespace chunkscope
