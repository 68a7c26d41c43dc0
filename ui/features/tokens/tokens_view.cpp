#include "ui/features/tokens/tokens.h"

#include "ui/features/tokens/second_tokenizer.h"
#include "ui/features/tokens/selection_section.h"
#include "ui/features/tokens/token_pane.h"
#include "ui/features/tokens/token_wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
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
        : session_(shell.session()), first_(new TokenPane(shell, "tokens")),
          second_(new TokenPane(shell, "second-tokens")), text_(&first_->text()),
          figures_(new SelectionSection(shell, *text_)), atCaret_(makeElidedLabel()),
          before_(makeCheckBox(Tr::tr("Before cleaning"), Tr::tr("Shows and counts the text as it was read."))) {
        atCaret_->setObjectName("token-at-caret");
        atCaret_->setForegroundRole(QPalette::PlaceholderText);
        atCaret_->setContentsMargins(14, 0, 14, dp(5));
        second_->text().setAccessibleName(Tr::tr("The text with the second tokenizer's tokens"));
        second_->hide();
        auto* row = new QHBoxLayout;
        row->addWidget(first_, 1);
        row->addWidget(second_, 1);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(makeBar(shell));
        column->addWidget(makeRule());
        column->addLayout(row, 1);
        column->addWidget(atCaret_);

        connect(before_, &QCheckBox::toggled, this, &TokensView::follow);
        connect(&session_, &Session::resultChanged, this, &TokensView::follow);
        connect(&session_, &Session::textChanged, this, &TokensView::letGoIfHidden);
        keepTogether(*first_, *second_);
        keepTogether(*second_, *first_);
        followPlace();
        for (Job* job : {&counting_, &countingSecond_}) {
            shell.showFailuresOf(*job);
            shell.showProgressOf(*job, Tr::tr("Counting tokens"));
        }
        shell.views().add({.id = tokensView,
                           .title = Tr::tr("Tokens"),
                           .tip = Tr::tr("Each token of the text with its id, for one tokenizer or two."),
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
    QLayout* makeBar(Shell& shell) {
        QCheckBox* marks =
            makeCheckBox(Tr::tr("White space"), Tr::tr("Marks spaces, tabs and line ends. Unusual spaces and "
                                                       "invisible characters are marked in red."));
        marks->setChecked(true);
        connect(marks, &QCheckBox::toggled, this, [this](bool shown) {
            for (TokenPane* pane : {first_, second_})
                pane->layer().setMarksShown(shown);
        });
        auto* bar = new QHBoxLayout;
        bar->setContentsMargins(14, dp(5), 14, dp(5));
        bar->setSpacing(dp(12));
        bar->addWidget(marks);
        bar->addWidget(before_);
        bar->addStretch(1);
        bar->addWidget(makeLabel(Tr::tr("Second tokenizer")));
        bar->addWidget(makeSecondTokenizerBox(shell, [this](const std::string& name) {
            secondName_ = name;
            second_->setVisible(!name.empty());
            showSecond();
        }));
        return bar;
    }

    /// Both panes show one text at one width, so the same offsets and pixels hold in both.
    void keepTogether(TokenPane& leading, TokenPane& following) {
        TextView& leader = leading.text();
        TextView& follower = following.text();
        connect(&leader, &TextView::scrolled, this, [this, &leader, &follower] {
            bringLevel(leader, follower);
            const Span top{leader.topOffset(), leader.topOffset()};
            session_.setPlace(place_ = before_->isChecked() ? session_.result().cleaned->map.fromSource(top).start
                                                            : top.start);
        });
        connect(&leader, &TextView::selectionChanged, this, [&leader, &follower] {
            if (leader.document() == follower.document() && leader.selection() != follower.selection())
                follower.setSelection(leader.selection());
        });
        connect(&leader, &TextView::zoomChanged, this, [&leader, &follower] { follower.setZoom(leader.zoom()); });
        connect(&leader, &TextView::caretMoved, this, [this, &leading](std::size_t offset) {
            const QString description = leading.layer().describe(offset);
            atCaret_->setText(QString(description).replace('\n', "   |   "));
            leading.text().setAccessibleDescription(description);
        });
    }

    void bringLevel(const TextView& leader, TextView& follower) {
        if (std::exchange(levelling_, true))
            return;
        const std::size_t top = leader.visibleSpan().start;
        follower.setTopOffset(top);
        if (const auto own = follower.caretBox(top), theirs = leader.caretBox(top); own && theirs)
            follower.scrollBy(qRound(own->top() - theirs->top()));
        levelling_ = false;
    }

    void followPlace() {
        connect(&session_, &Session::placeChanged, this, [this] {
            if (isVisible() && place_ != session_.place())
                goToPlace();
        });
        connect(&session_, &Session::revealRequested, this, [this](Span span) {
            if (!isVisible())
                return;
            span = inShownText(span);
            text_->reveal(span);
            // The row of ids follows the cursor.
            if (text_->selection().empty())
                text_->setSelection({span.start, span.start});
        });
    }

    Span inShownText(Span cleaned) const {
        return before_->isChecked() && session_.hasText() ? session_.result().cleaned->map.toSource(cleaned) : cleaned;
    }

    void goToPlace() {
        place_ = session_.place();
        text_->setTopOffset(place_ == 0 ? 0 : inShownText({place_, place_}).start);
        second_->text().setTopOffset(text_->topOffset());
    }

    void follow() {
        if (!isVisible() || !session_.hasText())
            return;
        const Result& result = session_.result();
        const bool before = before_->isChecked();
        const CountedText wanted{before ? result.extracted
                                        : std::shared_ptr<const Document>(result.cleaned, &result.document()),
                                 result.tokenizer, tokenizerLabel(result.recipe.embedder.tokenizer).toStdString()};
        if (wanted.document == text_->document() && wanted.tokenizer == tokenizer_)
            return;
        tokenizer_ = wanted.tokenizer;
        counting_.cancel();
        present({});
        if (wanted.document != text_->document()) {
            text_->setPlaceholder(messageText(result.emptyReason().value_or("")));
            text_->setDocument(wanted.document);
            goToPlace();
            showSecond();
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

    void showSecond() {
        countingSecond_.cancel();
        second_->setCounted({});
        const Span selection = text_->selection();
        second_->text().setDocument(secondName_.empty() ? nullptr : text_->document(), text_->topOffset());
        if (!second_->text().document())
            return;
        second_->text().setSelection(selection);
        layout()->activate();
        bringLevel(*text_, second_->text());
        countingSecond_.start([this, name = secondName_, document = text_->document()](const Work& work) {
            const CountedText wanted{document, loadTokenizer(name, work), tokenizerLabel(name).toStdString()};
            return [this, counted = countAnew(wanted, work)] { second_->setCounted(counted); };
        });
    }

    /// An earlier text and its index may be large.
    void letGoIfHidden() {
        if (isVisible())
            return;
        counting_.cancel();
        present({});
        text_->setDocument(nullptr);
        showSecond();
    }

    void present(const CountedText& counted) {
        first_->setCounted(counted);
        figures_->setText(counted);
        atCaret_->setText(Tr::tr("Point at a token, or move the cursor, for its id and bytes."));
    }

    Session& session_;
    TokenPane* first_;
    TokenPane* second_;
    /// The first pane's.
    TextView* text_;
    SelectionSection* figures_;
    QLabel* atCaret_;
    QCheckBox* before_;
    /// The recipe's, for which the shown text is counted or being counted.
    std::shared_ptr<const Tokenizer> tokenizer_;
    /// The session's place that this view has gone to or has set.
    std::size_t place_ = 0;
    /// Empty while there is no second tokenizer.
    std::string secondName_;
    /// One pane is being scrolled to match the other.
    bool levelling_ = false;
    Job counting_;
    Job countingSecond_;
};

} // namespace

void installTokens(Shell& shell) {
    new TokensView(shell);
}

} // namespace chunkscope::ui
