#include "ui/features/cleaning/redline_panes.h"

#include "ui/features/cleaning/line_pairs.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QEvent>
#include <QGridLayout>
#include <QLabel>

namespace chunkscope::ui {

namespace {

/// Holds the longest name of a rule.
constexpr int gutterWidth = 140;

} // namespace

RedlinePanes::RedlinePanes() : views_{new TextView, new TextView}, grid_(new QGridLayout(this)) {
    views_[0]->setObjectName("cleaning-text");
    views_[0]->setAccessibleName(Tr::tr("The text before cleaning, with the edits"));
    views_[1]->setObjectName("cleaned-text");
    views_[1]->setAccessibleName(Tr::tr("The text after cleaning"));
    grid_->setContentsMargins({});
    grid_->setSpacing(0);
    // The gutter has a column of its own, so that both texts are equally wide and wrap alike.
    grid_->addWidget(views_[0], 2, 0, 1, 2);
    grid_->addWidget(views_[1], 2, 2);
    grid_->setColumnStretch(1, 1);
    secondParts_ = {views_[1], makeRule()};
    grid_->addWidget(secondParts_.back(), 1, 0, 1, 3);
    int column = 1;
    for (const QString& title : {Tr::tr("Before cleaning"), Tr::tr("After cleaning")}) {
        QLabel* heading = makeHeading(title);
        heading->setContentsMargins(14, dp(4), 0, dp(4));
        grid_->addWidget(heading, 0, column++);
        secondParts_ << heading;
    }
    for (std::size_t side = 0; side < views_.size(); ++side) {
        views_[side]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        layers_[side] = &views_[side]->addLayer<RedlineLayer>(*views_[side]);
        connectSide(side);
    }
    fitGutter();
    setSideBySide(false);
}

void RedlinePanes::connectSide(std::size_t side) {
    TextView* view = views_[side];
    connect(view, &TextView::scrolled, this, [this, side] {
        follow(side);
        scrolled();
    });
    connect(view, &TextView::zoomChanged, this, [this, side] {
        views_[1 - side]->setZoom(views_[side]->zoom());
        fitGutter();
    });
    connect(view, &TextView::viewChanged, this, [this, side, view] {
        if (sideBySide_ && linedUpFor_[side] != std::pair(view->textColumn().width(), view->textFont()))
            lineUp();
    });
    connect(view, &TextView::caretMoved, this, [this, side](std::size_t offset) {
        if (!text_)
            return;
        const auto marks = text_->redline.marksIn({offset, offset}, shownBy(side));
        pointedAt(marks.empty() ? std::nullopt
                                : std::optional<std::size_t>(&marks.back() - text_->redline.marks().data()));
    });
}

void RedlinePanes::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        fitGutter();
}

void RedlinePanes::fitGutter() {
    mainText().setGutterWidth(dp(gutterWidth));
    grid_->setColumnMinimumWidth(0, qRound(dp(gutterWidth) * mainText().zoom()));
}

Redline::Text RedlinePanes::shownBy(std::size_t side) const {
    return side == 1 ? Redline::Text::Cleaned : sideBySide_ ? Redline::Text::Extracted : Redline::Text::Marked;
}

void RedlinePanes::setText(std::shared_ptr<const MarkedText> text, const QString& placeholder) {
    text_ = std::move(text);
    views_[0]->setPlaceholder(text_ ? Tr::tr("No text was found in the document.") : placeholder);
    views_[1]->setPlaceholder(text_ && !text_->extracted->text.empty() ? Tr::tr("Cleaning removed all of the text.")
                                                                       : "");
    showTexts();
}

void RedlinePanes::setSideBySide(bool sideBySide) {
    const std::size_t place = text_ ? top(Redline::Text::Extracted) : 0;
    sideBySide_ = sideBySide;
    grid_->setColumnStretch(2, sideBySide ? 1 : 0);
    for (QWidget* part : secondParts_)
        part->setVisible(sideBySide);
    grid_->activate();
    showTexts();
    if (text_)
        setTop(place, Redline::Text::Extracted);
}

void RedlinePanes::showTexts() {
    // The gaps of the old texts must not be asked about the new ones.
    for (TextView* view : views_) {
        const QSignalBlocker quiet(view);
        view->setDocument(nullptr);
        view->setGaps({});
    }
    for (std::size_t side = 0; side < views_.size(); ++side) {
        const bool shows = text_ && (side == 0 || sideBySide_);
        layers_[side]->setText(text_, shownBy(side));
        views_[side]->setDocument(shows ? std::shared_ptr<const Document>(text_, &text_->document(shownBy(side)))
                                        : nullptr);
    }
    if (sideBySide_)
        lineUp();
}

void RedlinePanes::lineUp() {
    for (std::size_t side = 0; side < views_.size(); ++side)
        linedUpFor_[side] = {views_[side]->textColumn().width(), views_[side]->textFont()};
    if (!text_)
        return;
    for (std::size_t side = 0; side < views_.size(); ++side)
        views_[side]->setGaps([pairs = LinePairs(text_, shownBy(side), *views_[side], *views_[1 - side])](
                                  std::size_t start) { return pairs.gapAbove(start); });
    follow(0);
}

void RedlinePanes::follow(std::size_t leader) {
    if (!sideBySide_ || !text_)
        return;
    TextView& follower = *views_[1 - leader];
    const QSignalBlocker quiet(follower);
    LinePairs(text_, shownBy(leader), *views_[leader], follower).bringLevel(follower);
}

void RedlinePanes::setRule(std::optional<Rule> rule) {
    for (RedlineLayer* layer : layers_)
        layer->setRule(rule);
}

void RedlinePanes::setCurrent(std::optional<std::size_t> mark) {
    for (RedlineLayer* layer : layers_)
        layer->setCurrent(mark);
}

std::size_t RedlinePanes::top(Redline::Text text) const {
    return text_->redline.convert(mainText().topOffset(), shownBy(0), text);
}

void RedlinePanes::setTop(std::size_t offset, Redline::Text text) {
    // The start of the cleaned text stands for the start of all, even if a header was removed there.
    mainText().setTopOffset(offset == 0 ? 0 : text_->redline.convert(offset, text, shownBy(0)));
    follow(0);
}

void RedlinePanes::reveal(Span span, Redline::Text text) {
    const Redline& redline = text_->redline;
    mainText().reveal({redline.convert(span.start, text, shownBy(0)),
                       redline.convert(span.end - (span.empty() ? 0 : 1), text, shownBy(0))});
}

void RedlinePanes::goTo(const Redline::Mark& mark) {
    const Span span = mark.in(shownBy(0));
    mainText().reveal(span);
    mainText().setSelection({span.start, span.start});
}

Span RedlinePanes::inSight() const {
    const Span visible = mainText().visibleSpan();
    return {text_->redline.convert(visible.start, shownBy(0), Redline::Text::Marked),
            text_->redline.convert(visible.end, shownBy(0), Redline::Text::Marked)};
}

std::size_t RedlinePanes::caret() const {
    return text_->redline.convert(mainText().caret(), shownBy(0), Redline::Text::Marked);
}

} // namespace chunkscope::ui
