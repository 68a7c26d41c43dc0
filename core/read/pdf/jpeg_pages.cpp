#include "core/read/pdf/jpeg_pages.h"

#include "core/read/pdf/page_renderer.h"

#include <cstdio>
#include <cstdlib>

// It needs the declarations of <cstdio> before it.
#include <jpeglib.h>

namespace chunkscope {

namespace {

/// In pixels. A4 comes out at 110 dpi, where footnotes can still be read.
constexpr float longerSide = 1280;
constexpr int quality = 65;

/// libjpeg ends the program on an error, but with these sizes and no file it has none short of a full memory.
std::string asJpeg(PageImage image) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct encoder{};
    encoder.err = jpeg_std_error(&errors);
    jpeg_create_compress(&encoder);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&encoder, &bytes, &size);
    encoder.image_width = image.width;
    encoder.image_height = image.height;
    encoder.input_components = image.channels;
    encoder.in_color_space = JCS_RGB;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, quality, TRUE);
    encoder.optimize_coding = TRUE;
    jpeg_start_compress(&encoder, TRUE);
    for (JSAMPROW row = image.pixels.data(); encoder.next_scanline < encoder.image_height;
         row += image.width * image.channels)
        jpeg_write_scanlines(&encoder, &row, 1);
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
    const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
    return {reinterpret_cast<const char*>(bytes), size};
}

} // namespace

std::function<std::string(std::size_t, const std::stop_token&)> jpegPages(std::shared_ptr<const Source> source,
                                                                          const ReadOptions& options) {
    return [renderer = std::make_shared<PageRenderer>(std::move(source), options)](std::size_t page,
                                                                                   const std::stop_token& stop) {
        const PageSize size = renderer->pageSize(page);
        return asJpeg(renderer->render(page, longerSide / std::max(size.width, size.height), stop));
    };
}

} // namespace chunkscope
