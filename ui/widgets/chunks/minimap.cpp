#include "ui/widgets/chunks/minimap.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/chunks/chunk_wording.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace chunkscope::ui {

namespace {

constexpr int markHeight = 4;
constexpr int leastFrameHeight = 10;
/// Separates bands that can be told apart from a shimmer, in pixels for each chunk.
constexpr std::size_t leastBand = 2;

} // namespace

Minimap::Minimap(TextView& view, QWidget* parent) : QWidget(parent), view_(view) {
    setObjectName("minimap");
    setAccessibleName(Tr::tr("Map of the document"));
    setToolTip(Tr::tr("The whole document. Click or drag to go somewhere."));
    setFixedWidth(dp(26));
    setAttribute(Qt::WA_OpaquePaintEvent);
    // In a long text the frame stays where it is for many screens.
    connect(&view, &TextView::viewChanged, this, [this] {
        if (frame() != paintedFrame_)
            update();
    });
    connect(&view, &TextView::documentChanged, this, qOverload<>(&QWidget::update));
}

void Minimap::setResult(Result result, std::shared_ptr<const FindingIndex> findings) {
    result_ = std::move(result);
    findings_ = std::move(findings);
    update();
}

void Minimap::setSelected(std::optional<std::size_t> chunk) {
    selected_ = chunk;
    update();
}

std::size_t Minimap::offsetAt(qreal y) const {
    return static_cast<std::size_t>(std::clamp(y / height(), 0.0, 1.0) * static_cast<double>(view_.text().size()));
}

int Minimap::yOf(std::size_t offset) const {
    return static_cast<int>(offset * static_cast<std::size_t>(height()) /
                            std::max<std::size_t>(1, view_.text().size()));
}

QRect Minimap::frame() const {
    const Span visible = view_.visibleSpan();
    const int tall = std::max(leastFrameHeight, yOf(visible.end) - yOf(visible.start));
    return {1, std::min(yOf(visible.start), height() - tall), width() - 1, tall};
}

std::optional<std::size_t> Minimap::findingBetween(int top, int bottom) const {
    const auto startingBefore = [&](int y) {
        const std::size_t offset = offsetAt(y);
        const std::size_t chunk = chunkAt(result_.chunks(), offset);
        return result_.chunks()[chunk].span.start < offset ? chunk + 1 : chunk;
    };
    const std::size_t first = startingBefore(top);
    const std::size_t end = startingBefore(bottom);
    if (first >= end)
        return std::nullopt;
    const auto grave = firstBetween(findings_->grave, first, end - 1);
    return grave ? grave : firstBetween(findings_->marked, first, end - 1);
}

std::size_t Minimap::chunkNear(int y) const {
    return findingBetween(y - markHeight, y + markHeight).value_or(chunkAt(result_.chunks(), offsetAt(y)));
}

void Minimap::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const Theme& colors = theme();
    painter.fillRect(rect(), colors.window);
    paintedFrame_ = frame();
    if (hasChunks()) {
        const std::vector<Chunk>& chunks = result_.chunks();
        if (chunks.size() * leastBand > static_cast<std::size_t>(height()))
            painter.fillRect(rect(), colors.highlight);
        else
            for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) {
                const int top = yOf(chunks[chunk].span.start);
                const int bottom = chunk + 1 < chunks.size() ? yOf(chunks[chunk + 1].span.start) : height();
                painter.fillRect(0, top, width(), bottom - top, colors.chunk(chunk).fill);
            }
        for (int y = 0; y < height(); y += markHeight) {
            if (const auto chunk = findingBetween(y, y + markHeight)) {
                const bool grave = anyGrave(result_.analysis->chunks[*chunk].findings);
                const int wide = grave ? width() / 2 : width() / 4;
                painter.fillRect(width() - wide, y, wide, markHeight - 1, grave ? colors.danger : colors.warning);
            }
        }
        if (selected_ && *selected_ < chunks.size()) {
            const Span span = chunks[*selected_].span;
            painter.fillRect(1, yOf(span.start), 6, std::max(3, yOf(span.end) - yOf(span.start)),
                             colors.chunk(*selected_).strong);
        }
    }
    painter.fillRect(0, 0, 1, height(), colors.border);
    if (!view_.text().empty()) {
        painter.setPen(QPen(colors.text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(frame().adjusted(1, 1, -1, -1));
    }
}

bool Minimap::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !hasChunks())
        return QWidget::event(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    QToolTip::showText(help.globalPos(), plainTip(chunkSummary(result_, chunkNear(help.y()))), this,
                       QRect(0, help.y() - 1, width(), 3));
    return true;
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    const int y = event->position().toPoint().y();
    const bool onFrame = y >= frame().top() && y <= frame().bottom();
    grip_ = onFrame ? y - frame().top() : frame().height() / 2;
    if (onFrame)
        return;
    view_.scrollTo(offsetAt(y - grip_));
    if (hasChunks() && picked)
        picked(chunkNear(y));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton))
        view_.scrollTo(offsetAt(event->position().y() - grip_));
}

void Minimap::wheelEvent(QWheelEvent* event) {
    view_.scrollBy(-event->angleDelta().y() * 2);
}

} // namespace chunkscope::ui
