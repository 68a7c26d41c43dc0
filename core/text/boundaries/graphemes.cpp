#include "core/text/boundaries/graphemes.h"

#include "core/base/utf8.h"

#include <utf8proc.h>

namespace chunkscope {

namespace {

/// Rules look back over a run of marks, joiners or flag halves. Past this many bytes the run is not real text, and the
/// bound keeps the cost of one question constant.
constexpr std::size_t longestLookBack = 4096;

int breakClass(char32_t point) {
    return utf8proc_get_property(static_cast<utf8proc_int32_t>(point))->boundclass;
}

bool needsHistory(char32_t point) {
    const int kind = breakClass(point);
    return kind == UTF8PROC_BOUNDCLASS_EXTEND || kind == UTF8PROC_BOUNDCLASS_ZWJ ||
           kind == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR;
}

/// Unicode 15.1 keeps these viramas with the consonant after them, which older builds of utf8proc do not know.
bool joinsConsonants(char32_t point) {
    return point == 0x094D || point == 0x09CD || point == 0x0ACD || point == 0x0B4D || point == 0x0C4D ||
           point == 0x0D4D;
}

} // namespace

bool canCutAt(std::string_view text, std::size_t offset) {
    if (offset == 0 || offset >= text.size())
        return true;
    if (isContinuation(text[offset]))
        return false;
    const char32_t before = decodeBefore(text, offset).point;
    const char32_t after = decodeAt(text, offset).point;
    if ((before < 0x80 && after < 0x80) || isSpace(before) || isSpace(after))
        return true;
    if (joinsConsonants(before) && before >> 7U == after >> 7U &&
        utf8proc_category(static_cast<utf8proc_int32_t>(after)) == UTF8PROC_CATEGORY_LO)
        return false;
    if (needsHistory(after) && breakClass(after) != UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR)
        return breakClass(before) == UTF8PROC_BOUNDCLASS_CONTROL;

    std::size_t at = codePointStart(text, offset - 1);
    // The bound is a fixed place in the text, so that all questions about one long run pair its flags alike.
    const std::size_t floor = offset < 2 * longestLookBack ? 0 : (offset / longestLookBack - 1) * longestLookBack;
    while (at > floor && needsHistory(decodeAt(text, at).point))
        at = codePointStart(text, at - 1);

    utf8proc_int32_t state = 0;
    bool breaks = true;
    while (at < offset) {
        const auto [point, size] = decodeAt(text, at);
        at += size;
        breaks = utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(point),
                                                  static_cast<utf8proc_int32_t>(decodeAt(text, at).point), &state);
        if (breaks)
            state = 0;
    }
    return breaks;
}

std::size_t cutAtOrBefore(std::string_view text, std::size_t offset) {
    while (!canCutAt(text, offset))
        --offset;
    return offset;
}

std::size_t cutAtOrAfter(std::string_view text, std::size_t offset) {
    while (!canCutAt(text, offset))
        ++offset;
    return offset;
}

} // namespace chunkscope
