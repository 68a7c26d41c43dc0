#pragma once

// core/read/pdf/marks turns what MuPDF draws into PageMarks: glyphs with their characters and tags, strokes, pictures,
// check boxes and comments. Start with mark_device.cpp; page_player.cpp adds what a MuPDF device is not told.

#include "core/read/pdf/marks/typeface.h"
#include "core/read/pdf/mupdf/paged_file.h"
#include "core/read/pdf/page/page_marks.h"

namespace chunkscope::pdf {

/// What is drawn on a page. A damaged page gives what could be read. `fonts` is shared by the pages of the file, and
/// has its context. Throws Cancelled, or the Error of a limit.
PageMarks marksOf(PagedFile& file, KnownFonts& fonts, std::size_t page, const std::stop_token& stop);

} // namespace chunkscope::pdf
