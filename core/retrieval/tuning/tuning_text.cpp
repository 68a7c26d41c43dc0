#include "core/base/wording.h"
#include "core/recipe/options.h"
#include "core/retrieval/tuning/tuning_report.h"

#include <fmt/core.h>

#include <algorithm>

namespace chunkscope {

namespace {

/// A row for each strategy and overlap, and a column for each size.
std::string table(const std::string& title, const Sweep& sweep, const Grid& grid,
                  const std::function<std::string(std::size_t trial)>& cell) {
    std::string text = fmt::format("{}\n{:<11}{:>8}", title, "strategy", "overlap");
    for (const std::size_t size : grid.sizes)
        text += fmt::format("{:>10} ", size);
    for (const Strategy strategy : grid.strategies)
        for (const Amount overlap : grid.overlaps) {
            text.erase(text.find_last_not_of(' ') + 1);
            text += fmt::format("\n{:<11}{:>8}", describe(strategy).name, describe(overlap));
            for (const std::size_t size : grid.sizes) {
                const auto trial = std::find_if(sweep.trials.begin(), sweep.trials.end(), [&](const Trial& each) {
                    return each.options.strategy == strategy && each.options.size == size &&
                           each.options.overlap == overlap;
                });
                text += fmt::format("{:>11}", trial == sweep.trials.end() ? "- " : cell(trial - sweep.trials.begin()));
            }
        }
    return text.erase(text.find_last_not_of(' ') + 1) + "\n\n";
}

} // namespace

std::string evaluationText(const Standing& side, const Standing* other) {
    std::string text;
    if (other != nullptr) {
        text = fmt::format("{:<12}{:>12}{:>12}{:>12}\n", "", "A", "B", "B - A");
        for (const Difference& row : differences(*other, side))
            text += fmt::format("{:<12}{:>12}{:>12}{:>12}\n", row.label, row.a, row.b,
                                row.change.empty() ? "0" : row.change);
        const std::string outcome = verdict(*other, side);
        return outcome.empty() ? text : text + "\n" + outcome + "\n";
    }
    const Scores& scores = side.evaluation.scores;
    const Retrieval& retrieval = side.evaluation.retrieval;
    const auto row = [&](const char* name, double share) {
        text += fmt::format("  {:<16}{:>7}\n", name, percent(share));
    };
    text = fmt::format("{} with {}, in {}\n", counted(side.statistics.chunks, "chunk"),
                       counted(side.statistics.chunkTokens, "token"), counted(side.statistics.documents, "document"));
    if (scores.asked > 0) {
        text += fmt::format("{}, {} retrieval, {}\n", counted(scores.asked, "question"),
                            describe(retrieval.effective()), describeCutoff(retrieval));
        row("recall", scores.recall);
        row("precision", scores.precision);
        row("iou", scores.iou);
    }
    if (scores.passages > 0) {
        text += counted(scores.passages, "passage") + ", whatever the retriever\n";
        row("precision_omega", scores.precisionOmega);
        row("intact", scores.intact);
    }
    return text;
}

std::string queryText(const Collection& collection, const std::string& query, const std::vector<Hit>& hits) {
    constexpr std::size_t quoted = 100;
    std::string text = hits.empty() ? "No chunk has a word of the query.\n" : "";
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const auto& [docId, result] = collection[hits[i].document];
        text += fmt::format("{}. {} #{}, score {:.3f}\n   {}\n", i + 1, excerpt(docId, quoted), hits[i].chunk,
                            hits[i].score, excerpt(result.chunks()[hits[i].chunk].span.of(result.text()), quoted));
    }
    return printable(text) + summarize(promptFor(collection, query, hits)) + "\n";
}

std::string sweepText(const Sweep& sweep, const Grid& grid, const std::optional<Recommendation>& recommendation,
                      double price) {
    const Evaluation& current = sweep.current.evaluation;
    const auto mark = [&](std::size_t trial) {
        if (!recommendation)
            return " ";
        const auto& tied = recommendation->tied;
        return trial == recommendation->chosen ? "*" : std::binary_search(tied.begin(), tied.end(), trial) ? "=" : " ";
    };
    const auto scores = [&](std::size_t i) { return sweep.trials[i].evaluation.scores; };
    const auto statistics = [&](std::size_t i) -> const Statistics& { return sweep.trials[i].statistics; };
    std::string text;
    if (current.scores.asked > 0) {
        text = table(fmt::format("Recall {}, {}, on {}, by size", describeCutoff(current.retrieval),
                                 describe(current.retrieval.effective()), counted(current.scores.asked, "question")),
                     sweep, grid, [&](std::size_t i) { return percent(scores(i).recall) + mark(i); });
    } else {
        if (current.scores.passages > 0)
            text = table("Passages that lie whole in one chunk, by size", sweep, grid,
                         [&](std::size_t i) { return percent(scores(i).intact) + " "; });
        text += table("Findings, by size", sweep, grid,
                      [&](std::size_t i) { return grouped(findingCount(statistics(i))) + " "; });
        text += table(price > 0 ? "Cost of embedding, by size" : "Tokens to embed, by size", sweep, grid,
                      [&](std::size_t i) {
                          const std::size_t tokens = statistics(i).chunkTokens;
                          return price > 0 ? fmt::format("{:.4f} ", costOf(tokens, price)) : grouped(tokens) + " ";
                      });
    }
    if (!recommendation)
        return text + "A recommendation needs at least two questions.\n";
    return text + "* recommended   = tied for the lead\n" + joined(explain(*recommendation, sweep), "\n") + "\n";
}

} // namespace chunkscope
