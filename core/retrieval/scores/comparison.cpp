#include "core/retrieval/scores/comparison.h"

#include "core/analyze/similarity.h"
#include "core/base/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace chunkscope {

namespace {

/// Separates a question whose answer came or went from one whose evidence only lost a few words at a chunk's end.
constexpr double noticeableChange = 0.2;

Difference counts(std::string label, std::string help, std::size_t a, std::size_t b) {
    return {std::move(label), std::move(help), grouped(a), grouped(b),
            a == b ? "" : (b > a ? "+" : "-") + grouped(std::max(a, b) - std::min(a, b))};
}

Difference shares(std::string label, std::string help, double a, double b) {
    return {std::move(label), std::move(help), percent(a), percent(b),
            std::abs(b - a) < 0.0005 ? "" : fmt::format("{:+.1f}", 100 * (b - a))};
}

Difference cosines(std::string label, std::string help, double a, double b) {
    return {std::move(label), std::move(help), fmt::format("{:.3f}", a), fmt::format("{:.3f}", b),
            std::abs(b - a) < 0.0005 ? "" : fmt::format("{:+.3f}", b - a)};
}

/// Only the kinds that can be judged on both sides.
Difference findings(const Standing& a, const Standing& b) {
    const bool isForeign = a.foreign || b.foreign;
    std::set<Finding> skipped;
    std::string help = "Each finding of each chunk.";
    if (isForeign) {
        skipped = {Finding::OverSize, Finding::Tiny, Finding::OverlapMissing, Finding::OverlapExceeded,
                   Finding::Untrimmed};
        help = "Findings, apart from those of size and overlap, which the other tool does not state.";
    }
    std::size_t inA = 0;
    std::size_t inB = 0;
    for (const FindingInfo& info : allFindings()) {
        const std::size_t x = a.statistics.count(info.finding);
        const std::size_t y = b.statistics.count(info.finding);
        if (x + y == 0 || skipped.contains(info.finding))
            continue;
        help += fmt::format("\n{}: {} and {}", info.label, x, y);
        inA += x;
        inB += y;
    }
    return counts(isForeign ? "Cut findings" : "Findings", help, inA, inB);
}

} // namespace

void measure(Standing& side, const Collection& collection, const std::vector<Question>& questions,
             const Retrieval& retrieval, const Scorer& scorer, const Work& work) {
    side.statistics = statisticsOf(collection);
    side.evaluation = scorer.evaluate(collection, questions, retrieval, work);
}

void addSimilarities(Standing& side, const Collection& collection, const Embedder& embedder, const Work& work) {
    Similarities all;
    for (const auto& [docId, result] : collection) {
        const EmbeddedParts parts =
            embedParts(result.text(), result.measured->outline.sentences(), result.measured->tokens,
                       result.recipe.embedder.inputLimit, result.recipe.embedder.passagePrefix, embedder, work);
        const Similarities own = similaritiesOf(parts, result.chunks(), work);
        all.toDocument.insert(all.toDocument.end(), own.toDocument.begin(), own.toDocument.end());
        all.toNext.insert(all.toNext.end(), own.toNext.begin(), own.toNext.end());
    }
    side.toNeighbours = all.meanToNeighbours();
    side.toDocument = all.meanToDocument();
}

void addLosses(Standing& side, const Collection& collection, const Alignment& alignment) {
    side.foreign = true;
    side.strays = alignment.strays.size();
    for (std::size_t i = 0; i < collection.size(); ++i)
        for (const Span span : alignment.documents[i].lost)
            side.lost += collection[i].result.measured->chars.length(span);
}

std::vector<Difference> differences(const Standing& a, const Standing& b) {
    const Statistics& x = a.statistics;
    const Statistics& y = b.statistics;
    std::vector<Difference> rows{
        counts("Chunks", "How many chunks there are.", x.chunks, y.chunks),
        counts("Tokens", "What is embedded, with context and overlap.", x.chunkTokens, y.chunkTokens), findings(a, b)};
    if (a.lost + b.lost + a.strays + b.strays > 0) {
        rows.push_back(counts("Lost", "The characters of the document that are in no chunk.", a.lost, b.lost));
        rows.push_back(counts("Strays", "The chunks that are not in the document.", a.strays, b.strays));
    }
    const Scores& p = a.evaluation.scores;
    const Scores& q = b.evaluation.scores;
    if (p.asked > 0 && q.asked > 0) {
        rows.push_back(shares("Recall", "The share of the evidence that is retrieved.", p.recall, q.recall));
        rows.push_back(
            shares("Precision", "The share of what is retrieved that is evidence.", p.precision, q.precision));
        rows.push_back(
            shares("IoU", "The evidence retrieved, over the evidence and all that is retrieved.", p.iou, q.iou));
    }
    if (p.passages > 0 && q.passages > 0)
        rows.push_back(shares("Whole", "The share of passages that lie whole in one chunk.", p.intact, q.intact));
    if (a.toNeighbours && b.toNeighbours)
        rows.push_back(
            cosines("Neighbours", "The mean similarity of a chunk to the next.", *a.toNeighbours, *b.toNeighbours));
    if (a.toDocument && b.toDocument)
        rows.push_back(
            cosines("Document", "The mean similarity of a chunk to its whole document.", *a.toDocument, *b.toDocument));
    return rows;
}

std::string verdict(const Standing& a, const Standing& b, char letter) {
    if (a.evaluation.scores.asked == 0 || b.evaluation.scores.asked == 0)
        return {};
    const Estimate lead = recallLead(b.evaluation, a.evaluation);
    const Retrieval& retrieval = b.evaluation.retrieval;
    const std::string unconfirmed = describeUnconfirmed(b.evaluation.scores);
    return fmt::format("{} in {} recall {}: {} has {} on {}.{}",
                       isTie(lead)     ? "A tie"
                       : lead.mean > 0 ? fmt::format("{} is ahead", letter)
                                       : "A is ahead",
                       describe(retrieval), describeCutoff(retrieval), letter, describeLead(lead),
                       counted(b.evaluation.scores.asked, "question"), unconfirmed.empty() ? "" : " " + unconfirmed);
}

WonAndLost wonAndLost(const Evaluation& a, const Evaluation& b) {
    WonAndLost lists;
    for (std::size_t i = 0; i < std::min(a.questions.size(), b.questions.size()); ++i) {
        const QuestionScore& before = a.questions[i];
        const QuestionScore& after = b.questions[i];
        if (before.asked && after.asked && std::abs(after.recall - before.recall) >= noticeableChange)
            (after.recall > before.recall ? lists.won : lists.lost).push_back({i, before.recall, after.recall});
    }
    for (auto* list : {&lists.won, &lists.lost})
        std::stable_sort(list->begin(), list->end(), [](const WonAndLost::Change& x, const WonAndLost::Change& y) {
            return std::abs(x.after - x.before) > std::abs(y.after - y.before);
        });
    return lists;
}

} // namespace chunkscope
