#include "core/base/wording.h"
#include "core/retrieval/output/tuning_output.h"
#include "core/retrieval/tuning/charts.h"

#include <fmt/core.h>

#include <algorithm>

namespace chunkscope {

namespace {

/// A longer list would push the figures off the screen.
constexpr std::size_t mostQuestionsListed = 10;
constexpr std::size_t quotedQuestion = 70;

/// A row for each strategy and overlap, and a column for each size.
std::string table(const std::string& title, const Sweep& sweep,
                  const std::function<std::string(std::size_t trial)>& cell) {
    std::string text = fmt::format("{}\n{:<11}{:>8}", title, "strategy", "overlap");
    for (const std::size_t size : sweep.grid.sizes)
        text += fmt::format("{:>10} ", size);
    for (const GridRow& row : gridRows(sweep)) {
        text.erase(text.find_last_not_of(' ') + 1);
        text += fmt::format("\n{:<11}{:>8}", row.name, row.overlap);
        for (const std::optional<std::size_t>& trial : row.trials)
            text += fmt::format("{:>11}", trial ? cell(*trial) : "- ");
    }
    return text.erase(text.find_last_not_of(' ') + 1) + "\n\n";
}

std::string listOfChanges(const char* title, const std::vector<WonAndLost::Change>& changes,
                          const std::vector<Question>& questions) {
    std::string text = changes.empty() ? "" : fmt::format("{} {}\n", title, counted(changes.size(), "question"));
    for (std::size_t i = 0; i < std::min(changes.size(), mostQuestionsListed); ++i)
        text += fmt::format("  {:>6} to {:>6}  {}\n", percent(changes[i].before), percent(changes[i].after),
                            excerpt(questions[changes[i].question].question, quotedQuestion));
    return changes.size() > mostQuestionsListed
               ? text + "  and " + grouped(changes.size() - mostQuestionsListed) + " more\n"
               : text;
}

/// How many questions were missed for each reason, the most frequent first.
std::string listOfMisses(const Evaluation& evaluation, const std::vector<Diagnosis>& diagnoses) {
    std::vector<std::pair<std::string, std::size_t>> counts;
    std::size_t missed = 0;
    for (std::size_t i = 0; i < diagnoses.size(); ++i) {
        if (!evaluation.questions[i].isMissed())
            continue;
        const auto same = std::find_if(counts.begin(), counts.end(),
                                       [&](const auto& each) { return each.first == diagnoses[i].summary; });
        ++(same == counts.end() ? counts.emplace_back(diagnoses[i].summary, 0) : *same).second;
        ++missed;
    }
    std::stable_sort(counts.begin(), counts.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
    std::string text = missed == 0 ? "" : counted(missed, "question") + " missed, wholly or in part\n";
    for (const auto& [summary, count] : counts)
        text += fmt::format("  {:>5}  {}\n", grouped(count), summary);
    return text;
}

std::string legendOf(const Sweep& sweep, bool recommends) {
    const auto any = [&](const auto& holds) { return std::any_of(sweep.trials.begin(), sweep.trials.end(), holds); };
    std::vector<std::string> marks;
    if (recommends)
        marks.emplace_back("* best guess   = ties with it");
    if (any([](const Trial& trial) { return trial.evaluation.isEstimate(); }))
        marks.emplace_back("~ estimated");
    if (any(std::mem_fn(&Trial::isTruncated)))
        marks.emplace_back("! the model would truncate it");
    return marks.empty() ? "" : joined(marks, "   ") + "\n";
}

} // namespace

std::string evaluationText(const Standing& side, const Standing* other, const std::vector<Question>& questions,
                           const std::vector<Diagnosis>& diagnoses) {
    std::string text;
    if (other != nullptr) {
        text = fmt::format("{:<12}{:>12}{:>12}{:>12}\n", "", "A", "B", "B - A");
        for (const Difference& row : differences(*other, side))
            text += fmt::format("{:<12}{:>12}{:>12}{:>12}\n", row.label, row.a, row.b,
                                row.change.empty() ? "0" : row.change);
        if (const std::string outcome = verdict(*other, side); !outcome.empty())
            text += "\n" + outcome + "\n";
        const WonAndLost changes = wonAndLost(other->evaluation, side.evaluation);
        return printable(text + listOfChanges("B wins", changes.won, questions) +
                         listOfChanges("B loses", changes.lost, questions));
    }
    const Scores& scores = side.evaluation.scores;
    const Retrieval& retrieval = side.evaluation.retrieval;
    const auto row = [&](const char* name, double share) {
        text += fmt::format("  {:<16}{:>7}\n", name, percent(share));
    };
    text = fmt::format("{} with {}, in {}\n", counted(side.statistics.chunks, "chunk"),
                       counted(side.statistics.chunkTokens, "token"), counted(side.statistics.documents, "document"));
    if (scores.asked > 0) {
        text += fmt::format("{}, {} retrieval, {}\n", counted(scores.asked, "question"), describe(retrieval),
                            describeCutoff(retrieval));
        row("recall", scores.recall);
        row("precision", scores.precision);
        row("iou", scores.iou);
    }
    if (scores.passages > 0) {
        text += counted(scores.passages, "passage") + ", whatever the retriever\n";
        row("precision_omega", scores.precisionOmega);
        row("intact", scores.intact);
    }
    text += listOfMisses(side.evaluation, diagnoses);
    const std::string unconfirmed = describeUnconfirmed(scores);
    return unconfirmed.empty() ? text : text + unconfirmed + "\n";
}

std::string queryText(const Collection& collection, const std::string& query, const std::vector<Hit>& hits) {
    constexpr std::size_t quoted = 100;
    std::string text = hits.empty() ? "No chunk has a word of the query.\n" : "";
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const auto& [docId, result] = collection[hits[i].document];
        text += fmt::format("{}. {} #{}, score {:.3f}\n   {}\n", hits[i].rank, excerpt(docId, quoted), hits[i].chunk,
                            hits[i].score, excerpt(result.chunks()[hits[i].chunk].span.of(result.text()), quoted));
    }
    return printable(text) + summarize(promptFor(collection, query, hits)) + "\n";
}

std::string sweepText(const Sweep& sweep, const std::optional<Recommendation>& recommendation, const Recipe& recipe) {
    const double price = recipe.embedder.price;
    const Evaluation& current = sweep.current.evaluation;
    const auto mark = [&](std::size_t trial) {
        if (sweep.trials[trial].isTruncated())
            return "!";
        if (!recommendation)
            return " ";
        const auto& tied = recommendation->tied;
        return trial == recommendation->chosen ? "*" : std::binary_search(tied.begin(), tied.end(), trial) ? "=" : " ";
    };
    const auto scores = [&](std::size_t i) { return sweep.trials[i].evaluation.scores; };
    const auto statistics = [&](std::size_t i) -> const Statistics& { return sweep.trials[i].statistics; };
    std::string text;
    if (current.scores.asked > 0) {
        text =
            table(fmt::format("Recall {}, {}, on {}, by size", describeCutoff(current.retrieval), sweep.retriever,
                              counted(current.scores.asked, "question")),
                  sweep, [&](std::size_t i) {
                      return (sweep.trials[i].evaluation.isEstimate() ? "~" : "") + percent(scores(i).recall) + mark(i);
                  });
    } else {
        if (current.scores.passages > 0)
            text = table("Passages that lie whole in one chunk, by size", sweep,
                         [&](std::size_t i) { return percent(scores(i).intact) + " "; });
        text += table("Findings, by size", sweep,
                      [&](std::size_t i) { return grouped(statistics(i).findingCount()) + " "; });
        text += table(price > 0 ? "Cost of embedding, by size" : "Tokens to embed, by size", sweep, [&](std::size_t i) {
            const std::size_t tokens = sweep.trials[i].tokensToEmbed();
            return price > 0 ? fmt::format("{:.4f} ", costOf(tokens, price)) : grouped(tokens) + " ";
        });
    }
    const Advice advice = adviceOf(recommendation, sweep, recipe);
    text += current.scores.asked > 0 ? legendOf(sweep, recommendation.has_value()) : "";
    text += advice.headline + ".\n" + advice.reason + "\n";
    for (const std::string& note : advice.notes)
        text += note + "\n";
    return text;
}

} // namespace chunkscope
