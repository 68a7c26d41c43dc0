#pragma once

#include "core/pipeline/result.h"

#include <QRectF>

#include <vector>

namespace chunkscope::ui {

/// Words beside each other on a page that met the same fate.
struct PagePatch {
    enum class Fate { Chunked, Shared, Removed };

    /// In pixels from the page's top left.
    QRectF box;
    /// In the extracted text.
    Span source;
    /// Shared: the chunk before holds it too.
    Fate fate = Fate::Chunked;
    /// Unless it was removed.
    std::size_t chunk = 0;
    bool startsChunk = false;
    bool rightToLeft = false;
};

/// A word's place on a page of this size.
QRectF placeOf(const WordBox& word, QSizeF page);

/// What the result made of these words, which are places in `result.extracted->boxes`, in the order of the text. Words
/// that are neither removed nor in a chunk have no patch.
std::vector<PagePatch> patchesOf(const Result& result, const std::vector<std::uint32_t>& words, QSizeF page);

} // namespace chunkscope::ui
