#pragma once

// core/read/pdf/ocr reads pictures of pages with Tesseract and gives Sheets, which then go through the same layout
// analysis as a text layer. Start with scans.cpp.

#include "core/base/work.h"
#include "core/read/pdf/mupdf/paged_file.h"
#include "core/read/pdf/page/sheet.h"

namespace chunkscope::pdf {

/// A page to be recognised, and what came of it.
struct Scan {
    std::uint32_t page = 0;
    /// The pixels along the longer side of the picture that fills the page; 0 if there is none.
    int pictureSide = 0;

    Sheet sheet;
    bool doubtful = false; ///< Tesseract was unsure of most words
    bool damaged = false;
};

struct OcrSetup {
    bool installed = true;
    bool ready = true; ///< at least one language was loaded
    std::vector<std::string> missingLanguages;
};

/// Recognises the pages side by side, each turned upright. Throws Cancelled, or the Error of a limit.
OcrSetup recognize(std::vector<Scan>& scans, PagedFile& file, const std::string& languages, const Work& work);

} // namespace chunkscope::pdf
