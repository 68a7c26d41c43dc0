#include "core/read/pdf/page_renderer.h"

#include "core/base/error.h"
#include "core/read/pdf/mupdf/paged_file.h"

namespace chunkscope {

bool PageRenderer::supports(std::string_view format) {
    return format == "pdf" || format == "image";
}

PageRenderer::PageRenderer(std::shared_ptr<const Source> source, const ReadOptions& options)
    : source_(std::move(source)) {
    try {
        file_ = std::make_unique<pdf::PagedFile>(source_->bytes, pdf::kindOf(*source_, options), options);
    } catch (const Error& error) {
        throw error.in(source_->name);
    }
}

PageRenderer::~PageRenderer() = default;

std::size_t PageRenderer::pageCount() const {
    return file_->pageCount();
}

PageSize PageRenderer::pageSize(std::size_t page) {
    return file_->pageSize(page);
}

PageImage PageRenderer::render(std::size_t page, float scale, const std::stop_token& stop) {
    return file_->render(page, scale, pdf::Colors::Rgb, stop);
}

} // namespace chunkscope
