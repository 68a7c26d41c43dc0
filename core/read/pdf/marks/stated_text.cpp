#include "core/base/utf8.h"
#include "core/read/pdf/marks/characters.h"
#include "core/read/pdf/marks/glyph_repairs.h"
#include "core/read/pdf/page/text_shape.h"
#include "core/read/pdf/page/turn.h"

#include <algorithm>
#include <span>

namespace chunkscope::pdf {

namespace {

using Glyphs = std::span<const Glyph>;
using StatedWords = std::vector<std::u32string>;

/// In ems. Marks and indices stand off the baseline by less, and the next line by more.
constexpr float nextLineDrop = 0.9F;
constexpr float statedSpace = 0.25F;

StatedWords statedWords(std::string_view bytes) {
    const std::string text = validUtf8(bytes);
    StatedWords words(1);
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size) {
        const char32_t stated = decodeAt(text, at).point;
        if (isSpace(stated) || stated < ' ')
            words.emplace_back();
        else if (stated != 0xFEFF)
            words.back() += characterOf(static_cast<int>(stated));
    }
    std::erase(words, std::u32string());
    return words;
}

bool spell(Glyphs glyphs, const StatedWords& words) {
    std::u32string stated;
    for (const std::u32string& word : words)
        stated += word;
    return std::ranges::equal(glyphs, stated, {}, &Glyph::point);
}

/// Spreads the words over the place of one line of glyphs. Each becomes one glyph with the rest of it attached, so that
/// its characters keep the stated order.
void spread(StatedWords words, Glyphs line, std::vector<Glyph>& result) {
    const auto narrower = [](const Glyph& a, const Glyph& b) { return a.advance < b.advance; };
    const Glyph widest = *std::max_element(line.begin(), line.end(), narrower);
    const Turn turn(widest.angle);
    const Turn back(-widest.angle);
    const float baseline = turn.y(widest.x, widest.y);
    float start = turn.x(widest.x, widest.y);
    float end = start;
    for (const Glyph& glyph : line) {
        if (glyph.advance > 0) {
            start = std::min(start, turn.x(glyph.x, glyph.y));
            end = std::max(end, turn.x(glyph.x, glyph.y) + glyph.advance);
        }
    }
    if (isRightToLeft(words.front().front()))
        std::reverse(words.begin(), words.end());
    std::size_t characters = 0;
    for (const std::u32string& word : words)
        characters += word.size();
    const float step = (end - start) / static_cast<float>(characters);
    for (const std::u32string& word : words) {
        const float width = step * static_cast<float>(word.size());
        Glyph glyph = widest;
        glyph.x = back.x(start, baseline);
        glyph.y = back.y(start, baseline);
        glyph.advance = width - (&word == &words.back() ? 0 : std::min(statedSpace * glyph.size, width / 2));
        glyph.afterSpace = &word != &words.front() || line.front().afterSpace;
        glyph.attached = false;
        for (const char32_t c : word) {
            glyph.point = c;
            result.push_back(glyph);
            glyph.attached = true;
            glyph.afterSpace = false;
            glyph.advance = 0;
        }
        start += width;
    }
}

/// Each line of glyphs gets its share of the words.
void replace(Glyphs glyphs, const StatedWords& words, std::vector<Glyph>& result) {
    const Turn turn(glyphs.front().angle);
    const auto baselineOf = [&](std::size_t i) { return turn.y(glyphs[i].x, glyphs[i].y); };
    std::size_t placed = 0;
    for (std::size_t first = 0, end = 0; first < glyphs.size(); first = end) {
        while (end < glyphs.size() &&
               std::abs(baselineOf(end) - baselineOf(first)) <= nextLineDrop * glyphs[first].size)
            ++end;
        const std::size_t due = (words.size() * end + glyphs.size() - 1) / glyphs.size();
        if (due > placed)
            spread({words.data() + placed, words.data() + due}, glyphs.subspan(first, end - first), result);
        placed = due;
    }
}

} // namespace

void applyStatedTexts(Collector& collector) {
    const Glyphs drawn = collector.marks.glyphs;
    std::vector<Glyph> result;
    std::size_t copied = 0;
    for (const StatedText& stated : collector.statedTexts) {
        const Glyphs glyphs = drawn.subspan(stated.firstGlyph, stated.endGlyph - stated.firstGlyph);
        const StatedWords words = statedWords(stated.text.of(collector.strings));
        // Leader dots and hyphens are often stated to be nothing. They are seen, though, and cleaning knows them.
        const bool isUnknown =
            std::all_of(glyphs.begin(), glyphs.end(), [](const Glyph& glyph) { return glyph.point == U'\uFFFD'; });
        if (glyphs.empty() || (words.empty() && !isUnknown) || spell(glyphs, words))
            continue;
        result.insert(result.end(), drawn.data() + copied, glyphs.data());
        replace(glyphs, words, result);
        copied = stated.endGlyph;
    }
    if (copied == 0)
        return;
    result.insert(result.end(), drawn.data() + copied, drawn.data() + drawn.size());
    collector.marks.glyphs = std::move(result);
}

} // namespace chunkscope::pdf
