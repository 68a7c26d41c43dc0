#pragma once

#include "core/read/pdf/page/page_image.h"
#include "core/read/source.h"
#include "core/recipe/recipe.h"

#include <memory>
#include <stop_token>
#include <string_view>

namespace chunkscope {

namespace pdf {
class PagedFile;
}

/// Draws the pages that Document::boxes refer to. Needs `chunkscope::pdf`. Every method may be slow, and one thread at
/// a time may use an object, so keep it on a worker.
class PageRenderer {
public:
    /// Whether documents with this Document::format have pages to draw: PDF and images.
    static bool supports(std::string_view format);

    /// Takes the password, the format and the limits from the options. Throws an Error.
    PageRenderer(std::shared_ptr<const Source> source, const ReadOptions& options);
    ~PageRenderer();
    PageRenderer(const PageRenderer&) = delete;
    PageRenderer& operator=(const PageRenderer&) = delete;

    std::size_t pageCount() const;

    /// Pages count from 0. A damaged page has the size of A4.
    PageSize pageSize(std::size_t page);

    /// The page in RGB on white, at `scale` pixels a point, or smaller where that would pass ReadOptions::maxPixels.
    /// Throws an Error for a damaged page, or Cancelled.
    PageImage render(std::size_t page, float scale, const std::stop_token& stop = {});

private:
    std::shared_ptr<const Source> source_;
    std::unique_ptr<pdf::PagedFile> file_;
};

} // namespace chunkscope
