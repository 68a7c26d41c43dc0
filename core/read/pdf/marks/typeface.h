#pragma once

#include <mupdf/fitz.h>

#include <array>
#include <utility>

namespace chunkscope::pdf {

struct Typeface {
    bool bold = false;
    bool monospaced = false;
    bool italic = false;
    bool math = false;
    /// It shows signs in the place of letters, as Wingdings does.
    bool symbols = false;
    /// Its glyphs are small drawings, which MuPDF may draw itself and then report as invisible text.
    bool type3 = false;
    /// Its em in the units of its nominal size. Bitmap fonts have units of their own.
    float em = 1;
};

struct KnownFont {
    fz_font* font = nullptr;
    Typeface typeface;
    /// Whether weight and slant have been measured on a letter's stem.
    bool measured = false;
    /// Glyphs that had to be recognised, with their characters, at their number modulo the size.
    std::array<std::pair<int, char32_t>, 64> recognised{};
};

/// The fonts of a file that were met last. Each is kept, so that no other takes its address.
class KnownFonts {
public:
    explicit KnownFonts(fz_context* context) : context_(context) {}
    ~KnownFonts();
    KnownFonts(const KnownFonts&) = delete;
    KnownFonts& operator=(const KnownFonts&) = delete;

    /// The span's font. Flags are often missing from embedded fonts, so the name counts too, and where that says
    /// nothing ("F1", or any Type 3 font), the shape of a letter. Call it inside the guard.
    KnownFont& of(const fz_text_span& span);

private:
    fz_context* context_;
    std::array<KnownFont, 48> fonts_{};
    std::size_t met_ = 0;
};

} // namespace chunkscope::pdf
