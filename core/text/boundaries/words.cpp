#include "core/text/boundaries/words.h"

#include "core/base/utf8.h"
#include "core/text/boundaries/breaker.h"
#include "core/text/boundaries/graphemes.h"
#include "core/text/letters.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// ICU's dictionary search slows down on long runs, so it is given this many bytes at a time.
constexpr std::size_t dictionaryStretch = 2048;
/// The bytes on each side of a place that decide whether the dictionary breaks there.
constexpr std::size_t dictionaryReach = 60;

/// The word dividers of Ethiopic, Tibetan and runes, and Ethiopic punctuation, which no space need follow either.
constexpr bool dividesWords(char32_t c) {
    return (c >= U'፡' && c <= U'፨') || c == U'་' || c == U'᛫' || c == U'⸱';
}

bool hasWordsWithoutSpaces(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const auto [point, size] = decodeAt(text, at);
        if (isUnspaced(point) || dividesWords(point))
            return true;
        at += size;
    }
    return false;
}

} // namespace

std::vector<Span> spacedWords(std::string_view text, Span span) {
    std::vector<Span> words;
    for (std::size_t at = span.start; at < span.end;) {
        const auto [point, size] = decodeAt(text, at);
        if (!isSpace(point)) {
            if (words.empty() || words.back().end != at)
                words.push_back({at, at});
            words.back().end += size;
        }
        at += size;
    }
    return words;
}

std::vector<Span> dictionaryWords(std::string_view text, Span span) {
    std::vector<Span> words{span};
    if (!hasWordsWithoutSpaces(span.of(text)))
        return words;
    thread_local Breaker breaker(Breaker::Kind::Words, "und");
    for (std::size_t start = span.start; start < span.end;) {
        const std::size_t end = codePointStart(text, std::min(span.end, start + dictionaryStretch));
        for (const std::size_t offset : breaker.breaksIn(Span{start, end}.of(text))) {
            const std::size_t at = start + offset;
            const char32_t next = decodeAt(text, at).point;
            const char32_t last = decodeBefore(text, at).point;
            if ((isUnspaced(next) || isUnspaced(last) || dividesWords(last)) && isWordCharacter(next) &&
                canCutAt(text, at)) {
                words.back().end = at;
                words.push_back({at, span.end});
            }
        }
        // The stretch's last word may go on beyond it, and is looked at again.
        start = end < span.end && words.back().start > start ? words.back().start : end;
    }
    return words;
}

bool hasWordDividers(std::string_view text) {
    // The marks of Ethiopic share their first two bytes with a few of its letters, and a search for bytes is quick.
    for (const std::string_view start : {"\xE1\x8D", "་", "᛫", "⸱"})
        for (std::size_t at = text.find(start); at != std::string_view::npos; at = text.find(start, at + 1))
            if (dividesWords(decodeAt(text, at).point))
                return true;
    return false;
}

bool endsClause(std::string_view text, std::size_t offset) {
    if (offset == 0 || offset >= text.size())
        return false;
    const char32_t last = decodeBefore(text, offset).point;
    const char32_t next = decodeAt(text, offset).point;
    if (std::u32string_view(U"，、；：—፣፤፥፦").find(last) != std::u32string_view::npos)
        return isSpace(next) || (isWordCharacter(next) && canCutAt(text, offset));
    return isSpace(next) && std::u32string_view(U",;:|–،؛·").find(last) != std::u32string_view::npos;
}

std::vector<Span> clausesOf(std::string_view text, Span span) {
    std::vector<Span> clauses{span};
    const auto mayEndOne = [](char byte) {
        return isContinuation(byte) || byte == ',' || byte == ';' || byte == ':' || byte == '|';
    };
    for (std::size_t at = span.start + 1; at < span.end; ++at)
        if (mayEndOne(text[at - 1]) && !isContinuation(text[at]) && endsClause(text, at)) {
            clauses.back().end = at;
            clauses.push_back(trimmed(text, {at, span.end}));
        }
    return clauses;
}

bool isInsideWord(std::string_view text, std::size_t offset) {
    if (offset == 0 || offset >= text.size())
        return false;
    if (!canCutAt(text, offset))
        return true;
    const char32_t last = decodeBefore(text, offset).point;
    const char32_t next = decodeAt(text, offset).point;
    if (!isWordCharacter(last) || !isWordCharacter(next))
        return false;
    if (!isUnspaced(last) && !isUnspaced(next))
        return true;
    const Span around{codePointStart(text, offset - std::min(offset, dictionaryReach)),
                      codePointStart(text, std::min(text.size(), offset + dictionaryReach))};
    const std::vector<Span> words = dictionaryWords(text, around);
    return std::none_of(words.begin(), words.end(), [&](Span word) { return word.start == offset; });
}

} // namespace chunkscope
