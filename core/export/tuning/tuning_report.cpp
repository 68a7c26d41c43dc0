#include "core/export/tuning/tuning_report.h"

#include "core/base/timestamp.h"
#include "core/base/utf8.h"
#include "core/base/version.h"
#include "core/base/wording.h"
#include "core/export/page/html.h"
#include "core/export/tuning/chart_svg.h"
#include "core/export/tuning/tuning_command.h"
#include "core/recipe/options.h"
#include "core/retrieval/scores/diagnosis.h"
#include "core/retrieval/tuning/advice.h"
#include "core/review/masked_values.h"

#include <fmt/core.h>

#include <algorithm>

namespace chunkscope {

namespace embedded {
std::string_view tuningReportPage();
}

namespace {

constexpr std::size_t mostMissesListed = 100;
constexpr std::size_t mostDocumentsListed = 200;
constexpr std::size_t quotedEvidence = 160;

std::string element(std::string_view tag, std::string_view text, std::string_view attributes = {}) {
    return fmt::format("<{}{}{}>{}</{}>", tag, attributes.empty() ? "" : " ", attributes, html::escaped(text), tag);
}

std::string remark(std::string_view text) {
    return element("p", text, R"(class="faint")") + "\n";
}

std::string headerRow(const std::vector<std::string>& titles) {
    std::string row = "<tr>";
    for (const std::string& title : titles)
        row += element("th", title);
    return row + "</tr>\n";
}

std::string labelledRow(std::string_view label, const std::vector<std::string>& cells) {
    std::string row = "<tr>" + element("th", label, R"(scope="row")");
    for (const std::string& cell : cells)
        row += element("td", cell);
    return row + "</tr>\n";
}

std::string tableOf(const std::string& rows, std::string_view classes = {}) {
    return fmt::format("<div class=\"wide\"><table class=\"{}\">\n{}</table></div>\n", classes, rows);
}

class ReportWriter {
public:
    ReportWriter(TuningReport report, const Work& work)
        : report_(std::move(report)), sweep_(report_.sweep), recipe_(report_.plan.recipe),
          recommendation_(recommend(sweep_)),
          advised_(recommendation_ ? recommendation_->advised(sweep_) : sweep_.current) {
        SweepPlan& plan = report_.plan;
        Recipe advised = recipe_;
        advised.chunk = advised_.options;
        collection_ = runAll(plan.documents, advised, work);
        const Scorer scorer = plan.scorer.branch();
        evaluation_ = scorer.evaluate(collection_, plan.questions, plan.retrieval, work);
        diagnoses_ = diagnose(scorer, collection_, plan.questions, evaluation_, work);
        for (const Member& member : collection_)
            masked_ += MaskedValues(member.result);
    }

    std::string page() const {
        const Advice advice = adviceOf(recommendation_, sweep_, recipe_);
        std::string sections = element("p", advice.reason) + "\n";
        for (const std::string& note : advice.notes)
            sections += remark(note);
        sections += choice();
        if (evaluation_.scores.asked > 0)
            sections += charts() + grid() + misses();
        sections += measured() + "<h2>To repeat it</h2>\n" + element("pre", tuningCommand(report_));
        const std::filesystem::path input =
            (std::filesystem::absolute(report_.input) / "").lexically_normal().parent_path();
        return html::filled(embedded::tuningReportPage(),
                            {{"title", html::escaped(validUtf8(input.filename().string()))},
                             {"headline", html::escaped(advice.headline)},
                             {"sections", sections},
                             {"version", version()},
                             {"date", timestamp().substr(0, std::size("2026-01-31") - 1)}});
    }

private:
    bool isOnlyAGuess() const { return recommendation_ && recommendation_->verdict == Recommendation::Verdict::Start; }
    const char* choiceLabel() const { return isOnlyAGuess() ? "Best guess" : "Recommended"; }

    std::string choice() const {
        std::vector<const Trial*> trials{&sweep_.current};
        std::vector<std::string> titles{"", "Current recipe"};
        if (&advised_ != &sweep_.current) {
            trials.push_back(&advised_);
            titles.emplace_back(choiceLabel());
        }
        std::string rows = headerRow(titles);
        const auto add = [&](std::string_view label, const auto& figure) {
            std::vector<std::string> cells;
            cells.reserve(trials.size());
            for (const Trial* trial : trials)
                cells.push_back(figure(*trial));
            rows += labelledRow(label, cells);
        };
        add("Chunks", [](const Trial& trial) { return describeInWords(trial.options); });
        if (evaluation_.scores.asked > 0)
            add("Evidence retrieved", [](const Trial& trial) {
                const Estimate recall = estimateRecall(trial.evaluation);
                return fmt::format("{:.0f}% (likely {:.0f}% to {:.0f}%)", 100 * recall.mean, 100 * recall.low,
                                   100 * recall.high);
            });
        add("Vectors to store", [](const Trial& trial) { return grouped(trial.statistics.chunks); });
        add("Tokens to embed", [](const Trial& trial) { return grouped(trial.tokensToEmbed()); });
        if (const double price = recipe_.embedder.price; price > 0)
            add("Cost of embedding",
                [&](const Trial& trial) { return fmt::format("{:.4f}", costOf(trial.tokensToEmbed(), price)); });
        if (sweep_.current.isTruncated())
            add("Tokens that the model cuts off",
                [](const Trial& trial) { return grouped(trial.statistics.truncatedTokens); });
        std::string section = "<h2>The choice and its cost</h2>\n" + tableOf(rows);
        if (recommendation_)
            section +=
                remark("Recall is the share of the questions' evidence that is retrieved " +
                       describeCutoff(evaluation_.retrieval) +
                       ". Ranges are 95% intervals. The range of the gain is cross-validated: each question is scored "
                       "with the recipe that the other questions choose. It compares the same questions on both "
                       "sides, so it can be clear where the two recalls' own ranges overlap.");
        return section;
    }

    std::string charts() const {
        const double price = recipe_.embedder.price;
        const bool anyHollow = std::any_of(sweep_.trials.begin(), sweep_.trials.end(), [](const Trial& trial) {
            return trial.isTruncated() || trial.evaluation.isEstimate();
        });
        const std::string hollow =
            anyHollow ? " Hollow points are estimates, or recipes that the model would truncate." : "";
        const Chart bySize = sizeChart(sweep_, recommendation_, price);
        if (bySize.series.empty())
            return {};
        return "<h2>Recall against chunk size</h2>\n" +
               chartFigure(bySize, choiceLabel(),
                           "The band is the 95% interval of the thick line. The advice goes by the shape of all "
                           "the lines, since a single high point is often luck." +
                               hollow) +
               "<h2>Recall against cost</h2>\n" +
               chartFigure(costChart(sweep_, recommendation_, price), choiceLabel(),
                           "Each point is a recipe. Higher and further left is better." + hollow);
    }

    std::string gridCell(std::size_t index) const {
        const Trial& trial = sweep_.trials[index];
        std::string classes = cutsAlike(trial.options, sweep_.current.options) ? "current " : "";
        if (trial.isTruncated())
            classes += "truncated";
        else if (recommendation_ && cutsAlike(trial.options, advised_.options))
            classes += "best";
        else if (recommendation_ &&
                 std::binary_search(recommendation_->tied.begin(), recommendation_->tied.end(), index))
            classes += "tied";
        return element(
            "td",
            fmt::format("{}{:.0f}%", trial.evaluation.isEstimate() ? "~" : "", 100 * trial.evaluation.scores.recall),
            "class=\"" + classes + "\"");
    }

    std::string grid() const {
        std::vector<std::string> titles{"Strategy", "Overlap"};
        for (const std::size_t size : sweep_.grid.sizes)
            titles.push_back(grouped(size));
        std::string rows = headerRow(titles);
        for (const GridRow& row : gridRows(sweep_)) {
            rows += "<tr>" + element("td", row.name) + element("td", row.overlap);
            for (const std::optional<std::size_t>& trial : row.trials)
                rows += trial ? gridCell(*trial) : "<td></td>";
            rows += "</tr>\n";
        }
        return "<details>" +
               element("summary", "The recall of all " + counted(sweep_.trials.size(), "recipe") + ", by size") +
               tableOf(rows, "grid") +
               remark(
                   "The recommended recipe is filled and the current one is framed. The questions cannot tell bold "
                   "ones from the best. A tilde marks an estimate, and the model would truncate what is struck out.") +
               "</details>\n";
    }

    std::string missRow(std::size_t index) const {
        const Question& question = report_.plan.questions[index];
        const Diagnosis& diagnosis = diagnoses_[index];
        const EvidencePlace& place = (*evaluation_.evidence)[index][diagnosis.passage.value_or(0)];
        const Member& member = collection_[place.document];
        const std::string quote = excerpt(place.span.of(member.result.text()), quotedEvidence);
        return "<tr><td dir=\"auto\">" + html::escaped(masked_.mask(question.question, recipe_.clean)) +
               (quote.empty() ? "" : element("q", quote)) + "</td>" + element("td", member.docId) +
               element("td", diagnosis.rank ? grouped(*diagnosis.rank) : "–") +
               element("td", fmt::format("{:.0f}%", 100 * evaluation_.questions[index].recall)) +
               element("td", diagnosis.summary + (question.confirmed ? "" : " (model-labelled evidence)")) + "</tr>\n";
    }

    std::string misses() const {
        std::string rows = headerRow({"Question, and its evidence", "Document", "Rank", "Found", "Why it was missed"});
        std::size_t missed = 0;
        for (std::size_t i = 0; i < diagnoses_.size(); ++i)
            if (evaluation_.questions[i].isMissed() && ++missed <= mostMissesListed)
                rows += missRow(i);
        const std::string title = "<h2>What is still missed</h2>\n";
        const std::string subject = &advised_ == &sweep_.current ? "The current recipe"
                                    : isOnlyAGuess()             ? "The best guess"
                                                                 : "The recommended recipe";
        if (missed == 0)
            return title + element("p", subject + " retrieves the evidence of every question.");
        return title +
               element("p",
                       fmt::format("{} misses all or part of the evidence of {} of the {}.{}", subject, grouped(missed),
                                   counted(evaluation_.scores.asked, "question"),
                                   missed > mostMissesListed ? fmt::format(" These are the first {}.", mostMissesListed)
                                                             : "")) +
               tableOf(rows);
    }

    std::string questionRows() const {
        const std::vector<Question>& questions = report_.plan.questions;
        std::map<Origin, std::size_t> origins;
        std::map<std::string, std::size_t> unscored;
        for (std::size_t i = 0; i < questions.size(); ++i) {
            if (evaluation_.questions[i].asked)
                ++origins[questions[i].origin];
            else
                ++unscored[diagnoses_[i].summary.empty() ? "Evidence without a question" : diagnoses_[i].summary];
        }
        std::string scored = origins.empty() ? "None." : "";
        for (const auto& [origin, count] : origins)
            scored += fmt::format("{}: {}. ", describe(origin), grouped(count));
        std::string rows = labelledRow("Questions", {scored + describeUnconfirmed(evaluation_.scores)});
        std::string others;
        for (const auto& [reason, count] : unscored)
            others += fmt::format("{}: {}. ", reason, grouped(count));
        return others.empty() ? rows : rows + labelledRow("Not in the recall", {others});
    }

    std::string modelRows() const {
        const RetrievalOptions& options = recipe_.retrieval;
        const EmbedderOptions& embedder = recipe_.embedder;
        std::string search = sweep_.retriever + ", " + describeCutoff(evaluation_.retrieval);
        if (options.stemming != "off" && options.retriever != Retriever::Dense)
            search += ", with stemming (" + options.stemming + ")";
        if (options.neighbours > 0)
            search += ", with " + counted(options.neighbours, "neighbour") + " on either side of a hit";
        std::string model =
            options.retriever == Retriever::Lexical
                ? "None: the search goes by words alone. If yours goes by meaning, tune with your model."
            : embedder.model.empty() ? options.endpointModel + " at " + options.endpoint
                                     : embedder.model;
        if (options.retriever != Retriever::Lexical && !(embedder.queryPrefix + embedder.passagePrefix).empty())
            model += ", with the prefixes “" + embedder.queryPrefix + "” and “" + embedder.passagePrefix + "”";
        return labelledRow("Search", {search}) + labelledRow("Embedding model", {model}) +
               labelledRow("Reranker", {options.reranker.empty() ? "None"
                                                                 : options.reranker + ", on the first " +
                                                                       counted(options.rerankDepth, "hit")}) +
               labelledRow(
                   "Tokenizer",
                   {embedder.tokenizer +
                    (embedder.inputLimit > 0 ? ", with a limit of " + counted(embedder.inputLimit, "token") : "")});
    }

    std::string measured() const {
        std::string documents = headerRow({"Document", "Read as", "Tokens", "Chunks"});
        for (std::size_t i = 0; i < std::min(collection_.size(), mostDocumentsListed); ++i) {
            const auto& [docId, result] = collection_[i];
            documents += "<tr>" + element("td", docId) + element("td", result.extracted->format) +
                         element("td", grouped(result.analysis->statistics.textTokens)) +
                         element("td", grouped(result.chunks().size())) + "</tr>\n";
        }
        const std::string corpus =
            counted(collection_.size(), "document") + " with " + counted(advised_.statistics.textTokens, "token");
        return "<h2>What was measured</h2>\n" +
               tableOf(labelledRow("Corpus", {corpus}) + labelledRow("Cleaning", {recipe_.clean.rules.toString()}) +
                       questionRows() + modelRows()) +
               "<details>" +
               element("summary", collection_.size() > mostDocumentsListed
                                      ? fmt::format("The first {} documents", mostDocumentsListed)
                                      : "The documents") +
               tableOf(documents, "grid") + "</details>\n";
    }

    TuningReport report_;
    const Sweep& sweep_;
    const Recipe& recipe_;
    std::optional<Recommendation> recommendation_;
    const Trial& advised_;
    /// These are of the advised recipe.
    Collection collection_;
    Evaluation evaluation_;
    std::vector<Diagnosis> diagnoses_;
    MaskedValues masked_;
};

} // namespace

std::string tuningReportHtml(TuningReport report, const Work& work) {
    return ReportWriter(std::move(report), work).page();
}

} // namespace chunkscope
