#include "tests/support/pdf_files.h"

#include "core/read/pdf/mupdf/context.h"
#include "tests/support/office_files.h"

#include <fmt/format.h>
#include <mupdf/pdf.h>

namespace chunkscope::test {

namespace {

constexpr float pageHeight = 792;
constexpr int scanDpi = 150;
constexpr std::size_t memoryMib = 256;

constexpr std::string_view hebrewMap =
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap "
    "1 begincodespacerange <00> <FF> endcodespacerange 3 beginbfrange <01> <01> <0066> "
    "<20> <60> <0020> <61> <7A> <05D0> endbfrange endcmap end end";

constexpr std::string_view japaneseMap =
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap "
    "1 begincodespacerange <00> <FF> endcodespacerange 3 beginbfrange <23> <23> <2F00> "
    "<41> <5A> <4E00> <61> <7A> <3042> endbfrange endcmap end end";

constexpr std::string_view emptyMap =
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap "
    "1 begincodespacerange <00> <FF> endcodespacerange 2 beginbfchar <2E> <FFFD> <78> <FFFD> endbfchar endcmap end end";

std::string stream(std::string_view entries, std::string_view data) {
    return fmt::format("<<{} /Length {}>>\nstream\n{}\nendstream", entries, data.size(), data);
}

std::string_view pixelsOf(const PageImage& image) {
    return {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size()};
}

std::string fileOf(const std::vector<std::string>& objects) {
    std::string file = "%PDF-1.7\n";
    std::string index = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
    for (std::size_t i = 0; i < objects.size(); ++i) {
        index += fmt::format("{:010} 00000 n \n", file.size());
        file += fmt::format("{} 0 obj\n{}\nendobj\n", i + 1, objects[i]);
    }
    return fmt::format("{}{}trailer\n<</Size {} /Root 1 0 R /Info 3 0 R>>\nstartxref\n{}\n%%EOF\n", file, index,
                       objects.size() + 1, file.size());
}

std::string bytesOf(const pdf::Owned<fz_buffer>& buffer) {
    return {reinterpret_cast<const char*>(buffer->data), buffer->len};
}

} // namespace

PdfPage& PdfPage::text(float x, float y, std::string_view words, float size, Face face) {
    content += fmt::format("BT /F{} {} Tf {} {} Td <{:02x}> Tj ET\n", static_cast<int>(face), size, x, pageHeight - y,
                           fmt::join(std::vector<unsigned char>(words.begin(), words.end()), ""));
    return *this;
}

PdfPage& PdfPage::lines(float x, float y, const std::vector<std::string>& all, Face face) {
    for (std::size_t i = 0; i < all.size(); ++i)
        text(x, y + 12.0F * i, all[i], 10, face);
    return *this;
}

PdfPage& PdfPage::table(float x, float y, const std::vector<std::vector<std::string>>& rows, bool ruled) {
    const std::size_t columns = rows.front().size();
    for (std::size_t r = 0; r < rows.size(); ++r)
        for (std::size_t c = 0; c < columns; ++c)
            text(x + 120.0F * c + 6, y + 20.0F * r + 14, rows[r][c], 10, r == 0 ? Face::Bold : Face::Regular);
    for (std::size_t r = 0; ruled && r <= rows.size(); ++r)
        rule(x, y + 20.0F * r, x + 120.0F * columns, y + 20.0F * r);
    for (std::size_t c = 0; ruled && c <= columns; ++c)
        rule(x + 120.0F * c, y, x + 120.0F * c, y + 20.0F * rows.size());
    return *this;
}

PdfPage& PdfPage::rule(float x1, float y1, float x2, float y2) {
    content += fmt::format("{} {} m {} {} l S\n", x1, pageHeight - y1, x2, pageHeight - y2);
    return *this;
}

PdfPage& PdfPage::raw(std::string_view operators) {
    content.append(operators).append("\n");
    return *this;
}

namespace {

std::vector<std::string> objectsOf(const std::vector<PdfPage>& pages, const std::vector<Bookmark>& bookmarks,
                                   std::string_view title) {
    const auto font = [](std::string_view name, std::string_view more = {}) {
        return fmt::format("<</Type /Font /Subtype /Type1 /BaseFont /{} /Encoding <</BaseEncoding /WinAnsiEncoding "
                           "/Differences [1 /fi]>> {}>>",
                           name, more);
    };
    std::vector<std::string> objects{"<</Type /Catalog /Pages 2 0 R /Outlines 4 0 R>>",
                                     "",
                                     fmt::format("<</Title ({})>>", title),
                                     "<<>>",
                                     font("Helvetica"),
                                     font("Helvetica-Bold"),
                                     font("Courier"),
                                     font("Helvetica", "/ToUnicode 9 0 R"),
                                     stream("", hebrewMap),
                                     font("Helvetica-Oblique"),
                                     "<</Type /Font /Subtype /Type1 /BaseFont /ZapfDingbats>>",
                                     font("Courier", "/ToUnicode 13 0 R"),
                                     stream("", japaneseMap),
                                     font("Times-Roman", "/ToUnicode 15 0 R"),
                                     stream("", emptyMap),
                                     "<</Type /Font /Subtype /Type1 /BaseFont /Symbol>>"};
    const auto add = [&](std::string object) {
        objects.push_back(std::move(object));
        return fmt::format("{} 0 R", objects.size());
    };
    std::vector<std::string> kids;
    for (const PdfPage& page : pages) {
        const PageImage& image = page.picture;
        const bool pictured = !image.pixels.empty();
        const std::string picture =
            pictured ? "/I " + add(stream(fmt::format("/Subtype /Image /Width {} /Height {} /ColorSpace /DeviceGray "
                                                      "/BitsPerComponent 8",
                                                      image.width, image.height),
                                          pixelsOf(image)))
                     : "";
        const std::string whole = image.width > image.height ? "792 0 0 612 0 0" : "612 0 0 792 0 0";
        const std::string matrix = page.pictureMatrix.empty() ? whole : page.pictureMatrix;
        const std::string content =
            add(stream(page.streamEntries, (pictured ? "q " + matrix + " cm /I Do Q\n" : "") + page.content));
        kids.push_back(add(fmt::format("<</Type /Page /Parent 2 0 R /Contents {} {} /Resources <</XObject <<{}>> /Font "
                                       "<</F0 5 0 R /F1 6 0 R /F2 7 0 R /F3 8 0 R /F4 10 0 R /F5 11 0 R "
                                       "/F6 12 0 R /F7 14 0 R /F8 16 0 R>>>> {}>>",
                                       content, image.width > image.height ? "/MediaBox [0 0 792 612]" : "", picture,
                                       page.entries)));
    }
    objects[1] =
        fmt::format("<</Type /Pages /MediaBox [0 0 612 792] /Count {} /Kids [{}]>>", kids.size(), fmt::join(kids, " "));
    const std::size_t first = objects.size() + 1;
    for (std::size_t i = 0; i < bookmarks.size(); ++i)
        add(fmt::format("<</Title ({}) /Parent 4 0 R /Dest [{} /Fit] {} {}>>", bookmarks[i].title,
                        kids[bookmarks[i].page], i > 0 ? fmt::format("/Prev {} 0 R", first + i - 1) : "",
                        i + 1 < bookmarks.size() ? fmt::format("/Next {} 0 R", first + i + 1) : ""));
    if (!bookmarks.empty())
        objects[3] = fmt::format("<</First {} 0 R /Last {} 0 R>>", first, objects.size());
    return objects;
}

} // namespace

std::string pdfOf(const std::vector<PdfPage>& pages, const std::vector<Bookmark>& bookmarks, std::string_view title) {
    return fileOf(objectsOf(pages, bookmarks, title));
}

std::string taggedPdfOf(PdfPage page, const std::vector<std::string>& types) {
    page.entries += " /StructParents 0";
    std::vector<std::string> objects = objectsOf({page}, {}, {});
    std::string elements;
    for (const std::string& type : types) {
        objects.push_back(fmt::format("<</S /{}>>", type));
        elements += fmt::format("{} 0 R ", objects.size());
    }
    objects.front() = fmt::format("<</Type /Catalog /Pages 2 0 R /StructTreeRoot <</RoleMap <</Chapter /H1>> "
                                  "/ParentTree <</Nums [0 [{}]]>>>>>>",
                                  elements);
    return fileOf(objects);
}

std::string encryptedPdf(const std::string& pdf, const std::string& password) {
    pdf_write_options options = pdf_default_write_options;
    options.do_encrypt = PDF_ENCRYPT_AES_256;
    password.copy(options.upwd_utf8, sizeof options.upwd_utf8 - 1);
    std::string_view("owner").copy(options.opwd_utf8, sizeof options.opwd_utf8 - 1);
    pdf::Context context(memoryMib);
    const auto input = context.make(fz_drop_stream, [&](fz_context* c) {
        return fz_open_memory(c, reinterpret_cast<const unsigned char*>(pdf.data()), pdf.size());
    });
    const auto document =
        context.make(pdf_drop_document, [&](fz_context* c) { return pdf_open_document_with_stream(c, input.get()); });
    const auto buffer = context.make(fz_drop_buffer, [](fz_context* c) { return fz_new_buffer(c, 1); });
    const auto output =
        context.make(fz_drop_output, [&](fz_context* c) { return fz_new_output_with_buffer(c, buffer.get()); });
    context.run([&](fz_context* c) {
        pdf_write_document(c, document.get(), output.get(), &options);
        fz_close_output(c, output.get());
    });
    return bytesOf(buffer);
}

PageImage scanOf(PdfPage page, int quarters) {
    page.entries += fmt::format(" /Rotate {}", 90 * quarters);
    PageRenderer renderer(std::make_shared<Source>(Source{"scan.pdf", pdfOf({page})}), {});
    PageImage image = renderer.render(0, scanDpi / 72.0F);
    std::uint8_t* pixels = image.pixels.data();
    const std::size_t count = image.pixels.size() / 3;
    for (std::size_t i = 0; i < count; ++i)
        pixels[i] = pixels[3 * i];
    image.pixels.resize(count);
    image.channels = 1;
    return image;
}

std::string pngOf(const PageImage& image) {
    pdf::Context context(memoryMib);
    std::vector<std::uint8_t> pixels = image.pixels;
    const auto pixmap = context.make(fz_drop_pixmap, [&](fz_context* c) {
        return fz_new_pixmap_with_data(c, fz_device_gray(c), image.width, image.height, nullptr, 0, image.width,
                                       pixels.data());
    });
    pixmap->xres = pixmap->yres = scanDpi;
    return bytesOf(context.make(fz_drop_buffer, [&](fz_context* c) {
        return fz_new_buffer_from_pixmap_as_png(c, pixmap.get(), fz_default_color_params);
    }));
}

std::string tiffOf(const std::vector<PageImage>& images) {
    std::string file("II*\0", 4);
    const auto put = [&](std::size_t value, int bytes) {
        for (int i = 0; i < bytes; ++i)
            file += static_cast<char>(value >> 8 * i);
    };
    for (const PageImage& image : images) {
        const std::size_t resolution = file.size() + 4;
        const std::size_t data = resolution + 8;
        put(data + image.pixels.size(), 4);
        put(scanDpi, 4);
        put(1, 4);
        file += pixelsOf(image);
        const std::vector<std::array<std::size_t, 3>> fields{{256, 4, static_cast<std::size_t>(image.width)},
                                                             {257, 4, static_cast<std::size_t>(image.height)},
                                                             {258, 3, 8},
                                                             {262, 3, 1},
                                                             {273, 4, data},
                                                             {279, 4, image.pixels.size()},
                                                             {282, 5, resolution},
                                                             {283, 5, resolution}};
        put(fields.size(), 2);
        for (const auto& [tag, type, value] : fields) {
            put(tag, 2);
            put(type, 2);
            put(1, 4);
            put(value, 4);
        }
    }
    put(0, 4);
    return file;
}

std::string epubOf(std::string_view title, const std::vector<std::string>& chapters, std::string_view encrypted) {
    std::map<std::string, std::string> files{
        {"mimetype", "application/epub+zip"},
        {"META-INF/container.xml",
         R"(<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>)"}};
    std::string manifest;
    std::string spine;
    for (std::size_t i = 0; i < chapters.size(); ++i) {
        files[fmt::format("{}.xhtml", i)] = "<html><body>" + chapters[i] + "</body></html>";
        manifest += fmt::format(R"(<item id="c{0}" href="{0}.xhtml" media-type="application/xhtml+xml"/>)", i);
        spine += fmt::format(R"(<itemref idref="c{}"/>)", i);
    }
    files["book.opf"] = fmt::format(R"(<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>{})"
                                    "</dc:title></metadata><manifest>{}</manifest><spine>{}</spine></package>",
                                    title, manifest, spine);
    if (!encrypted.empty())
        files["META-INF/encryption.xml"] =
            fmt::format(R"(<encryption><EncryptedData><CipherData><CipherReference URI="{}"/>)"
                        "</CipherData></EncryptedData></encryption>",
                        encrypted);
    return zipped(files);
}

} // namespace chunkscope::test
