#pragma once

#include "core/read/pdf/mupdf/paged_file.h"
#include "core/read/pdf/page/page_marks.h"
#include "core/text/document.h"

namespace chunkscope::pdf {

/// A page or a picture from which no text was read.
struct TextlessArea {
    UnreadPicture place;
    bool isScan = false; ///< the page has next to nothing else
};

/// The page's large pictures over which it has no text.
std::vector<TextlessArea> textlessPictures(const PageMarks& marks, std::uint32_t page);

/// Those of the areas, which come in the order of their pages, that look as if they held lines of print. Drawing a page
/// takes far longer than reading it, so a long run of areas with the same verdict is only sampled. Throws Cancelled.
std::vector<UnreadPicture> picturesWithText(const std::vector<TextlessArea>& areas, PagedFile& file,
                                            const std::stop_token& stop);

} // namespace chunkscope::pdf
