// The text view's selection, and what it does with mouse and keys.

#include "core/base/utf8.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/text/paragraph.h"
#include "ui/widgets/text/text_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QTimer>
#include <QToolTip>
#include <QWheelEvent>

#include <cmath>

namespace chunkscope::ui {

namespace {

/// In the eighths of a degree in which Qt reports a wheel.
constexpr double wheelNotch = 120;
constexpr int pixelsPerNotch = 72;

} // namespace

void TextView::setSelection(Span span) {
    anchor_ = std::min(span.start, text().size());
    caret_ = std::min(span.end, text().size());
    viewport()->update();
    emit selectionChanged();
}

void TextView::copy() const {
    if (!selection().empty())
        QGuiApplication::clipboard()->setText(qs(selection().of(text())));
}

void TextView::moveCaret(std::size_t offset, bool extend) {
    setSelection({extend ? anchor_ : offset, offset});
    if (!extend)
        emit caretMoved(offset);
}

QString TextView::hoverText(QPointF point) const {
    const TextHit hit = hitAt(point);
    QStringList texts;
    for (auto layer = layers_.rbegin(); layer != layers_.rend() && !text().empty(); ++layer)
        texts << (*layer)->hoverText(hit, *this);
    texts.removeAll(QString());
    return texts.join("\n\n");
}

bool TextView::viewportEvent(QEvent* event) {
    switch (event->type()) {
    case QEvent::ToolTip: {
        const auto& help = static_cast<const QHelpEvent&>(*event);
        QToolTip::showText(help.globalPos(), plainTip(hoverText(help.pos())), viewport(),
                           QRect(help.pos() - QPoint(4, 4), QSize(9, 9)));
        return true;
    }
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease:
        if (!text().empty())
            handleMouse(static_cast<const QMouseEvent&>(*event));
        return true;
    default:
        return QAbstractScrollArea::viewportEvent(event);
    }
}

void TextView::handleMouse(const QMouseEvent& event) {
    const TextHit hit = hitAt(event.position());
    const bool released = event.type() == QEvent::MouseButtonRelease;
    const bool moved = event.type() == QEvent::MouseMove;
    if (grabber_) {
        (released ? std::exchange(grabber_, nullptr) : grabber_)->mouseEvent(event, hit, *this);
        return;
    }
    if (dragTimer_->isActive()) {
        dragPoint_ = hit.point;
        if (moved && event.buttons().testFlag(Qt::LeftButton))
            moveCaret(hit.caret, true);
        else
            dragTimer_->stop();
        return;
    }
    std::optional<Qt::CursorShape> shape;
    for (auto layer = layers_.rbegin(); layer != layers_.rend() && !shape; ++layer)
        shape = (*layer)->cursorAt(hit, *this);
    viewport()->setCursor(shape.value_or(hit.inGutter ? Qt::ArrowCursor : Qt::IBeamCursor));
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
        if ((*layer)->mouseEvent(event, hit, *this)) {
            grabber_ = moved || released || event.button() != Qt::LeftButton ? nullptr : layer->get();
            return;
        }
    }
    if (event.button() != Qt::LeftButton || released)
        return;
    caretX_.reset();
    if (event.type() == QEvent::MouseButtonDblClick)
        return setSelection(paragraphAt(hit.character)->wordAt(hit.character));
    moveCaret(hit.caret, event.modifiers().testFlag(Qt::ShiftModifier));
    dragPoint_ = hit.point;
    dragTimer_->start();
}

void TextView::dragSelection() {
    const int y = qRound(dragPoint_.y());
    const int outside = y - std::clamp(y, 0, viewport()->height());
    if (outside == 0)
        return;
    scrollBy(outside);
    moveCaret(hitAt(dragPoint_).caret, true);
}

void TextView::wheelEvent(QWheelEvent* event) {
    const double notches = event->angleDelta().y() / wheelNotch;
    if (event->modifiers().testFlag(Qt::ControlModifier))
        setZoom(zoom_ * std::pow(1.1, notches));
    else
        scrollBy(event->pixelDelta().isNull() ? qRound(-notches * pixelsPerNotch * zoom_) : -event->pixelDelta().y());
}

void TextView::keyPressEvent(QKeyEvent* event) {
    if (text().empty())
        return event->ignore();
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer)
        if ((*layer)->keyPress(*event, *this))
            return;
    if (event->matches(QKeySequence::Copy))
        return copy();
    if (event->matches(QKeySequence::SelectAll))
        return setSelection({0, text().size()});
    // After scrolling by other means, the keys go on from what is in sight.
    const bool extend = event->modifiers().testFlag(Qt::ShiftModifier);
    const std::size_t caret = caret_;
    if (!extend && !lineInSight(caret_))
        caret_ = visibleSpan().start;
    const auto target = caretTarget(*event);
    caret_ = caret;
    if (!target)
        return event->ignore();
    moveCaret(*target, extend);
    const int height = viewport()->height();
    const auto box = caretBox(*target);
    if (!box || box->top() < 0 || box->bottom() > height) {
        const bool above = box ? box->top() < 0 : *target < visibleSpan().start;
        place(*target, above ? 0 : height - 2 * QFontMetrics(textFont()).height());
        rememberTop();
    }
}

std::optional<std::size_t> TextView::caretTarget(const QKeyEvent& event) {
    const bool control = event.modifiers().testFlag(Qt::ControlModifier);
    const int key = event.key();
    if (key == Qt::Key_Up || key == Qt::Key_Down)
        return lineStepped(key == Qt::Key_Down);
    caretX_.reset();
    const ParagraphPointer paragraph = paragraphAt(caret_);
    const int line = paragraph->lineOf(caret_);
    const Span span = paragraph->lineSpan(line);
    switch (key) {
    case Qt::Key_Left:
    case Qt::Key_Right: {
        const bool rightToLeft = paragraph->xOf(span.start, line) > paragraph->lineBox(line).center().x() + 1;
        return stepped((key == Qt::Key_Right) != rightToLeft, control);
    }
    case Qt::Key_Home:
        return control ? 0 : span.start;
    case Qt::Key_End:
        if (control)
            return text().size();
        // The end of a wrapped line is the start of the next.
        return span.end == paragraph->textEnd() ? span.end
                                                : paragraph->step(span.end, false, QTextLayout::SkipCharacters);
    case Qt::Key_PageUp:
    case Qt::Key_PageDown: {
        const QPointF point = caretBox(caret_).value_or(QRectF()).center();
        scrollBy((key == Qt::Key_PageDown ? 1 : -1) * viewport()->height() * 9 / 10);
        return hitAt(point).caret;
    }
    default:
        return std::nullopt;
    }
}

std::size_t TextView::stepped(bool forward, bool byWord) const {
    if (!forward && caret_ == 0)
        return 0;
    const ParagraphPointer paragraph = paragraphAt(forward ? caret_ : caret_ - 1);
    if (forward && caret_ >= paragraph->textEnd())
        return paragraph->span().end;
    if (!forward && caret_ > paragraph->textEnd())
        return paragraph->textEnd();
    return paragraph->step(caret_, forward, byWord ? QTextLayout::SkipWords : QTextLayout::SkipCharacters);
}

std::size_t TextView::lineStepped(bool down) {
    ParagraphPointer paragraph = paragraphAt(caret_);
    int line = paragraph->lineOf(caret_);
    if (!caretX_)
        caretX_ = paragraph->xOf(caret_, line);
    line += down ? 1 : -1;
    if (line < 0 || line >= paragraph->lineCount()) {
        const Span span = paragraph->span();
        if (down ? span.end == text().size() : span.start == 0)
            return down ? text().size() : 0;
        paragraph = paragraphAt(down ? span.end : span.start - 1);
        line = down ? 0 : paragraph->lineCount() - 1;
    }
    const std::size_t target = paragraph->offsetAt(*caretX_, line, QTextLine::CursorBetweenCharacters);
    const bool slipsOn = target == paragraph->span().end && target < text().size();
    return slipsOn ? paragraph->step(target, false, QTextLayout::SkipCharacters) : target;
}

void TextView::contextMenuEvent(QContextMenuEvent* event) {
    if (text().empty())
        return;
    const bool byKey = event->reason() == QContextMenuEvent::Keyboard;
    const QPointF point = byKey ? caretBox(caret_).value_or(QRectF()).center() + QPointF(1, 0) : QPointF(event->pos());
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(Tr::tr("Copy"), this, &TextView::copy)->setEnabled(!selection().empty());
    menu->addAction(Tr::tr("Select All"), this, [this] { setSelection({0, text().size()}); });
    for (const auto& layer : layers_) {
        menu->addSeparator();
        layer->addActions(*menu, hitAt(point), *this);
    }
    menu->popup(viewport()->mapToGlobal(point.toPoint()));
}

} // namespace chunkscope::ui
