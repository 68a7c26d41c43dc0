#include "ui/features/cleaning/cleaning.h"

#include "ui/features/cleaning/mask_layer.h"
#include "ui/features/cleaning/redline_layer.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

class CleaningView : public QWidget {
public:
    explicit CleaningView(Shell& shell)
        : shell_(shell), session_(shell.session()), text_(new TextView), layer_(text_->addLayer<RedlineLayer>(*text_)) {
        text_->setObjectName("cleaning-text");
        text_->setAccessibleName(Tr::tr("Extracted text, with the edits of cleaning"));
        text_->setPlaceholder(Tr::tr("Open a document to see what cleaning does to it."));
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(makeBar());
        column->addWidget(makeRule());
        column->addWidget(text_, 1);

        connect(&session_, &Session::textChanged, this, &CleaningView::refresh);
        connect(&session_, &Session::placeChanged, this, &CleaningView::followPlace);
        connect(&session_, &Session::revealRequested, this, &CleaningView::reveal);
        connect(text_, &TextView::scrolled, this, &CleaningView::tellPlace);
        connect(text_, &TextView::caretMoved, this, [this](std::size_t offset) {
            const auto marks =
                shown_ ? shown_->redline.marksIn({offset, offset + 1}) : std::span<const Redline::Mark>();
            setCurrent(marks.empty() ? std::nullopt
                                     : std::optional<std::size_t>(marks.data() - shown_->redline.marks().data()));
        });
        shell.showProgressOf(job_, Tr::tr("Marking edits"));
        shell.views().add({.id = cleaningView,
                           .title = Tr::tr("Cleaning"),
                           .tip = Tr::tr("The extracted text, with what each rule removed and put in."),
                           .order = 200,
                           .digit = 2,
                           .widget = this,
                           .text = text_});
        shell.menus().add(Menu::Edit, 500, Tr::tr("Next Cleaning &Edit"),
                          Tr::tr("Shows the next edit that cleaning made."), Qt::Key_F7, [this] { step(true); });
        shell.menus().add(Menu::Edit, 510, Tr::tr("Previous C&leaning Edit"),
                          Tr::tr("Shows the previous edit that cleaning made."), QKeySequence("Shift+F7"),
                          [this] { step(false); });
        listRules();
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    QLayout* makeBar() {
        rules_ = makeComboBox();
        rules_->setObjectName("edits-of");
        rules_->setMinimumWidth(dp(220));
        describeControl(*rules_, Tr::tr("Edits to show"),
                        Tr::tr("Picks out one rule's edits, for the eye and for Previous and Next."));
        connect(rules_, &QComboBox::currentIndexChanged, this, [this] {
            layer_.setRule(chosenRule());
            setCurrent({});
        });
        previous_ =
            makeButton(Tr::tr("Previous"), Tr::tr("Goes to the previous edit (Shift+F7)."), [this] { step(false); });
        next_ = makeButton(Tr::tr("Next"), Tr::tr("Goes to the next edit (F7)."), [this] { step(true); });
        previous_->setObjectName("previous-edit");
        next_->setObjectName("next-edit");
        status_ = makeNote();
        status_->setObjectName("edit-status");
        status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        auto* bar = new QHBoxLayout;
        bar->setContentsMargins(12, 6, 12, 6);
        bar->setSpacing(8);
        for (QWidget* control : std::initializer_list<QWidget*>{rules_, previous_, next_})
            bar->addWidget(control);
        bar->addWidget(status_, 1);
        return bar;
    }

    bool isFresh() const { return shown_ && shown_->cleaned == session_.result().cleaned; }

    std::optional<Rule> chosenRule() const {
        for (const RuleInfo& info : allRules())
            if (rules_->currentData() == qs(info.name))
                return info.rule;
        return std::nullopt;
    }

    std::size_t fromCleaned(std::size_t offset) const {
        const std::size_t size = shown_->cleaned->document.text.size();
        const Span source = shown_->cleaned->map.toSource({std::min(offset, size), std::min(offset + 1, size)});
        return shown_->redline.fromExtracted(source.start);
    }

    void reveal(Span span) {
        if (isVisible() && isFresh())
            text_->reveal({fromCleaned(span.start), fromCleaned(span.end - (span.empty() ? 0 : 1))});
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
        const std::size_t top = staysPut ? shown_->redline.toExtracted(text_->topOffset()) : 0;
        shown_ = std::move(text);
        layer_.setText(shown_);
        toldPlace_ = session_.place();
        if (shown_) {
            text_->setPlaceholder(Tr::tr("No text was found in the document."));
            text_->setDocument({shown_, &shown_->redline.document()}, staysPut && top > 0
                                                                          ? shown_->redline.fromExtracted(top)
                                                                      : staysPut ? 0
                                                                                 : placeInView());
        } else {
            text_->setPlaceholder(session_.hasText() ? "" : Tr::tr("Open a document to see what cleaning does to it."));
            text_->setDocument(nullptr);
        }
        listRules();
        if (const auto span = std::exchange(awaitedSpan_, std::nullopt); span && shown_)
            reveal(*span);
        if (const auto forward = std::exchange(awaitedStep_, std::nullopt); forward && shown_)
            step(*forward);
    }

    std::size_t placeInView() const { return session_.place() == 0 ? 0 : fromCleaned(session_.place()); }

    void followPlace() {
        if (isFresh() && std::exchange(toldPlace_, session_.place()) != session_.place())
            text_->setTopOffset(placeInView());
    }

    void tellPlace() {
        if (!isFresh())
            return;
        const std::size_t top = shown_->redline.toExtracted(text_->topOffset());
        toldPlace_ = shown_->cleaned->map.fromSource({top, top}).start;
        session_.setPlace(toldPlace_);
    }

    void listRules() {
        const QVariant chosen = rules_->currentData();
        const QSignalBlocker blocker(rules_);
        rules_->clear();
        rules_->addItem(
            shown_ ? Tr::tr("All rules (%1)").arg(number(shown_->cleaned->edits.size())) : Tr::tr("All rules"), "");
        for (const RuleInfo& info : allRules()) {
            if (const std::size_t count = shown_ ? shown_->cleaned->edits.countOf(info.rule) : 0; count > 0) {
                QPixmap swatch(dp(10), dp(10));
                swatch.fill(ruleColor(info.rule));
                rules_->addItem(swatch, qs(info.label) + " (" + number(count) + ")", qs(info.name));
            }
        }
        rules_->setCurrentIndex(std::max(0, rules_->findData(chosen)));
        for (QWidget* control : std::initializer_list<QWidget*>{rules_, previous_, next_})
            control->setEnabled(rules_->count() > 1);
        layer_.setRule(chosenRule());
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
        const Span visible = text_->visibleSpan();
        std::size_t from = forward ? visible.start : visible.end;
        if (current_ && redline.marks()[*current_].whole().intersects(visible))
            from = redline.marks()[*current_].removed.start + (forward ? 1 : 0);
        else if (visible.contains(text_->caret()) && text_->caret() > visible.start)
            from = text_->caret();
        const auto found = forward ? redline.next(from, chosenRule()) : redline.previous(from, chosenRule());
        if (!found)
            return shell_.say(Tr::tr("Cleaning made no edits."));
        const Span span = redline.marks()[*found].whole();
        text_->reveal(span);
        text_->setSelection({span.start, span.start});
        setCurrent(found);
    }

    void setCurrent(std::optional<std::size_t> mark) {
        current_ = mark;
        layer_.setCurrent(mark);
        if (mark)
            status_->setText(shown_->reasonsFor(shown_->redline.marks()[*mark]).front());
        else if (shown_ && shown_->cleaned->edits.empty())
            status_->setText(Tr::tr("Cleaning changed nothing."));
        else
            status_->setText(shown_ ? Tr::tr("Struck through: removed. Underlined: put in.") : "");
    }

    Shell& shell_;
    Session& session_;
    TextView* text_;
    RedlineLayer& layer_;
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
