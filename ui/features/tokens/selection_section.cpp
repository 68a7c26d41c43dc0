#include "ui/features/tokens/selection_section.h"

#include "core/measure/estimates.h"
#include "core/models/endpoint/prompt_count.h"
#include "core/text/document.h"
#include "ui/features/tokens/token_wording.h"
#include "ui/session/base/preferences.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/endpoint_prompts.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/text/text_view.h"

#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

constexpr const char* modelPreference = "measured-model";

/// "130 (+4.0%)"
QString withError(std::size_t guess, std::size_t truth) {
    if (guess == truth || truth == 0)
        return guess == truth ? Tr::tr("%1 (exact)").arg(number(guess)) : number(guess);
    const double error = 100 * (static_cast<double>(guess) / static_cast<double>(truth) - 1);
    return number(guess) + (error > 0 ? " (+" : " (−") + QString::number(std::abs(error), 'f', 1) + "%)";
}

} // namespace

SelectionSection::SelectionSection(Shell& shell, TextView& view)
    : QObject(&view), shell_(shell), view_(view),
      section_(shell.panels().addSection(Side::Left, 250, "Selection", Tr::tr("Selection"), {tokensView})) {
    words_ = section_.addFigure(Tr::tr("Words"), Tr::tr("Runs of characters that are not white space."));
    chars_ = section_.addFigure(Tr::tr("Characters"), Tr::tr("Unicode code points."));
    tokens_ = section_.addFigure(Tr::tr("Exact tokens"),
                                 Tr::tr("The count of this text taken by itself, without special tokens."));
    perWord_ = section_.addFigure(Tr::tr("Tokens per word"),
                                  Tr::tr("About 1.3 in English prose, and more in code and in most other languages."));
    perToken_ = section_.addFigure(Tr::tr("Characters per token"), Tr::tr("About 4 in English prose."));
    section_.add(makeNote(Tr::tr("Two common estimates, and their errors:")));
    byWords_ = section_.addFigure(Tr::tr("Words × 1.3"),
                                  Tr::tr("The estimate by words, and its error against the exact count."));
    byChars_ = section_.addFigure(Tr::tr("Characters ÷ 4"),
                                  Tr::tr("The estimate by length, and its error against the exact count."));
    words_->setObjectName("selection-words");
    chars_->setObjectName("selection-characters");
    note_ = section_.add(makeNote());
    note_->setObjectName("selection-note");
    measure_ = section_.add(
        makeButton(Tr::tr("Measure with Endpoint…"),
                   Tr::tr("Asks a chat model's server what the selection costs. You see where it goes first."),
                   [this] { withEndpointAddress(shell_, [this] { askToMeasure(); }); }));
    measured_ = section_.add(makeNote());
    measured_->setObjectName("measured");
    measured_->setForegroundRole(QPalette::WindowText);

    connect(&view, &TextView::selectionChanged, this, &SelectionSection::show);
    shell_.showFailuresOf(measuring_);
    shell.showProgressOf(measuring_, Tr::tr("Measuring with the endpoint"));
}

void SelectionSection::setText(CountedText text) {
    text_ = std::move(text);
    show();
}

void SelectionSection::show() {
    // A question or an answer about another selection would mislead.
    if (measure_->isEnabled())
        shell_.dismiss(sendingTopic);
    measuring_.cancel();
    setNote(*measured_, {});
    measure_->setEnabled(false);
    const bool selected = !view_.selection().empty();
    section_.setTitle(selected ? Tr::tr("Selection") : Tr::tr("Whole text"));
    if (!text_.tokenizer || text_.document != view_.document()) {
        counting_.cancel();
        for (QLabel* figure : {words_, chars_, tokens_, perWord_, perToken_, byWords_, byChars_, note_})
            figure->clear();
        return;
    }
    const std::size_t special = text_.tokenizer->specialTokens();
    const QString counted =
        (special > 0 ? Tr::tr("Counted with %1, which adds %Ln special token(s) to each input.", nullptr, special)
                     : Tr::tr("Counted with %1."))
            .arg(qs(text_.tokenizerName));
    note_->setText(selected ? counted : Tr::tr("%1 Select some text to count only that.").arg(counted));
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
            perWord_->setText(ratioText(tokens, words));
            perToken_->setText(ratioText(chars, tokens));
            byWords_->setText(withError(estimateByWords(words), tokens));
            byChars_->setText(withError(estimateByChars(chars), tokens));
            measure_->setEnabled(selected && !counting_.busy());
        };
    });
}

void SelectionSection::askToMeasure() {
    const Recipe& recipe = shell_.session().recipe();
    QStringList models{qs(recipe.budget.preset), preference(modelPreference).toString()};
    models.removeAll("");
    models.removeDuplicates();
    shell_.notify(
        {.text = sendingQuestion(Tr::tr("Send the selected text, as it is shown, to this chat model at %1?"),
                                 Server(recipe.retrieval.endpoint), chatRoute),
         .topic = sendingTopic,
         .input = Notice::Input{.name = Tr::tr("Chat model"), .choices = models},
         .actions = {{Tr::tr("Send"), [this](const QString& model) { measure(model.trimmed().toStdString()); }}}});
}

void SelectionSection::measure(const std::string& model) {
    setPreference(modelPreference, qs(model));
    measuring_.start([this, model, server = Server(shell_.session().recipe().retrieval.endpoint),
                      document = text_.document, span = span_](const Work& work) {
        return [this, count = measurePrompt(server, model, span.of(document->text), work)] {
            setNote(*measured_,
                    Tr::tr("The endpoint reports %Ln prompt token(s): %1 for the text and %2 for its chat template. "
                           "Chunkscope counts %3.",
                           nullptr, count.total)
                        .arg(number(count.text()), number(count.chatTemplate), withError(count_, count.text())));
        };
    });
}

} // namespace chunkscope::ui
