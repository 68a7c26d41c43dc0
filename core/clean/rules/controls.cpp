#include "core/clean/lines.h"
#include "core/clean/pass.h"
#include "core/text/scanning.h"

#include <algorithm>

#include <unicode/uchar.h>

namespace chunkscope::cleaning {

namespace {

/// A mark of direction is needed where right-to-left letters stand within so many bytes.
constexpr std::size_t directionReach = 200;
/// The flag of a region is a black flag and at most this many tag characters.
constexpr std::size_t mostFlagTags = 7;

constexpr bool isTag(char32_t c) {
    return c >= 0xE0000 && c <= 0xE007F;
}

constexpr bool setsDirection(char32_t c) {
    return c == 0x200E || c == 0x200F || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

constexpr bool isNeverSeen(char32_t c) {
    return (c >= 0x2060 && c <= 0x2064) || (c >= 0x206A && c <= 0x206F) || c == 0xFEFF ||
           (c >= 0xFFF9 && c <= 0xFFFC) || c == 0xFFFE || c == 0xFFFF;
}

/// Scripts from Hebrew on shape their letters by joiners, and emoji are built with them.
bool takesJoiners(char32_t c) {
    const bool isLatinOrGreek = c < 0x590 || (c >= 0x1E00 && c < 0x2000);
    return !isLatinOrGreek && (isLetterOrMark(c) || u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_EMOJI) != 0 ||
                               u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_EXTENDED_PICTOGRAPHIC) != 0);
}

/// Thai, Lao, Burmese and Khmer part their words with a zero-width space.
bool partsWordsUnseen(char32_t c) {
    return u_getIntPropertyValue(static_cast<UChar32>(c), UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT;
}

bool nearRightToLeft(std::string_view text, std::size_t at) {
    const std::string_view near = text.substr(0, codePointStart(text, std::min(at + directionReach, text.size())));
    return skipWhile(near, codePointStart(text, at - std::min(at, directionReach)), [](char32_t c) {
               const UCharDirection direction = u_charDirection(static_cast<UChar32>(c));
               return setsDirection(c) || (direction != U_RIGHT_TO_LEFT && direction != U_RIGHT_TO_LEFT_ARABIC);
           }) < near.size();
}

/// Where a terminal's command, such as a colour, ends that starts with the escape before `at`.
std::size_t commandEnd(std::string_view text, std::size_t at) {
    if (pointAt(text, at) != '[')
        return at;
    const std::size_t last = skipWhile(text, at + 1, [](char32_t c) { return c >= '0' && c <= '?'; });
    return isAsciiLetter(pointAt(text, last)) ? last + 1 : at;
}

/// Gives the offset to go on from.
std::size_t judge(Pass& pass, std::size_t at) {
    constexpr std::string_view invisible = "An invisible character";
    const std::string_view text = pass.text;
    const auto [c, size] = decodeAt(text, at);
    Span span{at, at + size};
    if (c >= 0x1C && c <= 0x1F) {
        pass.propose(span, " ", "A control character that parts words");
    } else if (c < 0xA0 && !isSpace(c)) {
        span.end = c == 0x1B ? commandEnd(text, span.end) : span.end;
        pass.propose(span, "", "A control character");
    } else if (c == 0xAD) {
        // At a line's end it tells `hyphens` that the word goes on.
        if (!pass.options.rules.has(Rule::Hyphens) || lineEndSize(text, skipWhile(text, span.end, isBlank)) == 0)
            pass.propose(span, "", "A soft hyphen");
    } else if (c == 0x200B) {
        if (!partsWordsUnseen(pointBefore(text, at)) && !partsWordsUnseen(pointAt(text, span.end)))
            pass.propose(span, "", invisible);
    } else if (c == 0x200C || c == 0x200D) {
        if (!takesJoiners(pointBefore(text, at)) && !takesJoiners(pointAt(text, span.end)))
            pass.propose(span, "", "A joiner where no script needs one");
    } else if (setsDirection(c)) {
        if (!nearRightToLeft(text, at))
            pass.propose(span, "", "A mark of direction in left-to-right text");
    } else if (isTag(c)) {
        span.end = skipWhile(text, at, isTag);
        if (pointBefore(text, at) != U'🏴' || span.size() > mostFlagTags * size)
            pass.propose(span, "", "Hidden text in tag characters");
    } else if (isNeverSeen(c)) {
        pass.propose(span, "", invisible);
    }
    return span.end;
}

constexpr auto mayBeUnseen = [](std::uint8_t byte, std::uint8_t) {
    const auto flag = [](bool value) { return static_cast<std::uint8_t>(value); };
    return (flag(byte < ' ') & flag(byte != '\n')) | flag(byte == 0x7F) | flag(byte == 0xC2) | flag(byte == 0xE2) |
           flag(byte == 0xEF) | flag(byte == 0xF3);
};

} // namespace

void controls(Pass& pass) {
    for (std::size_t at = 0; (at = findBytes(pass.text, at, mayBeUnseen)) < pass.text.size();)
        at = judge(pass, at);
}

} // namespace chunkscope::cleaning
