#pragma once

#include "core/read/office/office.h"

namespace chunkscope::office {

/// A shared or inline string or a comment, plain or in runs, without its phonetic guides.
struct SheetString {
    explicit SheetString(Xml item);

    /// Trimmed.
    std::string text;
    /// So many bytes at its start have no font of their own, and are set in that of the cell.
    std::size_t inCellFont = 0;
};

/// Characters that XML cannot hold are stored as `_x000D_`, in UTF-16.
std::string withoutEscapes(std::string stored);

} // namespace chunkscope::office
