#include "core/clean/rules/mojibake/oddness.h"

#include "core/text/common_characters.h"
#include "core/text/letters.h"

#include <algorithm>
#include <array>

#include <unicode/uscript.h>

namespace chunkscope::cleaning {

namespace {

// Points for a character by itself.
constexpr int everyday = 1;
constexpr int uncommon = 3;
constexpr int rare = 7;
constexpr int obsolete = 12;
// Points for two neighbours.
constexpr int unusual = 2;
constexpr int wrong = 5;

/// What a character does in a text.
enum class Kind : std::uint8_t {
    Ascii, ///< a space, a digit or a sign of ASCII, which may stand anywhere
    Upper,
    Lower,
    Caseless,
    Mark,
    Joiner,  ///< may stand inside a word or beside it: an apostrophe, a dash
    Quote,   ///< may stand before or after a word
    Opener,  ///< stands before a word or a number
    Closer,  ///< stands after one
    Drawing, ///< a piece of a box or a block
    Sign,    ///< stands apart from words
};

constexpr bool isLetterKind(Kind kind) {
    return kind >= Kind::Upper && kind <= Kind::Mark;
}

Kind kindOf(char32_t c) {
    if (isOneOf(c, U"ªº°™®©¹²³†‡΄،؛؟"))
        return Kind::Closer;
    if (isOneOf(c, U"ƒˆˇ"))
        return Kind::Sign;
    switch (categoryOf(c)) {
    case Category::Upper:
        return Kind::Upper;
    case Category::Lower:
        return c == U'ß' || c == U'µ' ? Kind::Caseless : Kind::Lower;
    case Category::Caseless:
        return Kind::Caseless;
    case Category::Mark:
        return c >= 0xFE00 && c <= 0xFE0F ? Kind::Joiner : Kind::Mark;
    default:
        break;
    }
    if (c < 0x80)
        return Kind::Ascii;
    if (isOneOf(c, U"’‘´·–—…\u00A0\u00AD\u200B\u200C\u200D\u200E\u200F\uFEFF\uFFFD׳״־‐‑") || isSquareGlyph(c) ||
        c >= 0x1F000 || (c >= 0x530 && c < 0x2000))
        return Kind::Joiner;
    if (isOneOf(c, U"“”«»‹›•"))
        return Kind::Quote;
    if (isOneOf(c, U"„‚¿¡£§№"))
        return Kind::Opener;
    return c >= 0x2500 && c < 0x25A0 ? Kind::Drawing : Kind::Sign;
}

int oddnessAlone(char32_t c, Kind kind) {
    if (c < 0x80)
        return 0;
    if (isOneOf(c, U"ſĸ"))
        return obsolete;
    if (c < 0xA0 || !isEveryday(c))
        return rare;
    if (isIdeographOrHangul(c))
        return isCommonInEastAsia(c) ? everyday : rare;
    // These are in code pages, but hardly in texts.
    return isOneOf(c, U"¤¦¨¬¯¸¶ƒˆˇ˘˙˛˝˜‰‹›‚‡\u00AD⌐⌠⌡∫◊‗╨╤╥╧╫╪") ? uncommon
           : kind == Kind::Sign && c < 0x2600 && c != U'€'       ? unusual
                                                                 : everyday;
}

UScriptCode writingOf(char32_t c) {
    if (c < 0x250)
        return c == U'µ' ? USCRIPT_COMMON : USCRIPT_LATIN;
    UErrorCode status = U_ZERO_ERROR;
    return isSquareGlyph(c) || isIdeographOrHangul(c) ? USCRIPT_HAN
                                                      : uscript_getScript(static_cast<UChar32>(c), &status);
}

struct Character {
    char32_t point = ' ';
    Kind kind = Kind::Ascii;
};

int oddnessOfLetters(Character before, Character left, Character right) {
    const UScriptCode first = writingOf(left.point);
    const UScriptCode second = writingOf(right.point);
    if (first != second && first > USCRIPT_INHERITED && second > USCRIPT_INHERITED) {
        // Latin names stand against Chinese words, and Greek letters in the names of molecules.
        const bool hasLatin = left.point < 0x80 || right.point < 0x80;
        const auto isUsual = [](UScriptCode script) { return script == USCRIPT_HAN || script == USCRIPT_GREEK; };
        return hasLatin && (isUsual(first) || isUsual(second)) ? unusual : wrong;
    }
    if (left.kind == Kind::Lower && right.kind == Kind::Upper)
        return wrong;
    if (before.kind == Kind::Upper && left.kind == Kind::Upper && right.kind == Kind::Lower)
        return wrong - 1;
    // Most languages in Latin letters seldom have two accented ones in a row.
    return first == USCRIPT_LATIN && left.point >= 0x80 && right.point >= 0x80 ? 1 : 0;
}

int oddnessBeforeLetter(Character before, Character left, Character right) {
    const bool isInWord = isLetterKind(before.kind) && !isUnspaced(right.point);
    switch (left.kind) {
    case Kind::Sign:
    case Kind::Drawing:
        return wrong - 1;
    case Kind::Closer:
        return isInWord ? wrong : unusual;
    case Kind::Quote:
    case Kind::Opener:
        return isInWord ? wrong : 0;
    case Kind::Joiner:
        return before.kind == Kind::Upper && before.point >= 0x80 && left.point != U'’' ? unusual + 1 : 0;
    default:
        return isAsciiDigit(left.point) && right.point >= 0x370 && right.point < 0x900 ? unusual : 0;
    }
}

/// For `left` and `right`, of which at least one, or the character before them, is beyond ASCII.
int oddnessTogether(Character before, Character left, Character right) {
    // In the languages that have these letters, only a plain letter or closing punctuation follows them.
    if ((isOneOf(left.point, U"ÃÂĂ") && right.point >= 0x80 && !isOneOf(right.point, U"”’…»—–®™\u00A0ŞŢȘȚĐ")) ||
        (isOneOf(left.point, U"ÄÅ") && right.point == U'Œ') || (left.point == U'Å' && isOneOf(right.point, U"ŠšŽžŸ")))
        return wrong;
    if (isLetterKind(left.kind) && isLetterKind(right.kind))
        return oddnessOfLetters(before, left, right);
    if (right.kind == Kind::Mark)
        return left.kind == Kind::Joiner ? 0 : wrong;
    if (isLetterKind(left.kind))
        return right.kind == Kind::Opener || right.kind == Kind::Sign || right.kind == Kind::Drawing ? wrong - 1 : 0;
    if (isLetterKind(right.kind))
        return oddnessBeforeLetter(before, left, right);
    const bool bothDraw = left.kind == Kind::Drawing && right.kind == Kind::Drawing;
    return left.kind >= Kind::Opener && right.kind >= Kind::Opener && !bothDraw && left.point != right.point ? unusual
                                                                                                             : 0;
}

} // namespace

bool isEveryday(char32_t c) {
    constexpr std::array<std::array<char32_t, 2>, 14> ranges{{{0x80, 0x17F},
                                                              {0x218, 0x21B},
                                                              {0x2C6, 0x2DD},
                                                              {0x300, 0x30C},
                                                              {0x384, 0x3CE},
                                                              {0x400, 0x45F},
                                                              {0x490, 0x491},
                                                              {0x531, 0x587},
                                                              {0x5D0, 0x5EA},
                                                              {0x60C, 0x6D2},
                                                              {0x900, 0x137F},
                                                              {0x1E00, 0x30FF},
                                                              {0x4E00, 0xD7A3},
                                                              {0xFB00, 0x1FAFF}}};
    return isOneOf(c, U"ƒơƠưƯəƏʻʼ") || (c >= 0x1780 && c <= 0x17E9) ||
           std::any_of(ranges.begin(), ranges.end(), [&](const auto& range) { return c >= range[0] && c <= range[1]; });
}

int oddnessOf(std::u32string_view text) {
    int oddness = 0;
    Character before;
    Character left;
    for (const char32_t c : text) {
        const Character right{c, kindOf(c)};
        oddness += oddnessAlone(c, right.kind);
        if (c >= 0x80 || left.point >= 0x80 || before.point >= 0x80)
            oddness += oddnessTogether(before, left, right);
        before = left;
        left = right;
    }
    return oddness;
}

} // namespace chunkscope::cleaning
