#include "ui/features/cleaning/cleaning.h"

#include "ui/features/cleaning/mask_layer.h"
#include "ui/features/cleaning/redline_panes.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

class CleaningView : public QWidget {
public:
    explicit CleaningView(Shell& shell) : shell_(shell), session_(shell.session()), panes_(new RedlinePanes) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(makeBar());
        column->addWidget(makeRule());
        column->addWidget(panes_, 1);

        connect(&session_, &Session::textChanged, this, &CleaningView::refresh);
        connect(&session_, &Session::placeChanged, this, &CleaningView::followPlace);
        connect(&session_, &Session::revealRequested, this, &CleaningView::reveal);
        panes_->scrolled = [this] { tellPlace(); };
        panes_->pointedAt = [this](std::optional<std::size_t> mark) { setCurrent(mark); };
        shell.showProgressOf(job_, Tr::tr("Marking edits"));
        shell.views().add({.id = cleaningView,
                           .title = Tr::tr("Cleaning"),
                           .tip = Tr::tr("The text before and after cleaning, with what each rule removed and put in."),
                           .order = 200,
                           .digit = 2,
                           .widget = this,
                           .text = &panes_->mainText()});
        shell.menus().add(Menu::Edit, 500, Tr::tr("Next Cleaning &Edit"),
                          Tr::tr("Shows the next edit that cleaning made."), Qt::Key_F7, [this] { step(true); });
        shell.menus().add(Menu::Edit, 510, Tr::tr("Previous C&leaning Edit"),
                          Tr::tr("Shows the previous edit that cleaning made."), QKeySequence("Shift+F7"),
                          [this] { step(false); });
        present(nullptr);
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    QLayout* makeBar() {
        rules_ = makeComboBox();
        rules_->setObjectName("edits-of");
        rules_->setMinimumContentsLength(22);
        describeControl(*rules_, Tr::tr("Edits to show"),
                        Tr::tr("Highlights the edits of one rule. Previous and Next then go only to those."));
        connect(rules_, &QComboBox::currentIndexChanged, this, [this] {
            panes_->setRule(chosenRule());
            setCurrent({});
        });
        previous_ =
            makeButton(Tr::tr("Previous"), Tr::tr("Goes to the previous edit (Shift+F7)."), [this] { step(false); });
        next_ = makeButton(Tr::tr("Next"), Tr::tr("Goes to the next edit (F7)."), [this] { step(true); });
        previous_->setObjectName("previous-edit");
        next_->setObjectName("next-edit");
        auto* sideBySide = new QCheckBox(Tr::tr("Side by side"));
        sideBySide->setObjectName("side-by-side");
        describeControl(*sideBySide, sideBySide->text(),
                        Tr::tr("Shows the text before cleaning beside the text after it."));
        connect(sideBySide, &QCheckBox::toggled, this, [this](bool on) {
            panes_->setSideBySide(on);
            setCurrent(current_);
        });
        status_ = makeElidedLabel();
        status_->setObjectName("edit-status");
        status_->setForegroundRole(QPalette::PlaceholderText);
        auto* row = new QHBoxLayout;
        row->setSpacing(dp(8));
        for (QWidget* control : std::initializer_list<QWidget*>{rules_, previous_, next_})
            row->addWidget(control);
        row->addStretch(1);
        row->addWidget(sideBySide);
        auto* bar = new QVBoxLayout;
        bar->setContentsMargins(dp(12), dp(6), dp(12), dp(5));
        bar->setSpacing(dp(4));
        bar->addLayout(row);
        bar->addWidget(status_);
        return bar;
    }

    bool isFresh() const { return shown_ && shown_->cleaned == session_.result().cleaned; }

    std::optional<Rule> chosenRule() const {
        for (const RuleInfo& info : allRules())
            if (rules_->currentData() == qs(info.name))
                return info.rule;
        return std::nullopt;
    }

    void reveal(Span span) {
        if (isVisible() && isFresh())
            panes_->reveal(span, Redline::Text::Cleaned);
        else if (isVisible())
            awaitedSpan_ = span;
    }

    void refresh() {
        if (isFresh())
            return followPlace();
        if (!isVisible() || !session_.hasText()) {
            job_.cancel();
            return present(nullptr);
        }
        job_.start(
            [this, extracted = session_.result().extracted, cleaned = session_.result().cleaned](const Work& work) {
                auto text = std::make_shared<MarkedText>(MarkedText{extracted, cleaned, {*extracted, *cleaned, work}});
                return [this, text = std::move(text)] { present(text); };
            });
    }

    void present(std::shared_ptr<const MarkedText> text) {
        // The top may be in text that cleaning removes, of which the session's place knows nothing.
        const bool staysPut = shown_ && text && shown_->extracted == text->extracted;
        const std::size_t top = staysPut ? panes_->top(Redline::Text::Extracted) : 0;
        shown_ = std::move(text);
        toldPlace_ = session_.place();
        panes_->setText(shown_, session_.hasText() ? "" : Tr::tr("Open a document to see what cleaning does to it."));
        if (shown_)
            panes_->setTop(staysPut ? top : toldPlace_, staysPut ? Redline::Text::Extracted : Redline::Text::Cleaned);
        listRules();
        if (const auto span = std::exchange(awaitedSpan_, std::nullopt); span && shown_)
            reveal(*span);
        if (const auto forward = std::exchange(awaitedStep_, std::nullopt); forward && shown_)
            step(*forward);
    }

    void followPlace() {
        if (isFresh() && std::exchange(toldPlace_, session_.place()) != session_.place())
            panes_->setTop(toldPlace_, Redline::Text::Cleaned);
    }

    void tellPlace() {
        if (!isFresh())
            return;
        toldPlace_ = panes_->top(Redline::Text::Cleaned);
        session_.setPlace(toldPlace_);
    }

    void listRules() {
        const QVariant chosen = rules_->currentData();
        const QSignalBlocker blocker(rules_);
        rules_->clear();
        rules_->addItem(shown_ ? Tr::tr("All rules: %Ln edit(s)", nullptr, shown_->cleaned->edits.size())
                               : Tr::tr("All rules"),
                        "");
        for (const RuleInfo& info : allRules()) {
            if (const std::size_t count = shown_ ? shown_->cleaned->edits.countOf(info.rule) : 0; count > 0) {
                QPixmap swatch(dp(10), dp(10));
                swatch.fill(ruleColor(info.rule));
                rules_->addItem(swatch, Tr::tr("%1: %Ln edit(s)", nullptr, count).arg(qs(info.label)), qs(info.name));
            }
        }
        rules_->setCurrentIndex(std::max(0, rules_->findData(chosen)));
        for (QWidget* control : std::initializer_list<QWidget*>{rules_, previous_, next_})
            control->setEnabled(rules_->count() > 1);
        panes_->setRule(chosenRule());
        setCurrent({});
    }

    /// Goes on from the present edit while that is in sight, and else from what is.
    void step(bool forward) {
        shell_.views().showView(cleaningView);
        if (!isFresh()) {
            awaitedStep_ = job_.busy() ? std::optional(forward) : std::nullopt;
            return;
        }
        const Redline& redline = shown_->redline;
        const Span visible = panes_->inSight();
        std::size_t from = forward ? visible.start : visible.end;
        if (current_ && redline.marks()[*current_].in(Redline::Text::Marked).intersects(visible))
            from = redline.marks()[*current_].removed.start + (forward ? 1 : 0);
        else if (visible.contains(panes_->caret()) && panes_->caret() > visible.start)
            from = panes_->caret();
        const auto found = forward ? redline.next(from, chosenRule()) : redline.previous(from, chosenRule());
        if (!found)
            return shell_.say(Tr::tr("Cleaning made no edits."));
        panes_->goTo(redline.marks()[*found]);
        setCurrent(found);
    }

    void setCurrent(std::optional<std::size_t> mark) {
        current_ = mark;
        panes_->setCurrent(mark);
        if (mark)
            status_->setText(shown_->reasonsFor(shown_->redline.marks()[*mark]).front() + " · " +
                             shown_->changeOf(shown_->redline.marks()[*mark]));
        else if (shown_ && shown_->cleaned->edits.empty())
            status_->setText(Tr::tr("Cleaning changed nothing."));
        else
            status_->setText(shown_ ? Tr::tr("Cleaning removed what is struck through, and put in what is underlined.")
                                    : "");
    }

    Shell& shell_;
    Session& session_;
    RedlinePanes* panes_;
    QComboBox* rules_ = nullptr;
    QPushButton* previous_ = nullptr;
    QPushButton* next_ = nullptr;
    QLabel* status_ = nullptr;

    std::shared_ptr<const MarkedText> shown_;
    std::optional<std::size_t> current_;
    /// The session's place when this view last agreed with it.
    std::size_t toldPlace_ = 0;
    /// Whether Next or Previous was asked for while the text was being marked.
    std::optional<bool> awaitedStep_;
    std::optional<Span> awaitedSpan_;
    Job job_;
};

} // namespace

void installCleaningView(Shell& shell) {
    new CleaningView(shell);
    shell.views().textOf(chunksView)->addLayer<MaskLayer>(shell.session());
}

} // namespace chunkscope::ui
