#pragma once

#include <mupdf/fitz.h>

namespace chunkscope::pdf {

/// Plays a page to a MarkDevice as fz_run_page does, and also tells its Collector what a device is not told: tags,
/// the text that the file states for its glyphs (ActualText), links, comments and the state of check boxes.
void playForMarks(fz_context* context, fz_page* page, fz_device* device, fz_matrix transform, fz_cookie* cookie);

} // namespace chunkscope::pdf
