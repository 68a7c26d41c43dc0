#include "ui/features/tokens/tokens.h"

#include "ui/features/tokens/selection_section.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>

namespace chunkscope::ui {

namespace {

/// The ruler, which keeps its text and its tokenizer alive.
std::shared_ptr<const Ruler> holding(std::unique_ptr<Ruler> ruler, const CountedText& text) {
    return {ruler.release(), [kept = std::pair(text.document, text.tokenizer)](const Ruler* own) { delete own; }};
}

/// An estimate has no tokens to show, so the default tokenizer stands in for it.
CountedText countAnew(CountedText text, const Work& work) {
    if (text.tokenizer->isEstimate()) {
        text.tokenizerName = EmbedderOptions().tokenizer;
        text.tokenizer = loadTokenizer(text.tokenizerName);
        text.tokenizerName = Tr::tr("%1 in place of the recipe's estimate").arg(qs(text.tokenizerName)).toStdString();
    }
    text.tokens = holding(text.tokenizer->index(text.document->text, work), text);
    text.words = holding(wordRuler(text.document->text), text);
    text.chars = holding(charRuler(text.document->text), text);
    return text;
}

QCheckBox* makeCheckBox(const QString& text, const QString& tip) {
    auto* box = new QCheckBox(text);
    box->setObjectName(text);
    describeControl(*box, text, tip);
    return box;
}

class TokensView : public QWidget {
public:
    explicit TokensView(Shell& shell)
        : session_(shell.session()), text_(new TextView), layer_(text_->addLayer<TokenLayer>(*text_)),
          figures_(new SelectionSection(shell, *text_)), atCaret_(makeNote()),
          before_(makeCheckBox(Tr::tr("Before cleaning"), Tr::tr("Shows and counts the text as it was read."))) {
        QCheckBox* marks =
            makeCheckBox(Tr::tr("White space"), Tr::tr("Marks spaces, tabs and line ends, and in red unusual spaces "
                                                       "and invisible characters."));
        marks->setChecked(true);
        text_->setObjectName("tokens-text");
        atCaret_->setObjectName("token-at-caret");
        atCaret_->setWordWrap(false);
        atCaret_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* bar = new QHBoxLayout;
        bar->setContentsMargins(14, 5, 14, 5);
        bar->setSpacing(14);
        bar->addWidget(marks);
        bar->addWidget(before_);
        bar->addWidget(atCaret_, 1);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(bar);
        column->addWidget(makeRule());
        column->addWidget(text_, 1);

        connect(marks, &QCheckBox::toggled, this, [this](bool shown) { layer_.setMarksShown(shown); });
        connect(before_, &QCheckBox::toggled, this, &TokensView::follow);
        connect(&session_, &Session::resultChanged, this, &TokensView::follow);
        connect(&session_, &Session::textChanged, this, &TokensView::letGoIfHidden);
        connect(text_, &TextView::caretMoved, this, &TokensView::describeCaret);
        shell.showFailuresOf(counting_);
        followPlace();
        shell.showProgressOf(counting_, Tr::tr("Counting tokens"));
        shell.views().add({.id = tokensView,
                           .title = Tr::tr("Tokens"),
                           .tip = Tr::tr("Each token of the text, with its id and bytes."),
                           .order = 300,
                           .digit = 3,
                           .widget = this,
                           .text = text_});
    }

protected:
    void showEvent(QShowEvent*) override {

        follow();
        if (place_ != session_.place())
            goToPlace();
    }

private:
    void followPlace() {
        connect(text_, &TextView::scrolled, this, [this] {
            const Span top{text_->topOffset(), text_->topOffset()};
            session_.setPlace(place_ = before_->isChecked() ? session_.result().cleaned->map.fromSource(top).start
                                                            : top.start);
        });
        connect(&session_, &Session::placeChanged, this, [this] {
            if (isVisible() && place_ != session_.place())
                goToPlace();
        });
        connect(&session_, &Session::revealRequested, this, [this](Span span) {
            if (isVisible())
                text_->reveal(inShownText(span));
        });
    }

    Span inShownText(Span cleaned) const {
        return before_->isChecked() && session_.hasText() ? session_.result().cleaned->map.toSource(cleaned) : cleaned;
    }

    void goToPlace() {
        place_ = session_.place();
        text_->setTopOffset(place_ == 0 ? 0 : inShownText({place_, place_}).start);
    }

    void follow() {
        if (!isVisible() || !session_.hasText())
            return;
        const Result& result = session_.result();
        const bool before = before_->isChecked();
        const CountedText wanted{before ? result.extracted
                                        : std::shared_ptr<const Document>(result.cleaned, &result.document()),
                                 result.tokenizer, result.recipe.embedder.tokenizer};
        if (wanted.document == text_->document() && wanted.tokenizer == tokenizer_)
            return;
        tokenizer_ = wanted.tokenizer;
        counting_.cancel();
        present({});
        if (wanted.document != text_->document()) {
            text_->setPlaceholder(messageText(result.emptyReason().value_or("")));
            text_->setDocument(wanted.document);
            goToPlace();
        }
        if (!tokenizer_)
            return;
        if (before || tokenizer_->isEstimate())
            return counting_.start([this, wanted](const Work& work) {
                return [this, counted = countAnew(wanted, work)] { present(counted); };
            });
        const auto& measured = result.measured;
        present({wanted.document,
                 tokenizer_,
                 wanted.tokenizerName,
                 {measured, &measured->tokens},
                 {measured, &measured->words},
                 {measured, &measured->chars}});
    }

    /// An earlier text and its index may be large.
    void letGoIfHidden() {
        if (isVisible())
            return;
        counting_.cancel();
        present({});
        text_->setDocument(nullptr);
    }

    void present(const CountedText& counted) {
        layer_.setText(counted);
        figures_->setText(counted);
        atCaret_->setText(Tr::tr("Point at a token, or move the cursor, for its id and bytes."));
    }

    void describeCaret(std::size_t offset) {
        const QString description = layer_.describe(offset);
        atCaret_->setText(QString(description).replace('\n', "   |   "));
        text_->setAccessibleDescription(description);
    }

    Session& session_;
    TextView* text_;
    TokenLayer& layer_;
    SelectionSection* figures_;
    QLabel* atCaret_;
    QCheckBox* before_;
    /// The recipe's, for which the shown text is counted or being counted.
    std::shared_ptr<const Tokenizer> tokenizer_;
    /// The session's place that this view has gone to or has set.
    std::size_t place_ = 0;
    Job counting_;
};

} // namespace

void installTokens(Shell& shell) {
    new TokensView(shell);
}

} // namespace chunkscope::ui
