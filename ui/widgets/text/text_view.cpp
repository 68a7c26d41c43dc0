#include "ui/widgets/text/text_view.h"

#include "core/base/utf8.h"
#include "core/text/document.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/text/accessible_text.h"
#include "ui/widgets/text/paragraph.h"
#include "ui/widgets/text/segments.h"
#include "ui/widgets/theme.h"

#include <QEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTimer>

#include <climits>

namespace chunkscope::ui {

namespace {

constexpr double bodyScale = 1.13;
constexpr int margin = 14;
constexpr int pageLabelWidth = 34;
/// Several screens of short lines.
constexpr std::size_t cachedParagraphs = 400;

int scrollValue(std::size_t offset) {
    return static_cast<int>(std::min<std::size_t>(offset, INT_MAX));
}

} // namespace

TextView::TextView(QWidget* parent) : QAbstractScrollArea(parent), dragTimer_(new QTimer(this)) {
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A bar that came and went would change the width, and so the layout that decides whether it is needed.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setAccessibleName(Tr::tr("Document text"));
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    dragTimer_->setInterval(30);
    connect(dragTimer_, &QTimer::timeout, this, &TextView::dragSelection);
    makeAccessible(*this);
}

TextView::~TextView() = default;

void TextView::setDocument(std::shared_ptr<const Document> document, std::size_t top) {
    document_ = std::move(document);
    top_ = anchor_ = caret_ = codePointStart(text(), std::min(top, text().size()));
    if (top_ == 0)
        topShift_ = 0;
    layOutAgain();
    emit documentChanged();
    emit selectionChanged();
}

std::string_view TextView::text() const {
    return document_ ? std::string_view(document_->text) : std::string_view();
}

void TextView::setGutterWidth(int pixels) {
    gutter_ = pixels;
    layOutAgain();
}

void TextView::setGaps(std::function<int(std::size_t)> gapAbove) {
    gapAbove_ = std::move(gapAbove);
    layOutAgain();
}

void TextView::setZoom(double zoom) {
    zoom = std::clamp(zoom, 0.6, 3.0);
    if (std::exchange(zoom_, zoom) == zoom)
        return;
    layOutAgain();
    emit zoomChanged();
}

void TextView::setPlaceholder(const QString& text) {
    placeholder_ = text;
    viewport()->update();
}

QFont TextView::textFont() const {
    return scaled(font(), bodyScale * zoom_);
}

QRect TextView::textColumn() const {
    const int left = qRound(gutter_ * zoom_) + margin;
    const int right = margin + (document_ && !document_->pageStarts.empty() ? qRound(dp(pageLabelWidth) * zoom_) : 0);
    return {left, 0, std::max(80, viewport()->width() - left - right), viewport()->height()};
}

TextView::ParagraphPointer TextView::paragraphAt(std::size_t offset) const {
    const auto after = paragraphs_.upper_bound(offset);
    if (after != paragraphs_.begin() && std::prev(after)->second->span().contains(offset))
        return std::prev(after)->second;
    if (paragraphs_.size() >= cachedParagraphs) {
        paragraphs_.clear();
        for (const Line& line : lines_)
            paragraphs_[line.paragraph->span().start] = line.paragraph;
    }
    const Span segment = segmentAt(text(), offset);
    ParagraphPointer& paragraph = paragraphs_[segment.start];
    if (!paragraph)
        paragraph = std::make_shared<Paragraph>(*document_, segment, textFont(), textColumn().width(),
                                                gapAbove_ ? gapAbove_(segment.start) : 0);
    return paragraph;
}

void TextView::layOutAgain() {
    paragraphs_.clear();
    place(top_, -topShift_);
}

void TextView::place(std::size_t offset, int y) {
    lines_.clear();
    if (text().empty())
        return arrange(nullptr, 0);
    const ParagraphPointer paragraph = paragraphAt(offset);
    arrange(paragraph, y - paragraph->lineTop(paragraph->lineOf(offset)));
}

void TextView::arrange(ParagraphPointer paragraph, int y) {
    const int height = std::max(1, viewport()->height());
    lines_.clear();
    if (paragraph) {
        // The end of the text stops at the bottom, and its start at the top.
        int bottom = y + paragraph->height();
        for (ParagraphPointer last = paragraph; bottom < height && last->span().end < text().size();) {
            last = paragraphAt(last->span().end);
            bottom += last->height();
        }
        y += std::max(0, height - margin - bottom);
        while (y > 0 && paragraph->span().start > 0) {
            paragraph = paragraphAt(paragraph->span().start - 1);
            y -= paragraph->height();
        }
        for (y = std::min(y, 0);; paragraph = paragraphAt(paragraph->span().end)) {
            if (y + paragraph->height() > 0)
                for (int line = paragraph->lineAt(-y); line <= paragraph->lineAt(height - 1 - y); ++line)
                    lines_.push_back({paragraph, line, y, paragraph->lineSpan(line)});
            y += paragraph->height();
            if (y >= height || paragraph->span().end >= text().size())
                break;
        }
    }
    const Span visible = visibleSpan();
    settingScrollBar_ = true;
    if (!verticalScrollBar()->isSliderDown()) {
        verticalScrollBar()->setRange(0, scrollValue(text().size() - visible.size()));
        verticalScrollBar()->setPageStep(scrollValue(visible.size()));
        verticalScrollBar()->setSingleStep(scrollValue(visible.size() / 8 + 1));
        verticalScrollBar()->setValue(scrollValue(visible.start));
    }
    settingScrollBar_ = false;
    viewport()->update();
    emit viewChanged();
}

void TextView::rememberTop() {
    if (lines_.empty())
        return;
    const Line& first = lines_.front();
    top_ = first.span.start;
    topShift_ = -(first.y + first.paragraph->lineTop(first.index));
    emit scrolled();
}

void TextView::setTopOffset(std::size_t offset) {
    top_ = codePointStart(text(), std::min(offset, text().size()));
    topShift_ = 0;
    place(top_, 0);
}

void TextView::scrollTo(std::size_t offset) {
    setTopOffset(offset);
    rememberTop();
}

void TextView::scrollBy(int pixels) {
    if (lines_.empty())
        return;
    arrange(lines_.front().paragraph, lines_.front().y - pixels);
    rememberTop();
}

void TextView::reveal(Span span) {
    const int height = viewport()->height();
    const auto start = caretBox(span.start);
    const auto end = caretBox(span.empty() ? span.end : span.end - 1);
    if (start && start->top() >= 0 && end && end->bottom() <= height)
        return;
    place(span.start, height / 5);
    // What is too long to show whole from there starts near the top.
    if (visibleSpan().end < span.end)
        place(span.start, 2 * margin);
    rememberTop();
}

Span TextView::visibleSpan() const {
    if (lines_.empty())
        return {};
    const Line& last = lines_.back();
    const bool endsParagraph = last.index + 1 == last.paragraph->lineCount();
    return {lines_.front().span.start, endsParagraph ? last.paragraph->span().end : last.span.end};
}

const TextView::Line* TextView::lineInSight(std::size_t offset) const {
    const Span visible = visibleSpan();
    const bool atEnd = offset == visible.end && offset == text().size();
    if (lines_.empty() || (!visible.contains(offset) && !atEnd))
        return nullptr;
    return &*(std::partition_point(lines_.begin(), lines_.end(),
                                   [&](const Line& line) { return line.span.start <= offset; }) -
              1);
}

std::vector<QRectF> TextView::boxes(Span span) const {
    std::vector<QRectF> found;
    const int left = textColumn().left();
    auto line = std::partition_point(lines_.begin(), lines_.end(),
                                     [&](const Line& each) { return each.span.end <= span.start; });
    for (; line != lines_.end() && line->span.start < span.end; ++line) {
        const std::size_t first = found.size();
        line->paragraph->addBoxes(span, line->index, found);
        for (std::size_t i = first; i < found.size(); ++i)
            found[i].translate(left, line->y);
    }
    return found;
}

std::optional<QRectF> TextView::caretBox(std::size_t offset) const {
    const Line* line = lineInSight(offset);
    if (!line)
        return std::nullopt;
    const QRectF box = line->paragraph->lineBox(line->index);
    return QRectF(textColumn().left() + qRound(line->paragraph->xOf(offset, line->index)), line->y + box.top(), 0,
                  box.height());
}

std::optional<QRectF> TextView::roomNear(std::size_t offset) const {
    const Line* line = lineInSight(offset);
    if (!line)
        return std::nullopt;
    const QRectF column = textColumn();
    const QRectF box = line->paragraph->lineBox(line->index).translated(column.left(), line->y);
    if (line->index == 0 && line->span.start > 0) {
        if (const ParagraphPointer above = paragraphAt(line->span.start - 1); above->isBlank())
            return QRectF(column.left(), box.top() - above->height() - 1, column.width(), above->height());
    }
    const qreal left = box.right() + margin;
    return QRectF(left, box.top(), std::max(0.0, column.right() - left), box.height());
}

TextHit TextView::hitAt(QPointF point) const {
    TextHit hit{.point = point, .inGutter = point.x() < textColumn().left() - margin / 2.0};
    if (lines_.empty())
        return hit;
    const auto after = std::partition_point(lines_.begin() + 1, lines_.end(), [&](const Line& line) {
        return line.y + line.paragraph->lineTop(line.index) <= point.y();
    });
    const Line& line = *(after - 1);
    const QPointF inside = point - QPointF(textColumn().left(), line.y);
    hit.caret = line.paragraph->offsetAt(inside.x(), line.index, QTextLine::CursorBetweenCharacters);
    hit.character = line.paragraph->offsetAt(inside.x(), line.index, QTextLine::CursorOnCharacter);
    hit.onText = line.paragraph->lineBox(line.index).adjusted(0, -1, 0, 1).contains(inside);
    return hit;
}

void TextView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    const Theme& colors = theme();
    painter.fillRect(viewport()->rect(), colors.base);
    if (text().empty()) {
        painter.setPen(colors.muted);
        painter.setFont(textFont());
        painter.drawText(viewport()->rect().adjusted(60, 0, -60, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
        return;
    }
    const auto paintLayers = [&](void (TextLayer::*paint)(QPainter&, const TextView&)) {
        for (const auto& layer : layers_) {
            painter.save();
            (*layer.*paint)(painter, *this);
            painter.restore();
        }
    };
    paintLayers(&TextLayer::paintUnder);
    if (!selection().empty())
        for (const QRectF& box : boxes(selection()))
            painter.fillRect(box.adjusted(0, -1, 0, 1), withAlpha(colors.accent, 105));
    paintPageBreaks(painter);
    painter.setPen(colors.text);
    const int left = textColumn().left();
    for (const Line& line : lines_)
        line.paragraph->drawLine(painter, line.index, QPointF(left, line.y));
    paintLayers(&TextLayer::paintOver);
    if (const auto box = caretBox(caret_); box && hasFocus())
        painter.fillRect(box->adjusted(0, 1, 1, -1), colors.text);
}

void TextView::paintPageBreaks(QPainter& painter) const {
    const std::vector<std::size_t>& starts = document_->pageStarts;
    const QRect column = textColumn();
    painter.setFont(scaled(textFont(), 0.72));
    for (std::size_t i = 0; i < lines_.size() && !starts.empty(); ++i) {
        const Line& line = lines_[i];
        const std::size_t end = i + 1 < lines_.size() ? lines_[i + 1].span.start : visibleSpan().end;
        const auto after = std::lower_bound(starts.begin(), starts.end(), end);
        if (after == starts.begin() || *(after - 1) < line.span.start)
            continue;
        const QRectF box = line.paragraph->lineBox(line.index).translated(0, line.y);
        // Between paragraphs the rule runs across, above the gap in which a context may stand.
        const bool across = line.index == 0 && line.paragraph->padding() > 0 && line.span.start > 0;
        const int gap = across && gapAbove_ ? gapAbove_(line.span.start) : 0;
        const qreal y = (across ? line.y + gap - 4 : box.top() - 1) + 0.5;
        painter.setPen(QPen(withAlpha(theme().muted, 170), 1, Qt::DashLine));
        if (line.span.start > 0)
            painter.drawLine(QPointF(across ? column.left() : column.right() + 4, y),
                             QPointF(viewport()->width() - 6, y));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(0, y + 1, viewport()->width() - 6, box.height()), Qt::AlignRight | Qt::AlignTop,
                         "p. " + number(static_cast<std::size_t>(after - starts.begin())));
    }
}

void TextView::resizeEvent(QResizeEvent*) {
    layOutAgain();
}

void TextView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        layOutAgain();
    QAbstractScrollArea::changeEvent(event);
}

void TextView::scrollContentsBy(int, int) {
    const QScrollBar& bar = *verticalScrollBar();
    if (!settingScrollBar_)
        scrollTo(bar.value() == bar.maximum() ? text().size() : static_cast<std::size_t>(bar.value()));
}

} // namespace chunkscope::ui
