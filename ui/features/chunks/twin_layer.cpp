#include "ui/features/chunks/twin_layer.h"

#include "core/export/report/twins.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QMenu>
#include <QPainter>

namespace chunkscope::ui {

bool TwinLayer::shows(const TextView& view) const {
    const Result& result = session_.result();
    return result.inspection && !result.chunks().empty() && view.document().get() == &result.document();
}

void TwinLayer::paintOver(QPainter& painter, const TextView& view) {
    const Result& result = session_.result();
    if (!shows(view) || result.inspection->dropped == 0)
        return;
    const std::vector<Chunk>& chunks = result.chunks();
    const Span visible = view.visibleSpan();
    std::size_t chunk = chunkAt(chunks, visible.start);
    while (chunk > 0 && chunks[chunk - 1].span.end > visible.start)
        --chunk;
    // What a dropped chunk shares with one that stays is still exported, so only the gaps between those are dimmed.
    std::size_t exported = visible.start;
    const auto dimUpTo = [&](std::size_t end) {
        if (exported < end)
            for (const QRectF& box : view.boxes({exported, end}))
                painter.fillRect(box, withAlpha(theme().base, 150));
    };
    bool afterDropped = false;
    for (; chunk < chunks.size() && chunks[chunk].span.start < visible.end; ++chunk) {
        if (result.isDropped(chunk)) {
            afterDropped = true;
            continue;
        }
        if (std::exchange(afterDropped, false))
            dimUpTo(chunks[chunk].span.start);
        exported = std::max(exported, chunks[chunk].span.end);
    }
    if (afterDropped)
        dimUpTo(visible.end);
}

QString TwinLayer::hoverText(const TextHit& hit, const TextView& view) {
    if (!shows(view) || !hit.onText)
        return {};
    const auto repeat = repeatOf(session_.result(), chunkAt(session_.result().chunks(), hit.character));
    return repeat ? Tr::tr("Chunk #%1: %2").arg(QString::number(repeat->chunk), qs(describe(*repeat))) : QString();
}

void TwinLayer::addActions(QMenu& menu, const TextHit& hit, TextView& view) {
    if (!shows(view))
        return;
    if (const auto& twin = session_.result().inspection->twins[chunkAt(session_.result().chunks(), hit.character)])
        menu.addAction(Tr::tr("Go to #%1, Which This Repeats").arg(twin->index), &view,
                       [this, index = twin->index] { session_.select(index); });
}

} // namespace chunkscope::ui
