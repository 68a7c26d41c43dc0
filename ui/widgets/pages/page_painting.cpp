#include "ui/widgets/pages/page_painting.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/chunks/chunk_layer.h"
#include "ui/widgets/chunks/gutter.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace chunkscope::ui {

namespace {

constexpr qreal labelGap = 4;

/// Paper is white in the dark theme too, whose own fills would hide the print.
QColor fillOnPaper(std::size_t chunk, bool selected) {
    const Theme::Hue& hue = theme().chunk(chunk);
    if (!theme().dark)
        return selected ? hue.selected : hue.fill;
    const double share = selected ? 0.5 : 0.24;
    const auto tint = [&](int part) { return 255 - qRound(share * (255 - part)); };
    return {tint(hue.strong.red()), tint(hue.strong.green()), tint(hue.strong.blue())};
}

} // namespace

std::vector<PageLabel> labelsOf(const std::vector<PagePatch>& patches, std::optional<std::size_t> selected,
                                qreal pageWidth, QSizeF labelSize) {
    std::vector<PageLabel> labels;
    for (const bool ofSelected : {true, false})
        for (const PagePatch& patch : patches) {
            if (!patch.startsChunk || (patch.chunk == selected) != ofSelected)
                continue;
            const bool left = (patch.rightToLeft ? patch.box.right() : patch.box.left()) < pageWidth / 2;
            const QRectF box({left ? -labelGap - labelSize.width() : pageWidth + labelGap,
                              patch.box.center().y() - labelSize.height() / 2},
                             labelSize);
            if (std::none_of(labels.begin(), labels.end(),
                             [&](const PageLabel& label) { return label.box.intersects(box); }))
                labels.push_back({box, patch.chunk});
        }
    return labels;
}

void paintPatches(QPainter& painter, const std::vector<PagePatch>& patches, std::optional<std::size_t> selected) {
    painter.save();
    for (const PagePatch& patch : patches) {
        const QRect box = patch.box.toAlignedRect();
        if (patch.fate == PagePatch::Fate::Removed) {
            painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
            painter.fillRect(box.adjusted(-1, -1, 1, 1), QColor(222, 224, 228, 175));
            continue;
        }
        // Unlike multiplying, this leaves no darker seam where two lines touch.
        painter.setCompositionMode(QPainter::CompositionMode_Darken);
        const QColor fill = fillOnPaper(patch.chunk, patch.chunk == selected);
        const QColor strong = theme().chunk(patch.chunk).strong;
        if (patch.fate == PagePatch::Fate::Shared) {
            // One colour is pale and the other deep, so that the stripes show by lightness alone.
            const bool beforeIsDeep = patch.chunk - 1 == selected;
            painter.fillRect(box,
                             stripes(fillOnPaper(patch.chunk - 1, beforeIsDeep),
                                     fillOnPaper(patch.chunk, !beforeIsDeep), painter.device()->devicePixelRatioF()));
        } else {
            painter.fillRect(box, fill);
        }
        if (patch.startsChunk)
            painter.fillRect(patch.rightToLeft ? box.right() + 1 : box.left() - 3, box.top(), 3,
                             std::min(box.height(), 3 * box.width()), strong);
    }
    painter.restore();
}

void paintParentsOnPage(QPainter& painter, const std::vector<PagePatch>& patches, const ChunkSet& set,
                        std::optional<std::size_t> selected) {
    constexpr qreal gap = 11;
    // In lines. The next column starts far above the end of this one, and a table's next cell only a little.
    constexpr qreal columnRise = 4;
    QRectF text;
    for (const PagePatch& patch : patches)
        if (patch.fate != PagePatch::Fate::Removed)
            text |= patch.box;
    QRectF column;
    std::size_t parent = 0;
    bool starts = false;
    const auto paintColumn = [&](bool ends) {
        // Paper is white in both themes.
        const bool chosen = selected && *selected < set.chunks.size() && set.chunks[*selected].parent == parent;
        // What is indented or centred in the first column has its bracket in the margin, like the rest.
        const qreal left = column.left() - text.left() < text.width() / 4 ? text.left() : column.left();
        if (!column.isNull())
            paintParentBracket(painter, QRectF(left - gap, column.top(), 0, column.height()), starts, ends,
                               chosen ? Qt::black : Qt::darkGray);
        column = {};
    };
    for (const PagePatch& patch : patches) {
        if (patch.fate == PagePatch::Fate::Removed)
            continue;
        const std::size_t own = set.chunks[patch.chunk].parent;
        const bool nextColumn =
            patch.box.left() > column.right() && patch.box.bottom() < column.bottom() - columnRise * patch.box.height();
        if (own != parent || nextColumn)
            paintColumn(own != parent);
        if (column.isNull())
            starts = patch.startsChunk && (patch.chunk == 0 || set.chunks[patch.chunk - 1].parent != own);
        parent = own;
        column |= patch.box;
    }
    paintColumn(false);
}

void paintLabels(QPainter& painter, const std::vector<PageLabel>& labels, std::optional<std::size_t> selected) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaled(painter.font(), 0.85, true));
    for (const PageLabel& label : labels) {
        const QColor strong = theme().chunk(label.chunk).strong;
        if (label.chunk == selected) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(strong);
            painter.drawRoundedRect(label.box, 3, 3);
        }
        painter.setPen(label.chunk == selected ? theme().base : strong);
        painter.drawText(label.box, Qt::AlignCenter | Qt::TextDontClip, "#" + QString::number(label.chunk));
    }
    painter.restore();
}

} // namespace chunkscope::ui
