#pragma once

// core/read/pdf reads PDFs and scanned images. paged_reader.cpp takes each page from its text layer or from OCR, and
// compose.cpp makes one document of them. The folders are the stages, and each includes only those before it: page,
// mupdf, marks, layout, ocr, furniture, order, tables, flow, headings.

#include "core/base/work.h"
#include "core/read/pdf/page/file_kind.h"
#include "core/text/document.h"

namespace chunkscope::pdf {

/// Reads a PDF or an image: from the cache, else from the pages' text layers and by OCR.
Document readPaged(std::string_view bytes, FileKind kind, const ReadOptions& options, const Work& work);

} // namespace chunkscope::pdf
