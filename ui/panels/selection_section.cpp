#include "ui/panels/selection_section.h"

#include "core/measure/estimates.h"
#include "core/models/endpoint/prompt_count.h"
#include "core/text/document.h"
#include "ui/panels/banner.h"
#include "ui/panels/controls.h"
#include "ui/panels/endpoint_section.h"
#include "ui/panels/section.h"
#include "ui/state/preferences.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/text_view.h"
#include "ui/window/workbench.h"

#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

constexpr const char* modelPreference = "measured-model";

/// "130 (+4.0%)"
QString withError(std::size_t guess, std::size_t truth) {
    if (guess == truth || truth == 0)
        return number(guess) + (guess == truth ? " (exact)" : "");
    const double error = 100 * (static_cast<double>(guess) / static_cast<double>(truth) - 1);
    return number(guess) + (error > 0 ? " (+" : " (−") + QString::number(std::abs(error), 'f', 1) + "%)";
}

} // namespace

SelectionSection::SelectionSection(Workbench& bench, TextView& view)
    : QObject(&view), bench_(bench), view_(view), section_(bench.addSection(Workbench::Side::Right, "Selection", 50)) {
    words_ = section_.addFigure("Words", "Runs of characters that are not white space.");
    chars_ = section_.addFigure("Characters", "Unicode code points.");
    tokens_ = section_.addFigure("Exact tokens", "The count of this text taken by itself, without special tokens.");
    byWords_ = section_.addFigure("Words × 1.3", "The estimate by words, and its error against the exact count.");
    byChars_ = section_.addFigure("Characters ÷ 4", "The estimate by length, and its error against the exact count.");
    words_->setObjectName("selection-words");
    chars_->setObjectName("selection-characters");
    note_ = section_.add(makeNote());
    note_->setObjectName("selection-note");
    measure_ = section_.add(makeButton(
        "Measure with Endpoint…", "Asks a chat model's server what the selection costs. You see where it goes first.",
        [this] { withEndpointAddress(bench_, [this] { askToMeasure(); }); }));
    measured_ = section_.add(makeNote());
    measured_->setObjectName("measured");
    measured_->setForegroundRole(QPalette::WindowText);
    section_.hide();
    connect(&view, &TextView::selectionChanged, this, &SelectionSection::show);
    connect(&measuring_, &Job::failed, this, [this](const Error& error) { bench_.notify(noticeOf(error)); });
    bench.showProgressOf(measuring_, "Measuring with the endpoint");
}

void SelectionSection::setText(CountedText text) {
    text_ = std::move(text);
    show();
}

void SelectionSection::setVisible(bool visible) {
    section_.setVisible(visible);
}

void SelectionSection::show() {
    // A question or an answer about another selection would mislead.
    if (measure_->isEnabled())
        bench_.dismiss(sendingTopic);
    measuring_.cancel();
    setNote(*measured_, {});
    measure_->setEnabled(false);
    const bool selected = !view_.selection().empty();
    section_.setTitle(selected ? "Selection" : "Whole text");
    if (!text_.tokenizer || text_.document != view_.document()) {
        counting_.cancel();
        for (QLabel* figure : {words_, chars_, tokens_, byWords_, byChars_, note_})
            figure->clear();
        return;
    }
    const std::size_t special = text_.tokenizer->specialTokens();
    note_->setText("Counted with " + qs(text_.tokenizerName) +
                   (special > 0 ? ", which adds " + number(special, "special token") + " to each input." : ".") +
                   (selected ? "" : " Select some text to count only that."));
    // Inside a very long word, an exact count may take long.
    counting_.queue([this, text = text_, selected,
                     span = selected ? view_.selection() : Span{0, view_.text().size()}](const Work&) {
        return [this, selected, span, words = text.words->length(span), chars = text.chars->length(span),
                tokens = text.tokens->length(span)] {
            span_ = span;
            count_ = tokens;
            words_->setText(number(words));
            chars_->setText(number(chars));
            tokens_->setText(number(tokens));
            byWords_->setText(withError(estimateByWords(words), tokens));
            byChars_->setText(withError(estimateByChars(chars), tokens));
            measure_->setEnabled(selected && !counting_.busy());
        };
    });
}

void SelectionSection::askToMeasure() {
    const Recipe& recipe = bench_.state().recipe();
    QStringList models{qs(recipe.budget.preset), preference(modelPreference).toString()};
    models.removeAll("");
    models.removeDuplicates();
    bench_.notify({.text = "Send the selected " + chars_->text() +
                           " characters, as they are shown, to this chat model at " +
                           destinationText(Server(recipe.retrieval.endpoint), chatRoute),
                   .topic = sendingTopic,
                   .input = Notice::Input{.name = "Chat model", .choices = models},
                   .actions = {{"Send", [this](const QString& model) { measure(model.trimmed().toStdString()); }}}});
}

void SelectionSection::measure(const std::string& model) {
    setPreference(modelPreference, qs(model));
    measuring_.start([this, model, server = Server(bench_.state().recipe().retrieval.endpoint),
                      document = text_.document, span = span_](const Work& work) {
        return [this, count = measurePrompt(server, model, span.of(document->text), work)] {
            setNote(*measured_, "The endpoint reports " + number(count.total, "prompt token") + ": " +
                                    number(count.text()) + " for the text and " + number(count.chatTemplate) +
                                    " for its chat template. Our count is " + withError(count_, count.text()) + '.');
        };
    });
}

} // namespace chunkscope::ui
