#pragma once

#include "core/retrieval/scores/scorer.h"

namespace chunkscope {

/// Why a question's evidence was not retrieved. Where several reasons hold, the first of this list is given.
enum class MissReason {
    None,       ///< it was retrieved, or there is no question to retrieve it by
    NoAnswer,   ///< a person said that the documents do not answer it; in no score
    NoEvidence, ///< it waits for evidence; in no score
    NotLocated, ///< its evidence is in none of the documents; in no score
    Cleaned,
    Garbled,
    PastModelLimit,
    CutInTwo,
    Copies,
    JustPastCutoff,
    Neighbour,
    NoSharedWord,
    RankedLow,
};

/// Its name in JSON, such as "cut-in-two". Empty for None.
std::string_view nameOf(MissReason reason);

/// What became of one question.
struct Diagnosis {
    MissReason reason = MissReason::None;
    /// For a table's cell: "The evidence is cut in two". Empty for None.
    std::string summary;
    /// The evidence's best rank at each stage, from 1. None where the stage did not run, or did not rank it at all.
    std::optional<std::size_t> lexicalRank;
    std::optional<std::size_t> denseRank;
    std::optional<std::size_t> hybridRank;
    std::optional<std::size_t> rank;
    /// "By words it ranks 6, and by meaning 41. Together they rank it 14, and after reranking it is 3."
    std::string ranks;
    /// The first passage of the evidence that was missed, or else its first: an index of the question's places in the
    /// Evaluation's evidence. None if it has no passage.
    std::optional<std::size_t> passage;
    /// The first chunk that holds any of that passage.
    std::optional<ChunkList::Place> chunk;
    /// What was retrieved, best first; and those of them that return none of the evidence, as indexes of `hits`.
    std::vector<Hit> hits;
    std::vector<std::size_t> instead;
};

/// One for each question. `evaluation` is what this scorer made of this collection and these questions, so no model
/// runs again. Throws Cancelled.
std::vector<Diagnosis> diagnose(const Scorer& scorer, const Collection& collection,
                                const std::vector<Question>& questions, const Evaluation& evaluation,
                                const Work& work = {});

} // namespace chunkscope
