#include "ui/widgets/text/mark_layer.h"

#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace chunkscope::ui {

void MarkLayer::setMarks(std::shared_ptr<const Document> document, std::vector<Mark> marks) {
    document_ = std::move(document);
    marks_ = std::move(marks);
    std::stable_sort(marks_.begin(), marks_.end(), [](const Mark& a, const Mark& b) { return a.span < b.span; });
    reach_.clear();
    for (const Mark& mark : marks_)
        reach_.push_back(std::max(mark.span.end, reach_.empty() ? 0 : reach_.back()));
    view_.viewport()->update();
}

std::vector<const MarkLayer::Mark*> MarkLayer::marksIn(Span span) const {
    std::vector<const Mark*> found;
    for (std::size_t i = std::upper_bound(reach_.begin(), reach_.end(), span.start) - reach_.begin();
         document_ == view_.document() && i < marks_.size() && marks_[i].span.start < span.end; ++i)
        if (marks_[i].span.intersects(span))
            found.push_back(&marks_[i]);
    return found;
}

void MarkLayer::dimTheRest(QPainter& painter, const std::vector<const Mark*>& lit) const {
    QRegion rest(view_.textColumn().adjusted(-4, 0, 4, 0));
    for (const Mark* mark : lit)
        for (const QRectF& box : view_.boxes(mark->span))
            rest -= box.adjusted(-3, 0, 0, 0).toAlignedRect();
    for (const QRect& box : rest)
        painter.fillRect(box, withAlpha(theme().base, 150));
}

void MarkLayer::paintLabel(QPainter& painter, const Mark& mark, const QRectF& line) const {
    painter.save();
    painter.setFont(scaled(view_.textFont(), 0.75, true));
    const qreal height = painter.fontMetrics().height() + 2;
    const qreal width = std::max<qreal>(height, painter.fontMetrics().horizontalAdvance(mark.label) + 8);
    // The gutter's own label is on the chunk's first line.
    const QRectF box(view_.textColumn().left() - width - 8, line.center().y() - height / 2, width, height);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().accent);
    painter.drawRoundedRect(box, height / 2, height / 2);
    painter.setPen(theme().base);
    painter.drawText(box, Qt::AlignCenter, mark.label);
    painter.restore();
}

void MarkLayer::paintOver(QPainter& painter, const TextView& view) {
    const std::vector<const Mark*> marks = marksIn(view.visibleSpan());
    if (document_ == view.document() && !marks_.empty() && marks_.front().look == Look::Retrieved)
        dimTheRest(painter, marks);
    for (const Mark* mark : marks) {
        const std::vector<QRectF> boxes = view.boxes(mark->span);
        if (mark->look == Look::Retrieved) {
            if (!boxes.empty())
                paintLabel(painter, *mark, boxes[std::min<std::size_t>(1, boxes.size() - 1)]);
            continue;
        }
        for (const QRectF& box : boxes)
            paintEvidence(painter, box, mark->look);
    }
}

void MarkLayer::paintEvidence(QPainter& painter, const QRectF& box, Look look) {
    const qreal y = qRound(box.bottom()) - 3;
    if (look == Look::Lost)
        painter.fillRect(box, QBrush(withAlpha(theme().danger, 110), Qt::BDiagPattern));
    painter.setPen(QPen(look == Look::Whole ? theme().text : theme().danger, 2,
                        look == Look::Cut ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y));
}

QString MarkLayer::hoverText(const TextHit& hit, const TextView&) {
    QStringList tips;
    for (const Mark* mark : marksIn({hit.character, hit.character + 1}))
        tips << mark->tip;
    return hit.onText ? tips.join('\n') : QString();
}

} // namespace chunkscope::ui
