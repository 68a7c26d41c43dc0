#pragma once

// core/read/pdf/mupdf wraps MuPDF. PagedFile opens a file and plays or draws its pages; context.h has the guard that
// turns MuPDF's errors into exceptions and caps its memory.

#include "core/read/pdf/mupdf/context.h"
#include "core/read/pdf/page/file_kind.h"
#include "core/read/pdf/page/outline_entry.h"
#include "core/read/pdf/page/page_image.h"

#include <stop_token>
#include <string>
#include <vector>

struct pdf_document;

namespace chunkscope::pdf {

enum class Colors { Rgb, Grey };

/// An open PDF or image. The bytes must outlive it. One thread at a time may use it. Failures are Errors.
class PagedFile {
public:
    PagedFile(std::string_view bytes, FileKind kind, const ReadOptions& options);

    Context& context() { return context_; }
    std::size_t pageCount() const { return pageCount_; }
    /// Whether opening took a password.
    bool locked() const { return locked_; }
    /// Whether the file's index of objects was broken and had to be rebuilt.
    bool repaired();

    /// The title in the metadata; empty if there is none.
    std::string title();
    /// The bookmarks in their order; none if they are damaged.
    std::vector<OutlineEntry> outline();

    /// A4 if the page is damaged.
    PageSize pageSize(std::size_t page);

    /// Counts what the page's content unpacks to against the limit for the whole file. MuPDF unpacks it piece by piece,
    /// so that the cap on memory would never stop it. Throws Cancelled.
    void chargeContent(std::size_t page, const std::stop_token& stop);
    /// Sends the page, with its annotations and form fields, to the device, and closes that. The device sees points
    /// times `scale`, from the page's top left. Says whether all of the page could be read. Throws Cancelled.
    bool play(std::size_t page, fz_device* device, float scale, const std::stop_token& stop,
              decltype(&fz_run_page) player = fz_run_page);

    /// As PageRenderer::render.
    PageImage render(std::size_t page, float scale, Colors colors, const std::stop_token& stop);

private:
    void unlock(const std::string& password);
    void indexPages();
    /// Keeps the page until another is asked for.
    void load(std::size_t page);

    Context context_;
    std::size_t maxPixels_;
    Owned<fz_document> document_;
    Owned<pdf_document> pageIndex_;
    std::size_t pageCount_ = 0;
    bool locked_ = false;
    std::size_t unpacked_ = 0;
    Owned<fz_page> page_;
    std::size_t pageNumber_ = 0;
    fz_rect bounds_{};
};

} // namespace chunkscope::pdf
