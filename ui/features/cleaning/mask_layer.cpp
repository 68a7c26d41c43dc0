#include "ui/features/cleaning/mask_layer.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace chunkscope::ui {

std::vector<std::pair<Span, AppliedEdit>> MaskLayer::masksInSight(const TextView& view) const {
    std::vector<std::pair<Span, AppliedEdit>> masks;
    if (!session_.hasText() || view.document().get() != &session_.result().document())
        return masks;
    const Cleaned& cleaned = *session_.result().cleaned;
    const EditList& edits = cleaned.edits;
    if (edits.countOf(Rule::Pii) + edits.countOf(Rule::Urls) == 0)
        return masks;
    const std::string_view text = view.text().substr(0, view.visibleSpan().end);
    for (std::size_t at = text.find('[', view.visibleSpan().start); at < text.size(); at = text.find('[', at + 1)) {
        const std::size_t source = cleaned.map.toSource({at, at + 1}).start;
        for (std::size_t i = edits.firstFrom(source); i < edits.size() && edits[i].source.start == source; ++i) {
            const AppliedEdit edit = edits[i];
            if ((edit.rule == Rule::Pii || edit.rule == Rule::Urls) &&
                view.text().substr(at).starts_with(edit.replacement)) {
                masks.emplace_back(Span{at, at + edit.replacement.size()}, edit);
                break;
            }
        }
    }
    return masks;
}

void MaskLayer::paintOver(QPainter& painter, const TextView& view) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().muted);
    for (const auto& mask : masksInSight(view))
        for (const QRectF& box : view.boxes(mask.first))
            painter.drawRoundedRect(box.adjusted(-0.5, 1.5, 0.5, -0.5), 3, 3);
}

QString MaskLayer::hoverText(const TextHit& hit, const TextView& view) {
    for (const auto& [span, edit] : masksInSight(view))
        if (hit.onText && span.contains(hit.character))
            return Tr::tr("%1, replaced by the rule “%2”.").arg(qs(edit.reason), qs(describe(edit.rule).label));
    return {};
}

} // namespace chunkscope::ui
