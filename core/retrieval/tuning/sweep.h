#pragma once

// This folder finds a better recipe. Start with `runSweep` below, which measures a grid of recipes. recommendation.h
// chooses among them by their merits (merits.h), advice.h and charts.h present the choice, and remedies.h tries changes
// for one missed question.

#include "core/retrieval/scores/scorer.h"
#include "core/retrieval/tuning/grid.h"

namespace chunkscope {

/// Recipes are compared within this many retrieved tokens unless the user says otherwise.
constexpr std::size_t defaultTokenBudget = 1000;

/// One recipe of a sweep, measured.
struct Trial {
    ChunkOptions options;
    Statistics statistics;
    /// If it is an estimate, its recall has been corrected by how far the estimates of the nearest exact trials were
    /// off.
    Evaluation evaluation;

    /// Whether the embedding model would cut off some of its text. Such a recipe is never recommended.
    bool isTruncated() const { return statistics.truncatedTokens > 0; }
    /// What is embedded, with context, overlap and prefixes.
    std::size_t tokensToEmbed() const { return statistics.chunkTokens + statistics.prefixTokens; }
};

struct Sweep {
    /// The recipe as it was, to which the others are held.
    Trial current;
    /// In the order of the grid's cells.
    std::vector<Trial> trials;
    Grid grid;
    /// It is still running or was cancelled, so it may lack trials, and gives no recommendation.
    bool partial = false;
    /// "dense", "reranked hybrid": `describe` of its retrieval, whose models a restored sweep does not hold.
    std::string retriever;
    /// `fingerprintOf` what it was run on. The sweep is out of date when that changes.
    std::string fingerprint;
    /// For each question, a hash of its wording. It keeps repeats together when the questions are divided.
    std::vector<std::uint32_t> wordings;
};

/// A hash of all that a sweep's figures depend on: the documents' cleaned texts, the questions, the budget, and the
/// recipe but for the options that a sweep varies. It reads every text, so call it off the GUI thread.
std::string fingerprintOf(const Collection& collection, const Recipe& recipe, const std::vector<Question>& questions,
                          std::size_t budget);

/// What to sweep.
struct SweepPlan {
    /// Their pipelines have been handed the models, which `topic` uses.
    std::vector<Tunable> documents;
    Recipe recipe;
    Grid grid;
    std::vector<Question> questions;
    Retrieval retrieval;
    /// Hand in the one that scores the open documents, and nothing that it has indexed is indexed again.
    Scorer scorer;
    /// Runs the models on every recipe, which for the usual grid costs about a hundred times one embedding.
    bool allExact = false;
    /// A sweep that was cancelled. If its fingerprint still holds, its exact trials are not measured again.
    std::optional<Sweep> earlier;
};

/// A sentence on what the plan costs, to show before it runs. `tokens` are those of the documents' text.
std::string describeCost(const Recipe& recipe, const Grid& grid, std::size_t tokens);

/// Measures the recipe with each cell's options, on all cores. Parents that are larger than the budget are not tried.
///
/// With a dense or hybrid retriever or a reranker, the grid is only estimated, and then the current recipe and the
/// contenders are scored exactly: as many as keep the embedding within about 5.5 times the documents' tokens.
///
/// `advanced` is called with the partial sweep whenever a trial is added or made exact, from any thread but one at a
/// time: keep the last, and it is what remains after Cancel. The Work's activity says the time left, as in "Trying
/// recipes, about 40 s left". Throws an Error, or Cancelled.
Sweep runSweep(SweepPlan plan, const Work& work = {}, const std::function<void(const Sweep&)>& advanced = {});

} // namespace chunkscope
