#include "ui/features/chunks/histogram.h"

#include "core/analyze/statistics.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace chunkscope::ui {

Histogram::Histogram(QWidget* parent) : QWidget(parent) {
    setObjectName("histogram");
    setAccessibleName(Tr::tr("Chunk sizes"));
    setToolTip(Tr::tr("How many chunks have each size. Left and Right pick a bar, and Enter its next chunk."));
    setFocusPolicy(Qt::TabFocus);
    setFixedHeight(dp(88));
}

void Histogram::setSizes(const Statistics& statistics, std::size_t limit) {
    constexpr std::size_t mostBars = 16;
    const std::size_t count = std::min(mostBars, limit);
    limit_ = limit;
    bars_.clear();
    if (statistics.chunks > 0) {
        median_ = statistics.medianSize();
        for (std::size_t i = 0; i < count; ++i)
            bars_.push_back({i == 0 ? 0 : limit * i / count + 1, limit * (i + 1) / count});
        if (statistics.maxSize() > limit)
            bars_.push_back({limit + 1, statistics.maxSize()});
        auto bar = bars_.begin();
        for (const auto& [size, chunks] : statistics.sizes) {
            while (size > bar->largest)
                ++bar;
            bar->chunks += chunks;
        }
        setAccessibleDescription(Tr::tr("From %1 to %2, with a median of %3.")
                                     .arg(number(statistics.minSize()), number(statistics.maxSize()))
                                     .arg(median_));
    }
    update();
}

void Histogram::setSelectedSize(std::optional<std::size_t> size) {
    selected_ = size;
    update();
}

const Histogram::Bar* Histogram::barAt(qreal x) const {
    const auto index = static_cast<std::size_t>(std::max(0.0, x) * static_cast<double>(bars_.size()) / width());
    return index < bars_.size() ? &bars_[index] : nullptr;
}

bool Histogram::isSelected(const Bar& bar) const {
    return selected_ && bar.smallest <= *selected_ && *selected_ <= bar.largest;
}

void Histogram::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const Theme& colors = theme();
    painter.setFont(scaled(font(), 0.86));
    const int floor = height() - painter.fontMetrics().height() - 2;
    painter.fillRect(0, floor, width(), hasFocus() ? 3 : 1, hasFocus() ? colors.accent : colors.border);
    if (bars_.empty())
        return;
    std::size_t most = 1;
    for (const Bar& bar : bars_)
        most = std::max(most, bar.chunks);
    const auto edge = [&](std::size_t i) {
        return static_cast<int>(i) * (width() - 1) / static_cast<int>(bars_.size());
    };
    for (std::size_t i = 0; i < bars_.size(); ++i) {
        const Bar& bar = bars_[i];
        const int tall = bar.chunks == 0 ? 0 : std::max(2, static_cast<int>(bar.chunks * (floor - 2) / most));
        painter.fillRect(edge(i), floor - tall, edge(i + 1) - edge(i) - 2, tall,
                         withAlpha(bar.smallest > limit_ ? colors.danger : colors.accent, isSelected(bar) ? 255 : 150));
        if (bar.largest == limit_)
            painter.fillRect(edge(i + 1) - 1, 0, 2, floor, colors.danger);
    }
    const QRect labels(0, floor + 2, width(), height() - floor - 2);
    painter.setPen(hasFocus() ? colors.accent : colors.muted);
    painter.drawText(labels, Qt::AlignLeft, "0");
    painter.drawText(labels, Qt::AlignHCenter,
                     Tr::tr("median %1").arg(number(static_cast<std::size_t>(qRound64(median_)))));
    painter.drawText(labels, Qt::AlignRight, Tr::tr("limit %1").arg(number(limit_)));
}

bool Histogram::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto& help = static_cast<const QHelpEvent&>(*event);
        if (const Bar* bar = barAt(help.x())) {
            QString text =
                Tr::tr("Sizes %1 to %2: %3.").arg(number(bar->smallest), number(bar->largest), chunksText(bar->chunks));
            if (bar->chunks > 0 && picked)
                text = Tr::tr("%1 Click to step through them.").arg(text);
            QToolTip::showText(help.globalPos(), text, this);
            return true;
        }
    }
    return QWidget::event(event);
}

void Histogram::mousePressEvent(QMouseEvent* event) {
    if (const Bar* bar = barAt(event->position().x()); bar && bar->chunks > 0 && picked)
        picked(*bar);
}

void Histogram::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const int step = key == Qt::Key_Right ? 1 : key == Qt::Key_Left ? -1 : 0;
    if (step == 0 && key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Space)
        return QWidget::keyPressEvent(event);
    std::vector<Bar> filled = bars_;
    std::erase_if(filled, [](const Bar& bar) { return bar.chunks == 0; });
    if (filled.empty() || !picked)
        return;
    const auto here = std::ranges::find_if(filled, [this](const Bar& bar) { return isSelected(bar); });
    picked(filled[std::clamp<std::ptrdiff_t>(here - filled.begin() + step, 0, std::ssize(filled) - 1)]);
}

} // namespace chunkscope::ui
