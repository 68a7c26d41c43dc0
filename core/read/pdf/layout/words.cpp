#include "core/read/pdf/layout/words.h"

#include "core/base/utf8.h"
#include "core/read/pdf/layout/logical_order.h"
#include "core/read/pdf/layout/raised_text.h"
#include "core/read/pdf/page/text_shape.h"

namespace chunkscope::pdf {

namespace {

// Gaps between glyphs, in ems.
/// Kerning and italic corrections stay below it, the tightest justified space above.
constexpr float wordGap = 0.14F;
/// Where a space was drawn, any visible gap will do.
constexpr float drawnSpaceGap = 0.03F;
/// Chinese and Japanese are justified by spreading the characters.
constexpr float unspacedGap = 0.42F;
/// A typewriter's space is 0.6. Listings that are set in columns leave less than this around brackets.
constexpr float monospacedWordGap = 0.36F;
/// The widest tracking of a spaced-out heading.
constexpr float widestTracking = 0.5F;
/// More dots in a row than an ellipsis and a full stop have.
constexpr std::size_t leaderDots = 5;

/// The combining form of an accent that is a glyph of its own; 0 for other characters.
char32_t combiningForm(char32_t c) {
    constexpr std::u32string_view spacing = U"`´ˆ˜¯˘˙¨˚˝ˇ¸˛";
    constexpr std::u32string_view combining =
        U"\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328";
    if (c != '`' && (c < 0xA8 || c > 0x2DD))
        return 0;
    const std::size_t at = spacing.find(c);
    return at == std::u32string_view::npos ? 0 : combining[at];
}

bool standsOver(const Glyph& mark, const Glyph& letter) {
    const float middle = mark.x + mark.advance / 2;
    return isLetter(letter.point) && middle >= letter.x - 0.02F * letter.size && middle < letter.x + letter.advance;
}

/// Puts each accent and mark behind its letter. TeX, and writers of Arabic and Hebrew, draw them before it.
void attachMarks(std::vector<Glyph>& glyphs) {
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        const char32_t accent = combiningForm(glyphs[i].point);
        if (glyphs[i].attached || (accent == 0 && !isCombining(glyphs[i].point)))
            continue;
        const bool mayLead = i + 1 < glyphs.size() && (accent != 0 || isRightToLeft(glyphs[i + 1].point));
        if (mayLead && standsOver(glyphs[i], glyphs[i + 1])) {
            glyphs[i + 1].afterSpace = glyphs[i].afterSpace;
            std::swap(glyphs[i], glyphs[i + 1]);
            if (glyphs[i].point == U'ı')
                glyphs[i].point = 'i';
            ++i;
        } else if (i == 0 || (accent != 0 && !standsOver(glyphs[i], glyphs[i - 1]))) {
            continue;
        }
        glyphs[i].attached = true;
        glyphs[i].point = accent != 0 ? accent : glyphs[i].point;
    }
}

/// The gap that all letters of a spaced-out line keep; 0 for other lines.
float trackingOf(const std::vector<Glyph>& glyphs) {
    constexpr std::size_t shortest = 5;
    float least = widestTracking;
    std::size_t pairs = 0;
    for (std::size_t i = 1; i < glyphs.size() && least > wordGap / 2; ++i) {
        const Glyph& before = glyphs[i - 1];
        if (glyphs[i].afterSpace || !isLetter(glyphs[i].point) || !isLetter(before.point))
            continue;
        least = std::min(least, (glyphs[i].x - before.x - before.advance) / before.size);
        ++pairs;
    }
    return least > wordGap / 2 && least < widestTracking && pairs + 1 >= shortest && 4 * pairs > 2 * glyphs.size()
               ? least
               : 0;
}

/// Turns `afterSpace` from what was drawn into what is meant.
void findSpaces(std::vector<Glyph>& glyphs) {
    const float tracking = trackingOf(glyphs);
    const Glyph* before = nullptr;
    float reach = 0;
    for (Glyph& glyph : glyphs) {
        if (glyph.attached && before != nullptr)
            continue;
        glyph.attached = false;
        if (before != nullptr) {
            const bool unspaced = isSquareGlyph(glyph.point) || isSquareGlyph(before->point);
            const float needed = glyph.afterSpace                         ? drawnSpaceGap
                                 : unspaced                               ? unspacedGap + tracking
                                 : glyph.monospaced && before->monospaced ? monospacedWordGap
                                                                          : wordGap + tracking;
            glyph.afterSpace = glyph.x - reach > needed * std::max(glyph.size, before->size);
        }
        reach = before != nullptr ? std::max(reach, glyph.x + glyph.advance) : glyph.x + glyph.advance;
        before = &glyph;
    }
}

bool isOtherLeaderDot(char32_t c) {
    return c >= U'·' && isOneOf(c, U"·․‥…⋅・．");
}

/// A check box is a word even where it touches its text.
bool standsAlone(char32_t c) {
    return c >= U'☐' && c <= U'☒';
}

void shortenLeaders(std::vector<Glyph>& glyphs) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < glyphs.size();) {
        std::size_t end = i;
        while (end < glyphs.size() && (glyphs[end].point == '.' || isOtherLeaderDot(glyphs[end].point)))
            ++end;
        if (end - i < leaderDots) {
            for (end = std::max(end, i + 1); i < end; ++i)
                glyphs[kept++] = glyphs[i];
            continue;
        }
        Glyph dot = glyphs[i];
        dot.point = '.';
        dot.advance = glyphs[end - 1].x + glyphs[end - 1].advance - dot.x;
        for (std::size_t n = 0; n < leader.size(); ++n) {
            dot.afterSpace = n == 0;
            glyphs[kept++] = dot;
        }
        if (end < glyphs.size())
            glyphs[end].afterSpace = true;
        i = end;
    }
    glyphs.resize(kept);
}

} // namespace

Line spelledLine(std::vector<Glyph>& glyphs, bool onRightToLeftPage) {
    attachMarks(glyphs);
    findSpaces(glyphs);
    shortenLeaders(glyphs);
    writeRaisedText(glyphs);
    Line line;
    line.rightToLeft = putInLogicalOrder(glyphs, onRightToLeftPage);
    line.words.reserve(glyphs.size() / 5 + 1);
    bool afterUnspaced = false;
    bool afterBox = false;
    for (const Glyph& glyph : glyphs) {
        if (glyph.attached && !line.words.empty()) {
            appendUtf8(line.words.back().text, glyph.point);
            continue;
        }
        const bool unspaced = isSquareGlyph(glyph.point);
        // A bullet is a word even where it touches its text.
        const bool afterBullet = &glyph == &glyphs.front() + 1 && glyphs.front().point == U'•';
        const bool spaced = glyph.afterSpace || afterBullet || afterBox || standsAlone(glyph.point);
        if (line.words.empty() || spaced || unspaced || afterUnspaced || glyph.struck != line.words.back().struck)
            line.words.push_back({.bold = glyph.bold,
                                  .monospaced = glyph.monospaced && !unspaced,
                                  .italic = glyph.italic,
                                  .coloured = glyph.coloured,
                                  .struck = glyph.struck,
                                  .glued = !line.words.empty() && !spaced,
                                  .tag = glyph.tag});
        afterUnspaced = unspaced;
        afterBox = standsAlone(glyph.point);
        Word& word = line.words.back();
        word.math = word.math || glyph.math;
        if (glyph.point < 0x80)
            word.text += static_cast<char>(glyph.point);
        else
            appendUtf8(word.text, glyph.point);
        word.box.add({glyph.x, glyph.y - ascent * glyph.size, glyph.x + glyph.advance, glyph.y + descent * glyph.size});
        if (glyph.size > word.size) {
            word.size = glyph.size;
            word.baseline = glyph.y;
        }
    }
    line.measure();
    return line;
}

} // namespace chunkscope::pdf
