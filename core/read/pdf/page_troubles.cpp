#include "core/read/pdf/page_troubles.h"

#include "core/base/wording.h"

#include <algorithm>

namespace chunkscope::pdf {

namespace {

/// "page 2", "pages 2, 4-9 and 12"
std::string named(const PageTroubles::Pages& pages) {
    std::vector<std::string> ranges;
    for (auto page = pages.begin(); page != pages.end();) {
        const std::uint32_t first = *page;
        std::uint32_t last = first;
        for (++page; page != pages.end() && *page == last + 1; ++page)
            ++last;
        ranges.push_back(std::to_string(first + 1) + (last > first ? "-" + std::to_string(last + 1) : ""));
    }
    const std::string last = ranges.back();
    ranges.pop_back();
    return (pages.size() == 1 ? "page " : "pages ") + joined(ranges, ", ") + (ranges.empty() ? "" : " and ") + last;
}

} // namespace

std::vector<std::string> PageTroubles::warnings() const {
    std::vector<std::string> all;
    if (repaired)
        all.emplace_back("The file is damaged or cut short and had to be repaired, so text may be missing.");
    if (tesseractMissing)
        all.emplace_back(
            "Scans cannot be read, because Tesseract is not installed. Install the package tesseract-ocr.");
    for (const std::string& language : missingLanguages) {
        std::string package = printable(language);
        std::replace(package.begin(), package.end(), '_', '-');
        all.push_back("The OCR language pack \"" + printable(language) +
                      "\" is missing. Install the package tesseract-ocr-" + package +
                      ", or choose another with --ocr-language.");
    }
    const auto add = [&](const Pages& pages, const char* before, const char* after) {
        if (!pages.empty())
            all.push_back(before + named(pages) + after);
    };
    add(damaged, "The content of ", " is damaged, so text may be missing there.");
    add(scannedWithOcrOff, "There is a scan or a picture and next to no text on ",
        ", and OCR is off. Use --ocr auto to read it.");
    add(withoutText, "No text was found on ", ".");
    add(unmapped, "A font on ",
        " does not say which characters it draws, so U+FFFD stands for them. Try --ocr always.");
    add(doubtful, "OCR is unsure of the text on ", ". Check the scan's quality and --ocr-language.");
    return all;
}

} // namespace chunkscope::pdf
