#include "core/read/pdf/layout/logical_order.h"

#include "core/read/pdf/page/text_shape.h"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>

#include <new>
#include <utility>

namespace chunkscope::pdf {

namespace {

constexpr std::size_t space = SIZE_MAX;

/// One UTF-16 unit with the character's direction.
char16_t standIn(char32_t c) {
    if (c > 0xFFFF)
        return isRightToLeft(c) ? u'\u05D0' : u'a';
    // Brackets are not yet known to face the right way, so they must not be paired.
    return u_isMirrored(static_cast<UChar32>(c)) != 0 ? u'!' : static_cast<char16_t>(c);
}

/// Writers disagree on whether a mirrored bracket stands for its shape or its meaning. Its place in the word tells.
void turnBrackets(std::vector<Glyph>& glyphs) {
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        const auto c = static_cast<UChar32>(glyphs[i].point);
        if (std::u32string_view(U"()[]{}«»").find(glyphs[i].point) == std::u32string_view::npos)
            continue;
        const bool opens = std::u32string_view(U"([{«").find(glyphs[i].point) != std::u32string_view::npos;
        const bool startsWord = i == 0 || glyphs[i].afterSpace;
        const bool endsWord = i + 1 == glyphs.size() || glyphs[i + 1].afterSpace ||
                              u_charType(static_cast<UChar32>(glyphs[i + 1].point)) == U_OTHER_PUNCTUATION;
        if (startsWord != endsWord && opens != startsWord)
            glyphs[i].point = static_cast<char32_t>(u_charMirror(c));
    }
}

} // namespace

bool putInLogicalOrder(std::vector<Glyph>& glyphs, bool onRightToLeftPage) {
    const auto count = [&](bool (*test)(char32_t)) {
        return std::count_if(glyphs.begin(), glyphs.end(), [&](const Glyph& glyph) { return test(glyph.point); });
    };
    const auto backwards = count(isRightToLeft);
    if (backwards == 0)
        return false;
    const bool rightToLeft = onRightToLeftPage || 2 * backwards > count(isLetter);

    std::u16string visual;
    std::vector<std::size_t> sources;
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        if (glyphs[i].attached)
            continue;
        if (glyphs[i].afterSpace && i > 0) {
            visual += u' ';
            sources.push_back(space);
        }
        visual += standIn(glyphs[i].point);
        sources.push_back(i);
    }
    const icu::LocalUBiDiPointer bidi(ubidi_open());
    UErrorCode status = U_ZERO_ERROR;
    std::vector<std::int32_t> order(visual.size());
    ubidi_setReorderingMode(bidi.getAlias(), UBIDI_REORDER_INVERSE_LIKE_DIRECT);
    ubidi_setPara(bidi.getAlias(), visual.data(), static_cast<std::int32_t>(visual.size()), rightToLeft ? 1 : 0,
                  nullptr, &status);
    ubidi_getVisualMap(bidi.getAlias(), order.data(), &status);
    if (U_FAILURE(status) != 0)
        throw std::bad_alloc();

    std::vector<Glyph> logical;
    bool afterSpace = false;
    for (const std::int32_t unit : order) {
        std::size_t i = sources[static_cast<std::size_t>(unit)];
        if (i == space) {
            afterSpace = true;
            continue;
        }
        logical.push_back(glyphs[i]);
        logical.back().afterSpace = std::exchange(afterSpace, false);
        for (++i; i < glyphs.size() && glyphs[i].attached; ++i)
            logical.push_back(glyphs[i]);
    }
    glyphs = std::move(logical);
    turnBrackets(glyphs);
    return rightToLeft;
}

} // namespace chunkscope::pdf
