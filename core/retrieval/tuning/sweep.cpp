#include "core/retrieval/tuning/sweep.h"

#include "core/base/sha256.h"
#include "core/base/wording.h"
#include "core/chunk/strategy.h"
#include "core/recipe/options.h"
#include "core/retrieval/time_left.h"
#include "core/retrieval/tuning/merits.h"
#include "core/retrieval/work_share.h"

#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <thread>

namespace chunkscope {

namespace {

/// Each thread holds a chunk set of the whole collection.
constexpr unsigned mostThreads = 8;
/// What a sweep may embed, in multiples of the documents' tokens: the sentences, the current recipe, and about three
/// contenders. The rest of the way to six is for estimating the grid.
constexpr double embeddingAllowance = 5.5;
/// For a short text, more contenders cost only seconds.
constexpr double leastAllowedTokens = 100'000;
/// Reranking one recipe's hits can cost more than embedding all its chunks.
constexpr std::size_t mostRerankedContenders = 3;
/// Estimating the whole grid, beside embedding the documents once.
constexpr double estimatingCost = 0.3;

double tokensEmbeddedFor(const Trial& trial) {
    return static_cast<double>(trial.tokensToEmbed() - trial.statistics.truncatedTokens);
}

/// Moves a recall from `from` to `to` by moving each question's towards 0 or 1, so that all stay shares.
void shiftRecall(Evaluation& evaluation, double by) {
    const double from = evaluation.scores.recall;
    const double to = std::clamp(from + by, 0.0, 1.0);
    for (QuestionScore& score : evaluation.questions)
        if (score.asked && to != from)
            score.recall = to < from ? score.recall * to / from : 1 - (1 - score.recall) * (1 - to) / (1 - from);
    evaluation.scores.recall = to;
}

/// A document whose own settings contradict a cell, as a size above the cell's parent size does, stays as it is cut
/// now.
std::function<Recipe(Recipe)> orAsItIs(const std::function<Recipe(Recipe)>& withOwnSettings, const Recipe& recipe) {
    return [withOwnSettings, &recipe](Recipe cell) {
        try {
            return withOwnSettings(std::move(cell));
        } catch (const Error&) {
            return withOwnSettings(recipe);
        }
    };
}

class SweepRun {
public:
    SweepRun(SweepPlan plan, const Work& work, const std::function<void(const Sweep&)>& advanced)
        : plan_(std::move(plan)), work_(withTimeLeft(work)), advanced_(advanced), scorer_(plan_.scorer.branch()),
          cells_(plan_.grid.cells(plan_.recipe.chunk)) {
        // Of a parent that is larger than the budget, only the start would ever be retrieved.
        std::erase_if(cells_, [budget = static_cast<double>(plan_.retrieval.budget)](const ChunkOptions& cell) {
            return budget > 0 && static_cast<double>(cell.parentSize) * tokensPer(cell.unit) > budget;
        });
        for (Tunable& document : plan_.documents)
            if (document.withOwnSettings)
                document.withOwnSettings = orAsItIs(document.withOwnSettings, plan_.recipe);
    }

    Sweep run() {
        const bool usesModels = plan_.retrieval.embeds() || plan_.retrieval.reranker;
        const bool estimates = usesModels && !plan_.allExact;
        const Accuracy accuracy = estimates ? Accuracy::Estimated : Accuracy::Exact;
        const double whole = embeddingAllowance + estimatingCost;
        const double first = !estimates                 ? 1 / static_cast<double>(cells_.size() + 1)
                             : plan_.retrieval.embeds() ? 1 / whole
                                                        : 0;
        const double grid = estimates ? first + estimatingCost / whole : 1;

        start(accuracy, shareOf(work_, estimates && first > 0 ? "Embedding sentences" : "Trying recipes", 0, first));
        measureGrid(accuracy, shareOf(work_, "Trying recipes", first, grid));
        if (sweep_.current.evaluation.isEstimate())
            scoreContenders(shareOf(work_, "Scoring the best recipes exactly", grid, 1));
        sweep_.partial = false;
        return std::move(sweep_);
    }

private:
    Collection chunksOf(const ChunkOptions& options, std::vector<Tunable>& documents) const {
        Recipe varied = plan_.recipe;
        varied.chunk = options;
        return runAll(documents, varied, {work_.stop});
    }

    /// Null unless an earlier run has measured it exactly.
    const Trial* earlierTrial(const ChunkOptions& options) const {
        if (!plan_.earlier || plan_.earlier->fingerprint != sweep_.fingerprint)
            return nullptr;
        const auto fits = [&](const Trial& trial) {
            return trial.options == options && !trial.evaluation.isEstimate();
        };
        const std::vector<Trial>& trials = plan_.earlier->trials;
        const auto found = std::find_if(trials.begin(), trials.end(), fits);
        return found != trials.end() ? &*found : nullptr;
    }

    Trial measure(const ChunkOptions& options, Accuracy accuracy, std::vector<Tunable>& documents, const Scorer& scorer,
                  const Work& work) const {
        if (const Trial* earlier = earlierTrial(options); earlier != nullptr && accuracy == Accuracy::Exact)
            return *earlier;
        const Collection collection = chunksOf(options, documents);
        return {options, statisticsOf(collection),
                scorer.evaluate(collection, plan_.questions, plan_.retrieval, work, accuracy)};
    }

    /// The threads copy what this has read, tokenized, indexed and embedded.
    void start(Accuracy accuracy, const Work& work) {
        const Collection collection = runAll(plan_.documents, plan_.recipe, {work.stop});
        // Its own progress would send the sweep's back to the start.
        scorer_.evidenceOf(collection, plan_.questions, {work.stop});
        sweep_ = {.grid = plan_.grid, .partial = true, .retriever = describe(plan_.retrieval)};
        sweep_.fingerprint = fingerprintOf(collection, plan_.recipe, plan_.questions, plan_.retrieval.budget);
        for (const Question& question : plan_.questions)
            sweep_.wordings.push_back(XXH32(question.question.data(), question.question.size(), 0));
        sweep_.current = {plan_.recipe.chunk, statisticsOf(collection),
                          scorer_.evaluate(collection, plan_.questions, plan_.retrieval, work, accuracy)};
        // Where the subject changes is worked out once for each text.
        for (const Strategy strategy : plan_.grid.strategies)
            if (descriptorOf(strategy).comparesMeaning)
                chunksOf({.strategy = strategy}, plan_.documents);
    }

    void measureGrid(Accuracy accuracy, const Work& work) {
        std::atomic<std::size_t> next = 0;
        std::vector<std::size_t> done;
        std::mutex mutex;
        const auto measureCells = [&] {
            std::vector<Tunable> documents = plan_.documents;
            const Scorer scorer = scorer_.branch();
            try {
                for (std::size_t cell = next++; cell < cells_.size(); cell = next++) {
                    Trial trial = measure(cells_[cell], accuracy, documents, scorer, {work.stop});
                    const std::lock_guard lock(mutex);
                    const auto place = std::upper_bound(done.begin(), done.end(), cell) - done.begin();
                    done.insert(done.begin() + place, cell);
                    sweep_.trials.insert(sweep_.trials.begin() + place, std::move(trial));
                    tell();
                    work.report({}, static_cast<double>(done.size()) / static_cast<double>(cells_.size()));
                }
            } catch (...) {
                next = cells_.size();
                throw;
            }
        };
        // A model already uses every core, and two threads would give it the same texts.
        const bool runsModels = accuracy == Accuracy::Exact && (plan_.retrieval.embeds() || plan_.retrieval.reranker);
        const unsigned threads = runsModels ? 1 : std::min(mostThreads, std::thread::hardware_concurrency());
        std::vector<std::future<void>> others;
        for (unsigned i = 1; i < threads; ++i)
            others.push_back(std::async(std::launch::async, measureCells));
        measureCells();
        for (auto& other : others)
            other.get();
    }

    /// Costs are counted as if nothing were cached, so that the same plan always gives the same sweep.
    void scoreContenders(const Work& work) {
        for (const Trial& trial : sweep_.trials)
            estimates_.push_back(trial.evaluation);
        const Statistics& text = sweep_.current.statistics;
        const auto once = static_cast<double>(text.textTokens);
        const double allowed = std::max(embeddingAllowance * once, leastAllowedTokens) - sentenceTokens();
        double spent = 0;
        for (std::size_t round = 0;; ++round) {
            const Trial* const next = round == 0 ? &sweep_.current : nextContender();
            if (next == nullptr)
                return;
            const double cost =
                plan_.retrieval.reranker ? allowed / (mostRerankedContenders + 1) : tokensEmbeddedFor(*next);
            // Whatever it costs, there must be an exact trial to recommend.
            if (round > 1 && spent + cost > allowed + 1)
                return;
            makeExact(*next,
                      shareOf(work, {}, std::min(spent / allowed, 1.0), std::min((spent + cost) / allowed, 1.0)));
            spent += cost;
        }
    }

    /// What embedding the sentences took: the text, and the special tokens and prefix that each sentence gets.
    double sentenceTokens() {
        double tokens = 0;
        for (const auto& [docId, result] : chunksOf(plan_.recipe.chunk, plan_.documents)) {
            const std::size_t extra =
                result.measured->tokens.overhead() + result.tokenizer->count(plan_.retrieval.passagePrefix);
            tokens += static_cast<double>(result.analysis->statistics.textTokens +
                                          extra * result.measured->outline.sentences().size());
        }
        return std::min(tokens, 2 * static_cast<double>(sweep_.current.statistics.textTokens));
    }

    /// The leader, until that is exact. Then the best of those whose sizes no exact trial has: it tells more than a
    /// close relative of the leader would, since estimates are off by an amount that depends on the size.
    const Trial* nextContender() const {
        const std::vector<Trial>& trials = sweep_.trials;
        const std::vector<std::size_t> order = Merits(sweep_).ranking();
        const auto isExact = [](const Trial& trial) { return !trial.evaluation.isEstimate(); };
        for (const std::size_t index : order) {
            const Trial& trial = trials[index];
            const bool hasExactRelative = std::any_of(trials.begin(), trials.end(), [&](const Trial& other) {
                return isExact(other) && other.options.size == trial.options.size &&
                       other.options.parentSize == trial.options.parentSize;
            });
            if (!isExact(trial) && (index == order.front() || !hasExactRelative))
                return &trial;
        }
        return nullptr;
    }

    void makeExact(const Trial& estimated, const Work& work) {
        const ChunkOptions options = estimated.options;
        const auto cell = std::find_if(cells_.begin(), cells_.end(), [&](const auto& each) { return each == options; });
        const bool isCurrent = &estimated == &sweep_.current;
        const double estimate = (isCurrent ? estimated.evaluation : estimates_[cell - cells_.begin()]).scores.recall;
        const Trial exact = measure(options, Accuracy::Exact, plan_.documents, scorer_, work);
        errors_.emplace_back(options.size, exact.evaluation.scores.recall - estimate);
        if (isCurrent)
            sweep_.current = exact;
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            Evaluation& evaluation = sweep_.trials[i].evaluation;
            if (cutsAlike(cells_[i], options)) {
                evaluation = exact.evaluation;
            } else if (evaluation.isEstimate()) {
                evaluation = estimates_[i];
                shiftRecall(evaluation, errorAt(cells_[i].size));
            }
        }
        tell();
    }

    /// What to add to an estimate at this size: the mean of the known errors, in which near sizes weigh most.
    double errorAt(std::size_t size) const {
        double sum = 0;
        double weights = 0;
        for (const auto& [known, error] : errors_) {
            const double doublings = std::log2(static_cast<double>(size) / static_cast<double>(known));
            const double weight = 1 / (0.25 + doublings * doublings);
            sum += weight * error;
            weights += weight;
        }
        return sum / weights;
    }

    void tell() const {
        if (advanced_)
            advanced_(sweep_);
    }

    SweepPlan plan_;
    Work work_;
    const std::function<void(const Sweep&)>& advanced_;
    Scorer scorer_;
    std::vector<ChunkOptions> cells_;
    Sweep sweep_;
    /// For each cell, its estimate before any correction.
    std::vector<Evaluation> estimates_;
    /// For each trial that was made exact, its size and how far its recall is above its estimate.
    std::vector<std::pair<std::size_t, double>> errors_;
};

} // namespace

std::string fingerprintOf(const Collection& collection, const Recipe& recipe, const std::vector<Question>& questions,
                          std::size_t budget) {
    std::string all = std::to_string(budget) + " " + std::to_string(budget == 0 ? recipe.budget.topK : 0) + "\n";
    Recipe fixed{.chunk = recipe.chunk, .embedder = recipe.embedder, .retrieval = recipe.retrieval};
    fixed.embedder.price = 0;
    // Options at their defaults are left out, so that a release with a new option still restores an old sweep.
    for (const Option& option : allOptions()) {
        const bool isVaried = option.name == "strategy" || option.name == "size" || option.name == "overlap" ||
                              option.name == "parent-size";
        if (const std::string value = option.get(fixed); !isVaried && value != option.get({}))
            all.append(option.name).append("=").append(value).append("\n");
    }
    for (const auto& [docId, result] : collection)
        all += docId + "\n" + std::to_string(XXH3_64bits(result.text().data(), result.text().size())) + "\n";
    for (const Question& question : questions)
        all += questionToJson(question) + "\n";
    return sha256(all);
}

std::string describeCost(const Recipe& recipe, const Grid& grid, std::size_t tokens) {
    const std::string recipes = "up to " + counted(grid.cells(recipe.chunk).size(), "recipe");
    if (recipe.retrieval.retriever == Retriever::Lexical)
        return recipe.retrieval.reranker.empty() ? "Tries " + recipes + "."
                                                 : "Tries " + recipes + ", and reranks the hits of the best few.";
    const double most = std::max(embeddingAllowance * static_cast<double>(tokens), leastAllowedTokens);
    return "Estimates " + recipes + ", and scores the best few exactly. That embeds up to about " +
           counted(static_cast<std::size_t>(std::ceil(most / 10'000)) * 10'000, "token") + ".";
}

Sweep runSweep(SweepPlan plan, const Work& work, const std::function<void(const Sweep&)>& advanced) {
    return SweepRun(std::move(plan), work, advanced).run();
}

} // namespace chunkscope
