#pragma once

#include "core/read/pdf/layout/page_marks.h"
#include "core/read/pdf/mupdf/paged_file.h"

namespace chunkscope::pdf {

/// The glyphs, strokes and pictures of a page. Invisible text counts, since that is how scans carry theirs. A damaged
/// page gives what could be read. Throws Cancelled, or the Error of a limit.
PageMarks marksOf(PagedFile& file, std::size_t page, const std::stop_token& stop);

} // namespace chunkscope::pdf
