#pragma once

#include "ui/widgets/pages/page_patches.h"

class QPainter;

namespace chunkscope::ui {

/// A chunk's number in the margin beside its page.
struct PageLabel {
    /// In pixels from the page's top left.
    QRectF box;
    std::size_t chunk = 0;
};

/// Labels for the chunks that start on a page, each in the margin nearer to its start. Where there is no room for all,
/// the selected one is kept.
std::vector<PageLabel> labelsOf(const std::vector<PagePatch>& patches, std::optional<std::size_t> selected,
                                qreal pageWidth, QSizeF labelSize);

// The painter's origin is the page's top left.

/// Colours the picture of a page as a highlighter would, and greys what was removed.
void paintPatches(QPainter& painter, const std::vector<PagePatch>& patches, std::optional<std::size_t> selected);
/// A bracket beside each column's part of a parent. The set must have parents.
void paintParentsOnPage(QPainter& painter, const std::vector<PagePatch>& patches, const ChunkSet& set,
                        std::optional<std::size_t> selected);
void paintLabels(QPainter& painter, const std::vector<PageLabel>& labels, std::optional<std::size_t> selected);

} // namespace chunkscope::ui
