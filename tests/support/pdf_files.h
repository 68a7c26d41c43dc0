#pragma once

#include "core/read/pdf/page_renderer.h"

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::test {

/// In Hebrew, the letters "a" to "z" stand for alef to shin. They are drawn in the order given, from the left. Its
/// byte 1 is an fi ligature that claims to be an "f". In Japanese, small letters are kana
/// from あ on, capitals are ideographs from 一 on, and "#" is the radical ⼀. Unmapped says nothing about its glyphs.
enum class Face { Regular, Bold, Typewriter, Hebrew, Italic, Dingbats, Japanese, Unmapped, Symbol };

/// A US Letter page. Places are in points from its top left.
struct PdfPage {
    /// `y` is the baseline. The text is in Windows-1252.
    PdfPage& text(float x, float y, std::string_view words, float size = 10, Face face = Face::Regular);
    /// Lines under each other, 12 points apart, in 10-point type.
    PdfPage& lines(float x, float y, const std::vector<std::string>& all, Face face = Face::Regular);
    /// Cells 120 points apart, in rows 20 points apart. The first row is bold.
    PdfPage& table(float x, float y, const std::vector<std::vector<std::string>>& rows, bool ruled);
    PdfPage& rule(float x1, float y1, float x2, float y2);
    /// Operators of a content stream, as they are.
    PdfPage& raw(std::string_view operators);

    std::string content;
    /// More entries of the page's dictionary, and of its content stream's.
    std::string entries;
    std::string streamEntries;
    /// A grey picture that fills the page, if it has pixels.
    PageImage picture;
    /// The operands of `cm` that put the picture elsewhere.
    std::string pictureMatrix;
};

struct Bookmark {
    std::string title;
    std::size_t page = 0;
};

std::string pdfOf(const std::vector<PdfPage>& pages, const std::vector<Bookmark>& bookmarks = {},
                  std::string_view title = {});

/// A tagged PDF of one page, in which the marked content with the MCID n belongs to an element of type `types[n]`.
std::string taggedPdfOf(PdfPage page, const std::vector<std::string>& types);

/// The PDF under AES-256. With an empty password it is encrypted but opens for anyone.
std::string encryptedPdf(const std::string& pdf, const std::string& password);

/// A grey picture of the page at 150 dpi, lying turned clockwise by so many quarters.
PageImage scanOf(PdfPage page, int quarters = 0);

/// Files of grey pictures.
std::string pngOf(const PageImage& image);
std::string tiffOf(const std::vector<PageImage>& images);

/// A book whose chapters have these XHTML bodies, in "0.xhtml" and so on. It may declare one file encrypted.
std::string epubOf(std::string_view title, const std::vector<std::string>& chapters, std::string_view encrypted = {});

} // namespace chunkscope::test
