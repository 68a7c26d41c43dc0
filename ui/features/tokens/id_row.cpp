#include "ui/features/tokens/id_row.h"

#include "ui/features/tokens/token_wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace chunkscope::ui {

namespace {

constexpr int rowMargin = 14;
constexpr int chipGap = 3;
constexpr int chipPadding = 4;
constexpr int widestChip = 160;

} // namespace

IdRow::IdRow(TextView& view, const TokenLayer& layer) : view_(view), layer_(layer) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setAccessibleName(Tr::tr("Token ids"));
    setCursor(Qt::PointingHandCursor);
    connect(&view, &TextView::viewChanged, this, &IdRow::arrange);
    connect(&view, &TextView::selectionChanged, this, &IdRow::arrange);
}

void IdRow::setLineCount(int lines) {
    lines_ = lines;
    updateGeometry();
}

QSize IdRow::sizeHint() const {
    return {0, lines_ * (2 * fontMetrics().height() + 2 * dp(chipGap)) + dp(chipGap)};
}

Span IdRow::marked() const {
    return view_.selection().empty() ? Span{view_.caret(), view_.caret() + 1} : view_.selection();
}

void IdRow::arrange() {
    const Span visible = view_.visibleSpan();
    const std::size_t wanted = visible.contains(marked().start) ? marked().start : visible.start;
    // The row stays put while the cursor moves within it.
    const bool follows = wanted != visible.start && !chips_.empty() && chips_.front().token.span.start <= wanted;
    layOutFrom(follows ? chips_.front().token.span.start : wanted);
    if (follows && (chips_.empty() || chips_.back().token.span.end <= wanted))
        layOutFrom(wanted);
    QStringList ids;
    for (const Chip& chip : chips_)
        ids << QString::number(chip.token.id);
    setAccessibleDescription(ids.join(' '));
    update();
}

void IdRow::layOutFrom(std::size_t offset) {
    chips_.clear();
    const QFontMetrics metrics = fontMetrics();
    const int height = 2 * metrics.height() + dp(chipGap);
    QPoint corner(rowMargin, 0);
    int line = 1;
    for (const Token& token : layer_.tokensOver({offset, view_.text().size()})) {
        // A dot stands for a space, as in the text above.
        const QString text =
            metrics.elidedText(spelling(view_.text(), token.span).replace(' ', u'·'), Qt::ElideRight, dp(widestChip));
        const int chipWidth =
            std::max(metrics.horizontalAdvance(text), metrics.horizontalAdvance(QString::number(token.id))) +
            2 * dp(chipPadding);
        if (corner.x() > rowMargin && corner.x() + chipWidth > width() - rowMargin) {
            if (++line > lines_)
                break;
            corner = {rowMargin, corner.y() + height + dp(chipGap)};
        }
        chips_.push_back({QRect(corner, QSize(chipWidth, height)), token, layer_.numberOf(token), text});
        corner.rx() += chipWidth + dp(chipGap);
    }
}

void IdRow::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Chip& chip : chips_) {
        const QRectF box = QRectF(chip.box).adjusted(0.5, 0.5, -0.5, -0.5);
        const QRectF upper(box.topLeft(), QSizeF(box.width(), box.height() / 2));
        painter.fillRect(box, theme().base);
        painter.fillRect(upper, theme().chunk(chip.number).selected);
        painter.setPen(chip.token.span.intersects(marked()) ? theme().text : theme().border);
        painter.drawRoundedRect(box, 2, 2);
        painter.setPen(theme().text);
        painter.drawText(upper, Qt::AlignCenter, chip.spelling);
        painter.drawText(upper.translated(0, upper.height()), Qt::AlignCenter, QString::number(chip.token.id));
    }
}

void IdRow::resizeEvent(QResizeEvent*) {
    arrange();
}

void IdRow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        arrange();
}

const IdRow::Chip* IdRow::chipAt(QPoint point) const {
    const auto found = std::ranges::find_if(chips_, [&](const Chip& chip) { return chip.box.contains(point); });
    return found == chips_.end() ? nullptr : &*found;
}

void IdRow::mousePressEvent(QMouseEvent* event) {
    if (const Chip* chip = chipAt(event->pos())) {
        const Span span = wholeCharacters(view_.text(), chip->token.span);
        view_.setSelection(span);
        view_.reveal(span);
        emit view_.caretMoved(span.start);
    }
}

bool IdRow::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const Chip* chip = chipAt(help.pos());
    QToolTip::showText(help.globalPos(),
                       chip != nullptr ? plainTip(describeToken(view_.text(), chip->token)) : QString(), this);
    return true;
}

} // namespace chunkscope::ui
