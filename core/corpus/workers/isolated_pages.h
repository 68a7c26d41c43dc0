#pragma once

#include "core/corpus/workers/service.h"
#include "core/corpus/workers/worker_process.h"
#include "core/read/pdf/page_renderer.h"

namespace chunkscope {

/// What PageRenderer and `jpegPages` do, in a worker process of its own. A page that loses the worker fails with
/// ReaderLost, once and for all, and the other pages are still drawn. One thread at a time.
class IsolatedPages {
public:
    /// Opens the document. Throws an Error that names it, or Cancelled.
    IsolatedPages(std::shared_ptr<const Source> source, ReadOptions options, const Work& work = {},
                  WorkerOptions workerOptions = {});

    std::size_t pageCount() const { return sizes_.size(); }
    PageSize pageSize(std::size_t page) const { return sizes_.at(page); }

    PageImage render(std::size_t page, float scale, const std::stop_token& stop = {});
    std::string jpeg(std::size_t page, const std::stop_token& stop = {});

private:
    void open(const Work& work);
    std::vector<std::string> draw(std::string_view verb, std::size_t page, float scale, const std::stop_token& stop);

    std::shared_ptr<const Source> source_;
    ReadOptions options_;
    WorkerProcess worker_;
    std::vector<PageSize> sizes_;
    /// Whether the worker's process, if it still runs, has the document open.
    bool isOpen_ = false;
    std::vector<std::pair<std::size_t, ReaderLost>> failures_;
};

/// `jpegPages` through IsolatedPages, for ExportOptions::pictures.
std::function<std::string(std::size_t page, const std::stop_token&)>
isolatedJpegPages(std::shared_ptr<const Source> source, const ReadOptions& options);

namespace workers {

/// A document that is open in the worker. Only programs that link `chunkscope::pdf` can make one.
struct OpenPages {
    std::vector<PageSize> sizes;
    std::function<PageImage(std::size_t page, float scale)> render;
    std::function<std::string(std::size_t page)> jpeg;
};

Service pagesService(OpenPages (*open)(const std::shared_ptr<const Source>&, const ReadOptions&));

} // namespace workers

} // namespace chunkscope
