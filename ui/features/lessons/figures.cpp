#include "ui/features/lessons/figures.h"

#include "core/base/wording.h"
#include "core/export/records.h"
#include "core/measure/estimates.h"
#include "core/retrieval/tuning/recommendation.h"
#include "ui/session/base/qt_text.h"

#include <QRegularExpression>

#include <variant>

namespace chunkscope::ui {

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

    const Record& record() {
        if (!record_)
            record_ = Records(result(), {}, work_).at(source_.selected);
        return *record_;
    }

    const Scores& scores() {
        if (!scores_)
            scores_ = Scorer()
                          .evaluate({{result().source->name, result()}}, source_.questions,
                                    {.topK = result().recipe.budget.topK, .budget = source_.budget}, work_)
                          .scores;
        return *scores_;
    }

private:
    FigureSource& source_;
    const Work& work_;
    std::optional<Record> record_;
    std::optional<Scores> scores_;
};

using Value = std::variant<std::size_t, std::string>;
using Figure = std::function<Value(Facts&)>;

std::map<QString, Figure> makeFigures() {
    std::map<QString, Figure> figures{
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
        {"passages", [](Facts& f) { return f.scores().passages; }},
        {"intact", [](Facts& f) { return percent(f.scores().intact); }},
        {"recall", [](Facts& f) { return percent(f.scores().recall); }},
        {"precision", [](Facts& f) { return percent(f.scores().precision); }}};
    for (const auto& [name, field] : {std::pair{"chunks", &Statistics::chunks},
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
        figures[qs(info.name)] = [finding = info.finding](Facts& f) { return f.totals().count(finding); };
    return figures;
}

const Figure& figureNamed(const QString& name) {
    static const std::map<QString, Figure> figures = makeFigures();
    if (!figures.contains(name))
        throw makeError(ErrorCode::Damaged, Tr::tr("There is no figure {%1}.").arg(name),
                        Tr::tr("The manual's page on lessons lists the figures."));
    return figures.at(name);
}

QRegularExpressionMatchIterator figuresIn(const QString& text) {
    return QRegularExpression(R"(\{([a-z][a-z0-9-]*)(?::([a-z ]+))?\})").globalMatch(text);
}

} // namespace

Span passageOf(const Result& result, std::string_view words) {
    const Outline& outline = result.measured->outline;
    const std::size_t at = result.text().find(words);
    const std::size_t sentence = outline.sentenceAt(at == std::string::npos ? 0 : at);
    return outline.spanOf(outline.blockAround(std::min(sentence, outline.sentences().size() - 1)));
}

void checkFigures(const QString& text) {
    for (const QRegularExpressionMatch& match : figuresIn(text))
        figureNamed(match.captured(1));
}

QString withFigures(const QString& text, FigureSource* source, const Work& work) {
    std::optional<Facts> facts;
    if (source != nullptr && !source->result.chunks().empty())
        facts.emplace(*source, work);
    QString rich;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : figuresIn(text)) {
        const Value value = facts ? figureNamed(match.captured(1))(*facts) : Value("…");
        const auto* count = std::get_if<std::size_t>(&value);
        const QString shown = count == nullptr             ? qs(std::get<std::string>(value))
                              : match.captured(2).isNull() ? number(*count)
                                                           : qs(counted(*count, match.captured(2).toStdString()));
        rich += text.mid(done, match.capturedStart() - done).toHtmlEscaped() + "<b>" + shown.toHtmlEscaped() + "</b>";
        done = match.capturedEnd();
    }
    return rich.append(text.mid(done).toHtmlEscaped()).replace('\n', "<br>");
}

} // namespace chunkscope::ui
