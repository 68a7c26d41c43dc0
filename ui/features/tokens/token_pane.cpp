#include "ui/features/tokens/token_pane.h"

#include "core/measure/pieces/token_stretch.h"
#include "core/text/document.h"
#include "ui/features/tokens/id_row.h"
#include "ui/features/tokens/token_wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

TokenPane::TokenPane(Shell& shell, const QString& name)
    : shell_(shell), text_(new TextView), layer_(text_->addLayer<TokenLayer>(*text_)), ids_(new IdRow(*text_, layer_)),
      name_(makeHeading()), figures_(makeElidedLabel()),
      copy_(makeButton(Tr::tr("Copy Ids"),
                       Tr::tr("Copies the ids of the selection, or of the whole text, as a JSON array."),
                       [this] { copyIds(); })) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    text_->setObjectName(name + "-text");
    ids_->setObjectName(name + "-ids");
    name_->setObjectName(name + "-name");
    figures_->setObjectName(name + "-figures");
    copy_->setObjectName(name + "-copy");
    auto* header = new QVBoxLayout;
    header->setContentsMargins(14, dp(4), dp(6), dp(4));
    header->addWidget(name_);
    header->addWidget(figures_);
    auto* caption = new QHBoxLayout;
    caption->setContentsMargins(14, dp(4), 14, dp(4));
    QLabel* explanation = makeElidedLabel(Tr::tr("Token ids"));
    explanation->setForegroundRole(QPalette::PlaceholderText);
    caption->addWidget(explanation, 1);
    caption->addWidget(copy_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(makeRule());
    column->addWidget(text_, 1);
    column->addWidget(makeRule());
    column->addLayout(caption);
    column->addWidget(ids_);

    layer_.changed = [this] { ids_->arrange(); };
    connect(text_, &TextView::selectionChanged, this, &TokenPane::count);
    shell.showFailuresOf(copying_);
    shell.showProgressOf(copying_, Tr::tr("Copying ids"));
}

void TokenPane::resizeEvent(QResizeEvent*) {
    // A low pane, as in a presentation, keeps its height for the text.
    constexpr int lowPane = 440;
    ids_->setLineCount(height() < dp(lowPane) ? 1 : 2);
}

void TokenPane::setCounted(CountedText counted) {
    counted_ = std::move(counted);
    layer_.setText(counted_);
    name_->setText(qs(counted_.tokenizerName));
    count();
}

Span TokenPane::chosen() const {
    return text_->selection().empty() ? Span{0, text_->text().size()} : text_->selection();
}

void TokenPane::count() {
    const bool ready = counted_.tokenizer && counted_.document == text_->document();
    copy_->setEnabled(ready);
    if (!ready) {
        counting_.cancel();
        return figures_->clear();
    }
    // Inside a very long word, an exact count may take long.
    counting_.queue([this, text = counted_, span = chosen(), selected = !text_->selection().empty()](const Work&) {
        return [this, selected, tokens = text.tokens->length(span), words = text.words->length(span)] {
            const QString count = selected ? Tr::tr("%1 selected").arg(tokensText(tokens)) : tokensText(tokens);
            figures_->setText(words == 0 ? count : Tr::tr("%1, %2 per word").arg(count, ratioText(tokens, words)));
        };
    });
}

void TokenPane::copyIds() {
    copying_.start([this, text = counted_, span = chosen()](const Work& work) {
        // The selection is encoded by itself, as it is counted.
        const std::string_view part = span.of(text.document->text);
        const std::vector<Token> tokens = *tokensIn(*text.tokenizer, part, {0, part.size()}, SIZE_MAX, work);
        QString json = "[";
        for (const Token& token : tokens)
            json += (json.size() > 1 ? ", " : "") + QString::number(token.id);
        return [this, json = QString(json + ']'), count = tokens.size()] {
            QGuiApplication::clipboard()->setText(json);
            shell_.say(Tr::tr("Copied %Ln id(s).", nullptr, count));
        };
    });
}

} // namespace chunkscope::ui
