#include "core/read/pdf/pdf_formats.h"

#include "core/read/document_builder.h"
#include "core/read/formats.h"
#include "core/read/pdf/mupdf/paged_file.h"
#include "core/text/utf8.h"

namespace chunkscope {

namespace {

Document readPdf(const Source& source, const ReadOptions& options, const Work& work) {
    pdf::PagedFile file(source.bytes, pdf::FileKind::Pdf, options);
    DocumentBuilder builder;
    builder.document().title = file.title();
    for (std::size_t page = 0; page < file.pageCount(); ++page) {
        work.report("Reading pages", static_cast<double>(page) / static_cast<double>(file.pageCount()));
        builder.startPage();
        const PageSize size = file.pageSize(page);
        const auto text = file.context().make(
            fz_drop_stext_page, [](fz_context* context) { return fz_new_stext_page(context, fz_infinite_rect); });
        const auto device = file.context().make(
            fz_drop_device, [&](fz_context* context) { return fz_new_stext_device(context, text.get(), nullptr); });
        file.play(page, device.get(), 1, work.stop);
        for (const fz_stext_block* block = text->first_block; block != nullptr; block = block->next) {
            std::string words;
            for (const fz_stext_line* line = block->u.t.first_line; line != nullptr; line = line->next) {
                for (const fz_stext_char* c = line->first_char; c != nullptr; c = c->next)
                    appendUtf8(words, c->c > 0 ? static_cast<char32_t>(c->c) : U' ');
                words += words.ends_with('-') ? '\n' : ' ';
            }
            const Span span = builder.paragraph(validUtf8(words));
            const fz_rect box = block->bbox;
            if (!span.empty())
                builder.document().boxes.push_back({span, static_cast<std::uint32_t>(page), box.x0 / size.width,
                                                    box.y0 / size.height, box.x1 / size.width, box.y1 / size.height});
        }
    }
    return builder.finish();
}

} // namespace

void addPdfFormats() {
    addFormat({"pdf", "PDF", {".pdf"}, pdf::isPdf, readPdf});
}

} // namespace chunkscope
