#include "core/measure/openai/scanners.h"

#include "core/base/byte_block.h"
#include "core/base/utf8.h"

#include <utf8proc.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace chunkscope {
namespace {

// One bit for each kind of character that the patterns tell apart. Past the end of the text there is no kind.
using Kinds = unsigned;
constexpr Kinds upper = 1;    // Lu, Lt
constexpr Kinds lower = 2;    // Ll
constexpr Kinds caseless = 4; // Lm, Lo
constexpr Kinds mark = 8;
constexpr Kinds number = 16;
constexpr Kinds newline = 32;
constexpr Kinds blank = 64;
constexpr Kinds other = 128;

constexpr Kinds letter = upper | lower | caseless;
constexpr Kinds space = newline | blank;
constexpr Kinds symbol = mark | other;

constexpr auto asciiKinds = [] {
    std::array<std::uint8_t, 128> kinds{};
    for (unsigned c = 0; c < kinds.size(); ++c)
        kinds[c] = c >= 'a' && c <= 'z'                   ? lower
                   : c >= 'A' && c <= 'Z'                 ? upper
                   : c >= '0' && c <= '9'                 ? number
                   : c == '\n' || c == '\r'               ? newline
                   : c == ' ' || (c >= '\t' && c <= '\f') ? blank
                                                          : other;
    return kinds;
}();

struct Character {
    Kinds kind;
    unsigned size;
};

Character beyondAscii(std::string_view text, std::size_t at) {
    const auto [point, size] = decodeAt(text, at);
    // The common ideographs need no look-up.
    if (point >= 0x4E00 && point <= 0x9FA5)
        return {caseless, size};
    switch (utf8proc_category(static_cast<utf8proc_int32_t>(point))) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
        return {upper, size};
    case UTF8PROC_CATEGORY_LL:
        return {lower, size};
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
        return {caseless, size};
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME:
        return {mark, size};
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_NL:
    case UTF8PROC_CATEGORY_NO:
        return {number, size};
    default:
        return {isSpace(point) ? blank : other, size};
    }
}

inline Character characterAt(std::string_view text, std::size_t at) {
    if (at >= text.size())
        return {0, 0};
    const auto byte = static_cast<unsigned char>(text[at]);
    return byte < asciiKinds.size() ? Character{asciiKinds[byte], 1} : beyondAscii(text, at);
}

inline std::size_t skip(std::string_view text, std::size_t at, Kinds kinds) {
    for (Character next = characterAt(text, at); (next.kind & kinds) != 0; next = characterAt(text, at))
        at += next.size;
    return at;
}

/// As `skip`, for kinds that include `lower`. It takes eight ASCII letters at a time, which spares most words the
/// mispredicted branch at their end.
template <Kinds kinds>
inline std::size_t skipLetters(std::string_view text, std::size_t at) {
    if constexpr (std::endian::native == std::endian::little) {
        constexpr std::uint64_t each = 0x0101010101010101;
        for (std::uint64_t bytes = 0; at + sizeof bytes <= text.size(); at += sizeof bytes) {
            std::memcpy(&bytes, text.data() + at, sizeof bytes);
            const std::uint64_t low = (bytes & each * 0x7F) | ((kinds & upper) != 0 ? each * 0x20 : 0);
            const std::uint64_t letters = (low + each * (0x80 - 'a')) & ~(low + each * (0x7F - 'z')) & ~bytes;
            if (const std::uint64_t others = ~letters & each * 0x80) {
                at += std::countr_zero(others) / 8;
                break;
            }
        }
    }
    return skip(text, at, kinds);
}

/// Past 's, 't, 're, 've, 'm, 'll or 'd in either case, if one is there.
inline std::size_t skipContraction(std::string_view text, std::size_t at) {
    if (at + 1 >= text.size() || text[at] != '\'')
        return at;
    const auto folded = [&](std::size_t i) { return at + i < text.size() ? text[at + i] | 0x20 : 0; };
    const int first = folded(1);
    if (first == 's' || first == 't' || first == 'm' || first == 'd')
        return at + 2;
    const bool longS = text.substr(at + 1, 2) == "\u017F";
    if (longS || ((first == 'r' || first == 'v') && folded(2) == 'e') || (first == 'l' && folded(2) == 'l'))
        return at + 3;
    return at;
}

std::size_t skipThreeDigits(std::string_view text, std::size_t at) {
    for (int digits = 0; digits < 3; ++digits) {
        const Character next = characterAt(text, at);
        if (next.kind != number)
            break;
        at += next.size;
    }
    return at;
}

enum class Scanner { Cl100k, O200k };

/// The end of a piece that is not a word: digits, symbols with the line ends after them, or white space.
template <Scanner encoding>
std::size_t wordlessEnd(std::string_view text, std::size_t start, Kinds first, Kinds second) {
    if (first == number)
        return skipThreeDigits(text, start);
    const bool spaceLeads = text[start] == ' ' && (second & symbol) != 0;
    if (spaceLeads || (first & symbol) != 0) {
        std::size_t at = skip(text, spaceLeads ? start + 1 : start, symbol);
        while (at < text.size() &&
               (text[at] == '\n' || text[at] == '\r' || (encoding == Scanner::O200k && text[at] == '/')))
            ++at;
        return at;
    }
    std::size_t at = start;
    std::size_t lastStart = start;
    std::size_t lineEnd = start;
    for (Character next = characterAt(text, at); (next.kind & space) != 0; next = characterAt(text, at)) {
        lastStart = at;
        at += next.size;
        lineEnd = next.kind == newline ? at : lineEnd;
    }
    if (lineEnd > start && (encoding == Scanner::O200k || at < text.size()))
        return lineEnd;
    // The last space is left to lead what follows.
    return at == text.size() || lastStart == start ? at : lastStart;
}

/// Capitals and then small letters, where caseless letters and marks count as either.
inline std::size_t skipCasedWord(std::string_view text, std::size_t at) {
    std::size_t caselessEnd = 0;
    Character next = characterAt(text, at);
    for (; (next.kind & (upper | caseless | mark)) != 0; next = characterAt(text, at)) {
        at += next.size;
        caselessEnd = next.kind == upper ? caselessEnd : at;
    }
    if (next.kind == lower)
        return skipLetters < lower | caseless | mark > (text, at);
    return caselessEnd > 0 ? caselessEnd : at;
}

} // namespace

std::size_t gpt2PieceEnd(std::string_view text, std::size_t start) {
    if (text[start] == '\'')
        for (const std::string_view contraction : {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"})
            if (text.substr(start).starts_with(contraction))
                return start + contraction.size();
    const std::size_t body = text[start] == ' ' ? start + 1 : start;
    for (const Kinds kinds : {letter, number, symbol})
        if ((characterAt(text, body).kind & kinds) != 0)
            return skip(text, body, kinds);
    const std::size_t end = skip(text, start, space);
    const std::size_t lastStart = codePointStart(text, end - 1);
    return end == text.size() || lastStart == start ? end : lastStart;
}

std::size_t cl100kPieceEnd(std::string_view text, std::size_t start) {
    if (const std::size_t end = skipContraction(text, start); end > start)
        return end;
    const Character first = characterAt(text, start);
    const Character second = characterAt(text, start + first.size);
    if ((first.kind & letter) != 0 || ((first.kind & (blank | symbol)) != 0 && (second.kind & letter) != 0))
        return skipLetters<letter>(text, start + first.size);
    return wordlessEnd<Scanner::Cl100k>(text, start, first.kind, second.kind);
}

std::size_t o200kPieceEnd(std::string_view text, std::size_t start) {
    const Character first = characterAt(text, start);
    const Character second = characterAt(text, start + first.size);
    const bool led = (first.kind & (blank | other)) != 0;
    if (((led ? second.kind : first.kind) & (letter | mark)) != 0)
        return skipContraction(text, skipCasedWord(text, led ? start + first.size : start));
    return wordlessEnd<Scanner::O200k>(text, start, first.kind, second.kind);
}

bool endsWord(std::string_view text, std::size_t offset) {
    return (characterAt(text, codePointStart(text, offset - 1)).kind & letter) != 0 &&
           (characterAt(text, offset).kind & (letter | mark)) == 0 && text[offset] != '\'';
}

std::uint64_t asciiCuts(std::string_view text, std::size_t base) {
    using Bytes = ByteBlock::Bytes;
    const ByteBlock block(text, base);
    const Kinds before = base > 0 ? characterAt(text, codePointStart(text, base - 1)).kind : 0;
    const std::uint64_t letters = block.where([](Bytes bytes) { return ByteBlock::between(bytes | 0x20, 'a', 'z'); });
    const std::uint64_t newlines = block.where([](Bytes bytes) { return bytes == '\n'; });
    const std::uint64_t spaces = block.where([](Bytes bytes) { return bytes == ' '; });
    const std::uint64_t visible = block.where([](Bytes bytes) { return ByteBlock::between(bytes, '!', '~'); });
    // An apostrophe may join the word before it, and in o200k_base a slash may join the line's end.
    const std::uint64_t joiners = block.where([](Bytes bytes) { return bytes == '\'' || bytes == '/'; });

    const std::uint64_t afterLetter = letters << 1U | ((before & letter) != 0 ? 1U : 0U);
    const std::uint64_t afterNewline = newlines << 1U | (before == newline ? 1U : 0U);
    const std::uint64_t afterVisible = visible << 1U | ((before & (number | symbol)) != 0 ? 1U : 0U);
    const std::uint64_t wordEnds = afterLetter & ((visible & ~letters & ~joiners) | spaces | newlines);
    return wordEnds | (afterVisible & spaces) | (afterNewline & visible & ~joiners);
}

} // namespace chunkscope
