#pragma once

#include "core/read/pdf/ocr/recognition.h"
#include "core/read/pdf/page/page_image.h"

#include <functional>
#include <memory>
#include <optional>

namespace tesseract {
class TessBaseAPI;
}

namespace chunkscope::pdf {

/// A Tesseract engine with its languages loaded. It stays on the thread that made it. Images are grey.
class Recognizer {
public:
    /// What an image shows: a page with any layout, or one block of lines.
    enum class Extent { Page, Block };

    /// Takes Tesseract's names, joined by "+", or "osd" for `orientation`.
    explicit Recognizer(const std::string& languages);

    static bool installed();

    /// False if none of the languages could be loaded.
    bool ready() const { return api_ != nullptr; }
    const std::vector<std::string>& missingLanguages() const { return missing_; }

    /// The quarter turns clockwise by which the page lies; none if that is not clear.
    std::optional<int> orientation(const PageImage& image, int dpi);

    /// `goOn` is told the share that is done. If it says no, nothing is returned. It must not throw.
    Recognition recognize(const PageImage& image, int dpi, const std::function<bool(double)>& goOn,
                          Extent extent = Extent::Page);

private:
    void show(const PageImage& image, int dpi);

    std::shared_ptr<tesseract::TessBaseAPI> api_;
    std::vector<std::string> missing_;
};

} // namespace chunkscope::pdf
