#pragma once

#include "core/corpus/batch/batch.h"
#include "core/corpus/workers/isolated_pages.h"
#include "core/corpus/workers/isolated_reader.h"
#include "core/read/pdf/jpeg_pages.h"

namespace chunkscope {

/// Returns at once, unless this process was started as a worker: then it reads documents and draws pages for its
/// parent, and exits. Call it in `main` as soon as all formats are added. It is inline because it needs
/// `chunkscope::pdf`, which the core library does not link.
inline void serveWorkerIfAsked(int argc, char** argv) {
    const auto openPages = [](const std::shared_ptr<const Source>& source, const ReadOptions& options) {
        const auto renderer = std::make_shared<PageRenderer>(source, options);
        workers::OpenPages pages;
        for (std::size_t page = 0; page < renderer->pageCount(); ++page)
            pages.sizes.push_back(renderer->pageSize(page));
        pages.render = [renderer](std::size_t page, float scale) { return renderer->render(page, scale); };
        pages.jpeg = [source, options, jpegOf = decltype(jpegPages(source, options))()](std::size_t page) mutable {
            if (!jpegOf)
                jpegOf = jpegPages(source, options);
            return jpegOf(page, {});
        };
        return pages;
    };
    workers::serveIfAsked(argc, argv, {workers::readService(), workers::pagesService(openPages), batch::service()});
}

} // namespace chunkscope
