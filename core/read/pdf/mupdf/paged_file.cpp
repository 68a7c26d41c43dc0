#include "core/read/pdf/mupdf/paged_file.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/work.h"

#include <mupdf/pdf.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace chunkscope::pdf {

namespace {

constexpr PageSize a4{595, 842};
/// From this many pages on, finding each by walking the page tree takes longer than reading it.
constexpr std::size_t manyPages = 300;
/// MuPDF's rasterizer works in fixed point, and Tesseract's coordinates have 16 bits.
constexpr double longestSide = 32000;

const char* mediaType(std::string_view bytes, FileKind kind) {
    if (bytes.empty())
        throw Error(ErrorCode::Damaged, "The file is damaged: it has no bytes.", "Get a fresh copy.");
    if (kind != FileKind::Image)
        return "application/pdf";
    if (!isImage(bytes))
        throw Error(ErrorCode::Damaged, "The file is damaged, or is not a PNG, JPEG or TIFF image.",
                    "Save it again in one of these formats.");
    return imageType(bytes);
}

/// The digits that follow `at`, after any white space.
std::string_view digitsAfter(std::string_view text, std::size_t at) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n", at), text.size()));
    return text.substr(0, text.find_first_not_of("0123456789"));
}

/// Zero if there is none.
std::size_t numberOf(std::string_view digits) {
    std::size_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

/// When macOS appends changes to a PDF, the /Size of the last cross-reference stream may leave out that stream's own
/// object. MuPDF 1.25 then repairs the file, and loses changes. Gives the file with the right count, or else nothing.
std::string withObjectsRecounted(std::string_view pdf) {
    constexpr std::string_view pointer = "startxref";
    constexpr std::string_view key = "/Size";
    const std::size_t pointerAt = pdf.rfind(pointer);
    if (pointerAt == std::string_view::npos)
        return {};
    std::string_view head = pdf.substr(std::min(numberOf(digitsAfter(pdf, pointerAt + pointer.size())), pdf.size()));
    head = head.substr(0, head.find("stream"));
    const std::size_t keyAt = head.find(key);
    if (keyAt == std::string_view::npos)
        return {};
    const std::string_view size = digitsAfter(head, keyAt + key.size());
    if (size.empty() || size != digitsAfter(head, 0))
        return {};
    const auto sizeAt = static_cast<std::size_t>(size.data() - pdf.data());
    return std::string(pdf).replace(sizeAt, size.size(), std::to_string(numberOf(size) + 1));
}

} // namespace

PagedFile::PagedFile(std::string_view bytes, FileKind kind, const ReadOptions& options)
    : context_(options.maxUnpackedMib), maxPixels_(std::max<std::size_t>(options.maxPixels, 1)) {
    const char* type = mediaType(bytes, kind);
    const auto stream = context_.make(fz_drop_stream, [&](fz_context* context) {
        fz_register_document_handlers(context);
        return fz_open_memory(context, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    });
    const auto open = [&](fz_stream* source) {
        document_ = context_.make(
            fz_drop_document, [&](fz_context* context) { return fz_open_document_with_stream(context, type, source); });
    };
    open(stream.get());
    if (const std::string recounted = repaired() ? withObjectsRecounted(bytes) : ""; !recounted.empty()) {
        const auto copy = context_.make(fz_drop_buffer, [&](fz_context* context) {
            return fz_new_buffer_from_copied_data(context, reinterpret_cast<const unsigned char*>(recounted.data()),
                                                  recounted.size());
        });
        open(context_.make(fz_drop_stream, [&](fz_context* context) { return fz_open_buffer(context, copy.get()); })
                 .get());
    }
    unlock(options.password);

    int pages = 0;
    context_.run([&](fz_context* context) { pages = fz_count_pages(context, document_.get()); });
    if (pages <= 0)
        throw Error(ErrorCode::Damaged, "The file is damaged: it has no pages.",
                    "Get a fresh copy, or save it again from the program that made it.");
    pageCount_ = static_cast<std::size_t>(pages);
    if (pageCount_ > options.maxPages)
        throw limitError("The document", options.maxPages, "pages", "max-pages");
    if (kind == FileKind::Pdf && pageCount_ >= manyPages)
        indexPages();
}

void PagedFile::indexPages() {
    try {
        pageIndex_ = context_.make(pdf_drop_page_tree, [&](fz_context* context) {
            pdf_document* document = pdf_specifics(context, document_.get());
            pdf_load_page_tree(context, document);
            return document;
        });
    } catch (const Error& error) {
        // In a damaged tree the sound pages can still be found one by one.
        if (error.code() != ErrorCode::Damaged)
            throw;
    }
}

void PagedFile::unlock(const std::string& password) {
    bool open = true;
    context_.run([&](fz_context* context) {
        locked_ = fz_needs_password(context, document_.get()) != 0;
        open = !locked_ || fz_authenticate_password(context, document_.get(), password.c_str()) != 0;
    });
    if (!open)
        throw Error(ErrorCode::Password,
                    password.empty() ? "The PDF is encrypted and needs a password." : "The password is wrong.",
                    "Give the file's password with --password.");
}

bool PagedFile::repaired() {
    bool repaired = false;
    context_.run([&](fz_context* context) {
        pdf_document* document = pdf_specifics(context, document_.get());
        repaired = document != nullptr && pdf_was_repaired(context, document) != 0;
    });
    return repaired;
}

std::string PagedFile::title() {
    std::array<char, 1024> title{};
    try {
        context_.run([&](fz_context* context) {
            fz_lookup_metadata(context, document_.get(), FZ_META_INFO_TITLE, title.data(), title.size());
        });
    } catch (const Error&) {
        return {};
    }
    return collapsed(validUtf8(title.data()));
}

std::vector<OutlineEntry> PagedFile::outline() {
    std::vector<OutlineEntry> entries;
    try {
        const auto root = context_.make(fz_drop_outline,
                                        [&](fz_context* context) { return fz_load_outline(context, document_.get()); });
        std::vector<std::pair<const fz_outline*, int>> pending{{root.get(), 1}};
        while (!pending.empty()) {
            const fz_outline* node = pending.back().first;
            const int level = pending.back().second;
            pending.pop_back();
            if (node == nullptr)
                continue;
            pending.emplace_back(node->next, level);
            pending.emplace_back(node->down, level + 1);
            int page = -1;
            context_.run([&](fz_context* context) {
                fz_location place = node->page;
                if (place.page < 0 && node->uri != nullptr && fz_is_external_link(context, node->uri) == 0)
                    place = fz_resolve_link(context, document_.get(), node->uri, nullptr, nullptr);
                if (place.page >= 0)
                    page = fz_page_number_from_location(context, document_.get(), place);
            });
            if (page >= 0 && node->title != nullptr)
                entries.push_back({validUtf8(node->title), static_cast<std::size_t>(page), level});
        }
    } catch (const Error&) {
        return {};
    }
    return entries;
}

void PagedFile::load(std::size_t page) {
    if (page_ && pageNumber_ == page)
        return;
    page_.reset();
    auto loaded = context_.make(fz_drop_page, [&](fz_context* context) {
        return fz_load_page(context, document_.get(), static_cast<int>(page));
    });
    context_.run([&](fz_context* context) { bounds_ = fz_bound_page(context, loaded.get()); });
    const float area = (bounds_.x1 - bounds_.x0) * (bounds_.y1 - bounds_.y0);
    if (fz_is_empty_rect(bounds_) != 0 || !std::isnormal(area))
        bounds_ = {0, 0, a4.width, a4.height};
    page_ = std::move(loaded);
    pageNumber_ = page;
}

PageSize PagedFile::pageSize(std::size_t page) {
    try {
        load(page);
    } catch (const Error&) {
        return a4;
    }
    return {bounds_.x1 - bounds_.x0, bounds_.y1 - bounds_.y0};
}

void PagedFile::chargeContent(std::size_t page, const std::stop_token& stop) {
    constexpr std::size_t step = 1U << 20U;
    load(page);
    const auto content = context_.make(fz_drop_stream, [&](fz_context* context) {
        pdf_page* own = pdf_page_from_fz_page(context, page_.get());
        pdf_obj* contents = own != nullptr ? pdf_page_contents(context, own) : nullptr;
        return contents != nullptr ? pdf_open_contents_stream(context, own->doc, contents) : nullptr;
    });
    for (std::size_t got = step; content && got == step;) {
        if (stop.stop_requested())
            throw Cancelled();
        context_.run([&](fz_context* context) { got = fz_skip(context, content.get(), step); });
        unpacked_ += got;
        if (unpacked_ > context_.memoryLimit())
            context_.refuseMemory();
    }
}

bool PagedFile::play(std::size_t page, fz_device* device, float scale, const std::stop_token& stop,
                     decltype(&fz_run_page) player) {
    const std::size_t lossesBefore = context_.losses();
    load(page);
    fz_cookie cookie{};
    const std::stop_callback abort(stop, [&] { cookie.abort = 1; });
    const fz_matrix transform = fz_concat(fz_translate(-bounds_.x0, -bounds_.y0), fz_scale(scale, scale));
    try {
        context_.run([&](fz_context* context) {
            player(context, page_.get(), device, transform, &cookie);
            fz_close_device(context, device);
        });
    } catch (const Error&) {
        if (!stop.stop_requested())
            throw;
    }
    if (stop.stop_requested())
        throw Cancelled();
    return cookie.errors == 0 && context_.losses() == lossesBefore;
}

PageImage PagedFile::render(std::size_t page, float scale, Colors colors, const std::stop_token& stop) {
    const PageSize size = pageSize(page);
    const double width = size.width;
    const double height = size.height;
    const double largest =
        std::min(std::sqrt(static_cast<double>(maxPixels_) / (width * height)), longestSide / std::max(width, height));
    const double used = std::min<double>(scale, largest);
    const auto pixels = [&](double side) {
        return std::max(1, static_cast<int>(used < largest ? std::round(side * used) : side * used));
    };
    PageImage image{pixels(width), pixels(height), colors == Colors::Rgb ? 3 : 1, {}};
    const int stride = image.width * image.channels;
    image.pixels.assign(static_cast<std::size_t>(stride) * static_cast<std::size_t>(image.height), UINT8_MAX);

    const auto pixmap = context_.make(fz_drop_pixmap, [&](fz_context* context) {
        return fz_new_pixmap_with_data(context,
                                       colors == Colors::Rgb ? fz_device_rgb(context) : fz_device_gray(context),
                                       image.width, image.height, nullptr, 0, stride, image.pixels.data());
    });
    const auto device = context_.make(
        fz_drop_device, [&](fz_context* context) { return fz_new_draw_device(context, fz_identity, pixmap.get()); });
    play(page, device.get(), static_cast<float>(used), stop);
    return image;
}

} // namespace chunkscope::pdf
