#pragma once

#include "core/base/work.h"
#include "core/read/pdf/page/outline_entry.h"
#include "core/read/pdf/page/sheet.h"
#include "core/text/document.h"

namespace chunkscope::pdf {

/// What a file says of itself, beside its pages.
struct FileFacts {
    std::size_t pages = 0;
    std::string title;
    std::vector<OutlineEntry> outline;
};

/// The document that the sheets, in the order of their pages, make up.
Document compose(std::vector<Sheet> sheets, const FileFacts& facts, const Work& work);

} // namespace chunkscope::pdf
