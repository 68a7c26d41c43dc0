#include "ui/views/cleaning_view.h"

#include "ui/panels/controls.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/mask_layer.h"
#include "ui/views/redline_layer.h"
#include "ui/views/text_view.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

class CleaningView : public QWidget {
public:
    explicit CleaningView(Workbench& bench)
        : bench_(bench), state_(bench.state()), text_(new TextView), layer_(text_->addLayer<RedlineLayer>(*text_)) {
        text_->setObjectName("cleaning-text");
        text_->setAccessibleName("Extracted text, with the edits of cleaning");
        text_->setPlaceholder("Open a document to see what cleaning does to it.");
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(makeBar());
        column->addWidget(makeRule());
        column->addWidget(text_, 1);

        connect(&state_, &State::textChanged, this, &CleaningView::refresh);
        connect(&state_, &State::placeChanged, this, &CleaningView::followPlace);
        connect(&state_, &State::revealRequested, this, &CleaningView::reveal);
        connect(text_, &TextView::scrolled, this, &CleaningView::tellPlace);
        connect(text_, &TextView::caretMoved, this, [this](std::size_t offset) {
            const auto marks =
                shown_ ? shown_->redline.marksIn({offset, offset + 1}) : std::span<const Redline::Mark>();
            setCurrent(marks.empty() ? std::nullopt
                                     : std::optional<std::size_t>(marks.data() - shown_->redline.marks().data()));
        });
        bench.showProgressOf(job_, "Marking edits");
        bench.addView("cleaning", "Cleaning", "The extracted text, with what each rule removed and put in.", this,
                      text_);
        bench.addAction(Workbench::Menu::Edit, 500, "Next Cleaning &Edit", "Shows the next edit that cleaning made.",
                        Qt::Key_F7, [this] { step(true); });
        bench.addAction(Workbench::Menu::Edit, 510, "Previous C&leaning Edit",
                        "Shows the previous edit that cleaning made.", QKeySequence("Shift+F7"),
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
        describeControl(*rules_, "Edits to show", "Picks out one rule's edits, for the eye and for Previous and Next.");
        connect(rules_, &QComboBox::currentIndexChanged, this, [this] {
            layer_.setRule(chosenRule());
            setCurrent({});
        });
        previous_ = makeButton("Previous", "Goes to the previous edit (Shift+F7).", [this] { step(false); });
        next_ = makeButton("Next", "Goes to the next edit (F7).", [this] { step(true); });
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

    bool isFresh() const { return shown_ && shown_->cleaned == state_.result().cleaned; }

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
        if (!isVisible() || !state_.hasText()) {
            job_.cancel();
            return present(nullptr);
        }
        job_.start([this, extracted = state_.result().extracted, cleaned = state_.result().cleaned](const Work& work) {
            auto text = std::make_shared<MarkedText>(MarkedText{extracted, cleaned, {*extracted, *cleaned, work}});
            return [this, text = std::move(text)] { present(text); };
        });
    }

    void present(std::shared_ptr<const MarkedText> text) {
        // The top may be in text that cleaning removes, of which the state's place knows nothing.
        const bool staysPut = shown_ && text && shown_->extracted == text->extracted;
        const std::size_t top = staysPut ? shown_->redline.toExtracted(text_->topOffset()) : 0;
        shown_ = std::move(text);
        layer_.setText(shown_);
        toldPlace_ = state_.place();
        if (shown_) {
            text_->setPlaceholder("No text was found in the document.");
            text_->setDocument({shown_, &shown_->redline.document()}, staysPut && top > 0
                                                                          ? shown_->redline.fromExtracted(top)
                                                                      : staysPut ? 0
                                                                                 : placeInView());
        } else {
            text_->setPlaceholder(state_.hasText() ? "" : "Open a document to see what cleaning does to it.");
            text_->setDocument(nullptr);
        }
        listRules();
        if (const auto span = std::exchange(awaitedSpan_, std::nullopt); span && shown_)
            reveal(*span);
        if (const auto forward = std::exchange(awaitedStep_, std::nullopt); forward && shown_)
            step(*forward);
    }

    std::size_t placeInView() const { return state_.place() == 0 ? 0 : fromCleaned(state_.place()); }

    void followPlace() {
        if (isFresh() && std::exchange(toldPlace_, state_.place()) != state_.place())
            text_->setTopOffset(placeInView());
    }

    void tellPlace() {
        if (!isFresh())
            return;
        const std::size_t top = shown_->redline.toExtracted(text_->topOffset());
        toldPlace_ = shown_->cleaned->map.fromSource({top, top}).start;
        state_.setPlace(toldPlace_);
    }

    void listRules() {
        const QVariant chosen = rules_->currentData();
        const QSignalBlocker blocker(rules_);
        rules_->clear();
        rules_->addItem(shown_ ? "All rules (" + number(shown_->cleaned->edits.size()) + ")" : "All rules", "");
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
        bench_.showView("cleaning");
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
            return bench_.say("Cleaning made no edits.");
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
            status_->setText("Cleaning changed nothing.");
        else
            status_->setText(shown_ ? "Struck through: removed. Underlined: put in." : "");
    }

    Workbench& bench_;
    State& state_;
    TextView* text_;
    RedlineLayer& layer_;
    QComboBox* rules_ = nullptr;
    QPushButton* previous_ = nullptr;
    QPushButton* next_ = nullptr;
    QLabel* status_ = nullptr;

    std::shared_ptr<const MarkedText> shown_;
    std::optional<std::size_t> current_;
    /// The state's place when this view last agreed with it.
    std::size_t toldPlace_ = 0;
    /// Whether Next or Previous was asked for while the text was being marked.
    std::optional<bool> awaitedStep_;
    std::optional<Span> awaitedSpan_;
    Job job_;
};

} // namespace

void installCleaningView(Workbench& bench) {
    new CleaningView(bench);
    bench.textView("chunks")->addLayer<MaskLayer>(bench.state());
}

} // namespace chunkscope::ui
