#include "core/lessons/figures.h"

#include "core/base/wording.h"
#include "core/export/records.h"
#include "core/measure/estimates.h"
#include "core/models/models.h"
#include "core/text/pattern.h"

#include <utility>
#include <variant>

namespace chunkscope {

namespace {

/// Enough of a hash to see that it changes.
constexpr std::size_t hashDigits = 10;

/// Works out only what a text asks for, and that once.
class Facts {
public:
    Facts(FigureSource& source, const Work& work) : source_(source), work_(work) {}

    const Result& result() const { return source_.result; }
    const Statistics& totals() const { return result().analysis->statistics; }
    const CleaningFigures& cleaning() { return *source_.pipeline.cleaningFigures(result().recipe, work_); }

    std::size_t inPassage(Unit unit) const {
        return result().measured->ruler(unit).length(passageOf(result(), source_.passage));
    }

    /// Whether `record` was called since this was last asked.
    bool usedRecord() { return std::exchange(usedRecord_, false); }

    const Record& record() {
        usedRecord_ = true;
        if (!record_)
            record_ = Records(result(), {}, work_).at(source_.selected);
        return *record_;
    }

    const Scores& scores() {
        if (!scores_)
            scores_ = source_.scorer.evaluate(collection(), source_.questions, retrieval(source_.budget), work_).scores;
        return *scores_;
    }

    const std::vector<Hit>& hits() {
        if (!hits_)
            hits_ = source_.query.empty() ? std::vector<Hit>()
                                          : source_.scorer.search(collection(), source_.query, retrieval(0), work_);
        return *hits_;
    }

    /// Of the first hit that returns all of the step's words.
    std::optional<std::size_t> rankOfPassage() {
        for (const Hit& hit : hits())
            for (const Span returned : hit.returned)
                if (returned.of(result().text()).find(source_.passage) != std::string_view::npos)
                    return hit.rank;
        return std::nullopt;
    }

    std::size_t hitTokens() {
        std::size_t tokens = 0;
        for (const Hit& hit : hits())
            tokens += hit.tokens;
        return tokens;
    }

private:
    Collection collection() const { return {{result().source->name, result()}}; }

    Retrieval retrieval(std::size_t budget) const {
        const auto models = result().models ? result().models : std::make_shared<const Models>();
        return retrievalOf(result().recipe, *models, budget, work_);
    }

    FigureSource& source_;
    const Work& work_;
    std::optional<Record> record_;
    bool usedRecord_ = false;
    std::optional<Scores> scores_;
    std::optional<std::vector<Hit>> hits_;
};

constexpr const char* noValue = "…";

std::string orNone(const std::string& text) {
    return text.empty() ? "none" : text;
}

std::string numberOrNone(std::optional<std::size_t> number) {
    return orNone(number ? grouped(*number) : "");
}

using Value = std::variant<std::size_t, std::string>;
using Figure = std::function<Value(Facts&)>;

std::map<std::string, Figure> makeFigures() {
    std::map<std::string, Figure> figures{
        {"size", [](Facts& f) { return f.result().recipe.chunk.size; }},
        {"overlap", [](Facts& f) { return f.result().recipe.chunk.overlap.of(f.result().recipe.chunk.size); }},
        {"overlap-chunks", [](Facts& f) { return f.result().inspection->overlapChunks; }},
        {"smallest", [](Facts& f) { return f.totals().minSize(); }},
        {"largest", [](Facts& f) { return f.totals().maxSize(); }},
        {"tokens-before-cleaning", [](Facts& f) { return f.cleaning().tokensBefore; }},
        {"edits", [](Facts& f) { return f.result().cleaned->edits.size(); }},
        {"budget", [](Facts& f) { return summarize(f.result().budget); }},
        {"passage-tokens", [](Facts& f) { return f.inPassage(Unit::Tokens); }},
        {"passage-words", [](Facts& f) { return f.inPassage(Unit::Words); }},
        {"passage-chars", [](Facts& f) { return f.inPassage(Unit::Chars); }},
        {"passage-by-words", [](Facts& f) { return estimateByWords(f.inPassage(Unit::Words)); }},
        {"passage-by-chars", [](Facts& f) { return estimateByChars(f.inPassage(Unit::Chars)); }},
        {"parent-size", [](Facts& f) { return f.result().recipe.chunk.parentSize; }},
        {"dropped", [](Facts& f) { return f.result().inspection->dropped; }},
        {"pages", [](Facts& f) { return f.result().document().pageStarts.size(); }},
        {"doc-title", [](Facts& f) { return orNone(f.record().docTitle); }},
        {"section", [](Facts& f) { return orNone(joined(f.record().section, " > ")); }},
        {"page", [](Facts& f) { return numberOrNone(f.record().page); }},
        {"source", [](Facts& f) { return f.record().source; }},
        {"language", [](Facts& f) { return f.record().language; }},
        {"content-type", [](Facts& f) { return f.record().contentType; }},
        {"hits", [](Facts& f) { return f.hits().size(); }},
        {"hit-tokens", [](Facts& f) { return f.hitTokens(); }},
        {"rank", [](Facts& f) { return numberOrNone(f.rankOfPassage()); }},
        {"passages", [](Facts& f) { return f.scores().passages; }},
        {"intact", [](Facts& f) { return percent(f.scores().intact); }},
        {"recall", [](Facts& f) { return percent(f.scores().recall); }},
        {"precision", [](Facts& f) { return percent(f.scores().precision); }}};
    for (const auto& [name, field] : {std::pair{"chunks", &Statistics::chunks},
                                      {"parents", &Statistics::parents},
                                      {"tokens", &Statistics::textTokens},
                                      {"words", &Statistics::textWords},
                                      {"chunk-tokens", &Statistics::chunkTokens},
                                      {"overlap-tokens", &Statistics::overlapTokens},
                                      {"truncated-tokens", &Statistics::truncatedTokens}})
        figures[name] = [field = field](Facts& f) { return f.totals().*field; };
    for (const auto& [name, field] : {std::pair{"window", &Budget::window},
                                      {"system-tokens", &Budget::system},
                                      {"output-tokens", &Budget::output},
                                      {"available", &Budget::available},
                                      {"top-k", &Budget::topK}})
        figures[name] = [field = field](Facts& f) { return f.result().budget.*field; };
    for (const auto& [name, field] : {std::pair{"index", &Record::index},
                                      {"char-start", &Record::charStart},
                                      {"char-end", &Record::charEnd},
                                      {"source-start", &Record::sourceStart},
                                      {"source-end", &Record::sourceEnd}})
        figures[name] = [field = field](Facts& f) { return f.record().*field; };
    for (const auto& [name, field] : {std::pair{"id", &Record::id},
                                      {"content-sha256", &Record::contentSha256},
                                      {"raw-sha256", &Record::rawSha256},
                                      {"text-sha256", &Record::textSha256}})
        figures[name] = [field = field](Facts& f) { return (f.record().*field).substr(0, hashDigits); };
    for (const FindingInfo& info : allFindings())
        figures[std::string(info.name)] = [finding = info.finding](Facts& f) { return f.totals().count(finding); };
    return figures;
}

const Figure& figureNamed(std::string_view name) {
    static const std::map<std::string, Figure> figures = makeFigures();
    const auto found = figures.find(std::string(name));
    if (found == figures.end())
        throw Error(ErrorCode::Damaged, "There is no figure {" + std::string(name) + "}.",
                    "The manual's page on lessons lists the figures.");
    return found->second;
}

std::string shown(const Figure& figure, std::string_view noun, Facts& facts) try {
    const Value value = figure(facts);
    if (const auto* count = std::get_if<std::size_t>(&value))
        return noun.empty() ? grouped(*count) : counted(*count, noun);
    return std::get<std::string>(value);
} catch (const Error&) {
    // The recipe's search cannot be had. The other figures still hold.
    return noValue;
}

} // namespace

Span passageOf(const Result& result, std::string_view words) {
    const Outline& outline = result.measured->outline;
    const std::size_t at = result.text().find(words);
    const std::size_t sentence = outline.sentenceAt(at == std::string::npos ? 0 : at);
    return outline.spanOf(outline.blockAround(std::min(sentence, outline.sentences().size() - 1)));
}

std::size_t chunkOf(const Result& result, std::string_view words) {
    const std::size_t at = result.text().find(words);
    const auto chunk = std::ranges::find_if(result.chunks(), [at](const Chunk& each) { return each.span.end > at; });
    return chunk == result.chunks().end() ? 0 : static_cast<std::size_t>(chunk - result.chunks().begin());
}

std::vector<Hit> hitsOf(FigureSource& source, const Work& work) {
    return Facts(source, work).hits();
}

void checkFigures(std::string_view text) {
    withFigures(text, nullptr);
}

std::vector<TextRun> withFigures(std::string_view text, FigureSource* source, const Work& work) {
    static const Pattern braces(R"(\{([a-z][a-z0-9-]*)(?::([a-z ]+))?\})");
    std::optional<Facts> facts;
    if (source != nullptr && !source->result.chunks().empty())
        facts.emplace(*source, work);
    std::vector<TextRun> runs;
    std::size_t done = 0;
    for (Matches match(braces, text, work); match.next(); done = match.span().end) {
        const Figure& figure = figureNamed(match.span(1).of(text));
        runs.push_back({std::string(text.substr(done, match.span().start - done))});
        runs.push_back(
            {facts ? shown(figure, match.span(2).of(text), *facts) : noValue, true, facts && facts->usedRecord()});
    }
    runs.push_back({std::string(text.substr(done))});
    return runs;
}

} // namespace chunkscope
