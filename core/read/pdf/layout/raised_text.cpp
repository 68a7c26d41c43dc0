#include "core/read/pdf/layout/raised_text.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/text/letters.h"

namespace chunkscope::pdf {

namespace {

// In ems of the text beside it: how far small type must stand above or below the baseline, and type of full size above.
constexpr float leastRise = 0.17F;
constexpr float leastDrop = 0.07F;
constexpr float leastRiseInFullSize = 0.25F;
/// A longer stretch that touches nothing is text of its own that happens to be on the line.
constexpr std::size_t longestLooseMark = 3;

enum class Shift : std::uint8_t { None, Raised, Lowered };

bool setsBaseline(const Glyph& glyph) {
    return !glyph.attached && isAlphanumeric(glyph.point);
}

/// The largest size that a fifth of the line has, so that an initial or one large sign does not count.
float mainSizeOf(const std::vector<Glyph>& glyphs) {
    std::vector<float> sizes;
    sizes.reserve(glyphs.size());
    for (const Glyph& glyph : glyphs)
        sizes.push_back(glyph.size);
    const auto chosen = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 5);
    std::nth_element(sizes.begin(), chosen, sizes.end(), std::greater<>());
    return *chosen;
}

Shift shiftOf(const Glyph& glyph, const Glyph& base, const Glyph* before) {
    const float rise = (base.y - glyph.y) / base.size;
    if (glyph.size <= indexSize * base.size)
        return rise > leastRise ? Shift::Raised : rise < -leastDrop ? Shift::Lowered : Shift::None;
    const bool touches = before != nullptr && !glyph.afterSpace && glyph.size < 1.05F * base.size;
    const bool isNumber = isAsciiDigit(glyph.point) || (isOneOf(glyph.point, U"-−") && !glyph.math);
    return touches && isNumber && rise > leastRiseInFullSize ? Shift::Raised : Shift::None;
}

std::vector<Shift> shiftsOf(const std::vector<Glyph>& glyphs) {
    const float size = mainSizeOf(glyphs);
    const auto isBase = [&](const Glyph& glyph) {
        return setsBaseline(glyph) && glyph.size > indexSize * size && indexSize * glyph.size < size;
    };
    std::vector<Shift> shifts(glyphs.size());
    auto base = std::find_if(glyphs.begin(), glyphs.end(), isBase);
    for (auto glyph = glyphs.begin(); glyph != glyphs.end() && base != glyphs.end(); ++glyph) {
        const auto i = static_cast<std::size_t>(glyph - glyphs.begin());
        shifts[i] = glyph->attached && i > 0 ? shifts[i - 1] : shiftOf(*glyph, *base, i > 0 ? &glyphs[i - 1] : nullptr);
        if (shifts[i] == Shift::None && isBase(*glyph))
            base = glyph;
    }
    return shifts;
}

} // namespace

void writeRaisedText(std::vector<Glyph>& glyphs) {
    // The invisible text of a scan has each word in a size and at a height of its own.
    if (glyphs.front().paint == Paint::None ||
        std::all_of(glyphs.begin(), glyphs.end(), [&](const Glyph& glyph) { return glyph.y == glyphs.front().y; }))
        return;
    const std::vector<Shift> shifts = shiftsOf(glyphs);
    std::vector<Glyph> written;
    written.reserve(glyphs.size());
    for (std::size_t first = 0, end = 0; first < glyphs.size(); first = end) {
        std::string text;
        for (; end < glyphs.size() && shifts[end] == shifts[first] && (end == first || !glyphs[end].afterSpace); ++end)
            if (shifts[first] != Shift::None)
                appendUtf8(text, glyphs[end].point);
        const bool followsText = first > 0 && !glyphs[first].afterSpace;
        const bool touches = followsText || (end < glyphs.size() && !glyphs[end].afterSpace);
        const bool couldJoinNumber =
            std::any_of(text.begin(), text.end(), isAsciiDigit) || (followsText && isDigit(glyphs[first - 1].point));
        if (text.empty() || !couldJoinNumber || (!touches && end - first > longestLooseMark)) {
            written.insert(written.end(), glyphs.data() + first, glyphs.data() + end);
            continue;
        }
        text = shifts[first] == Shift::Raised ? raised(text) : lowered(text);
        // The new text may be longer, by a caret and brackets. Its last characters share the last glyph's place.
        for (std::size_t at = 0, i = first; at < text.size(); at += decodeAt(text, at).size, ++i) {
            written.push_back(glyphs[std::min(i, end - 1)]);
            written.back().point = decodeAt(text, at).point;
            written.back().afterSpace = i == first && glyphs[first].afterSpace;
        }
    }
    glyphs = std::move(written);
}

} // namespace chunkscope::pdf
