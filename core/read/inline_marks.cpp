#include "core/read/inline_marks.h"

#include "core/base/utf8.h"
#include "core/text/letters.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// The bytes with which both brackets start.
constexpr std::string_view bracketLead = furnitureStart.substr(0, 2);
constexpr std::string_view strikeMark = "~~";

constexpr std::size_t mostRaisedWords = 3;

constexpr std::u32string_view levelCharacters = U"0123456789+-−–=(), abcdefghijklmnoprstuvwxyz";
constexpr std::u32string_view raisedCharacters = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾, ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ";
constexpr std::u32string_view loweredCharacters = U"₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎";
static_assert(levelCharacters.size() == raisedCharacters.size());

struct Unbracketed {
    std::string text;
    /// Stretches that touch are one.
    std::vector<Span> furniture;
};

Unbracketed unbracketed(std::string_view marked) {
    Unbracketed result;
    for (std::size_t depth = 0; !marked.empty();) {
        const std::string_view part = marked.substr(0, marked.find(bracketLead));
        const Span span{result.text.size(), result.text.size() + part.size()};
        result.text += part;
        if (depth > 0 && !result.furniture.empty() && result.furniture.back().end == span.start)
            result.furniture.back().end = span.end;
        else if (depth > 0 && !span.empty())
            result.furniture.push_back(span);
        marked.remove_prefix(part.size());
        if (marked.starts_with(furnitureStart))
            ++depth;
        else if (depth > 0)
            --depth;
        marked.remove_prefix(std::min(marked.size(), furnitureStart.size()));
    }
    return result;
}

/// Joins struck words that only a space parts, and leaves a space where removing a stretch would join two words.
std::vector<Span> tidied(std::string_view text, const std::vector<Span>& stretches) {
    const auto spaceBefore = [&](std::size_t at) { return at == 0 || isSpace(decodeBefore(text, at).point); };
    std::vector<Span> result;
    for (Span stretch : stretches) {
        const Span words = trimmed(text, stretch);
        if (words.empty())
            continue;
        if (words.start > stretch.start && words.end < stretch.end)
            stretch.start = words.start;
        if (!result.empty() && spaceBefore(result.back().start) &&
            trimmed(text, {result.back().end, stretch.start}).empty())
            result.back().end = stretch.end;
        else
            result.push_back(stretch);
    }
    return result;
}

/// Each character that `forms` has a place for is replaced. `isWhole` tells whether all were.
std::string inForms(std::string_view text, std::u32string_view forms, bool& isWhole) {
    std::string result;
    isWhole = true;
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size) {
        const char32_t point = decodeAt(text, at).point;
        const std::size_t index = levelCharacters.find(point);
        isWhole = isWhole && index < forms.size();
        appendUtf8(result, index < forms.size() ? forms[index] : point);
    }
    return result;
}

std::string raisedWords(std::string_view words) {
    const char32_t first = decodeAt(words, 0).point;
    const bool hasDigit = std::any_of(words.begin(), words.end(), isAsciiDigit) || isDigit(first);
    const bool hasWord = std::adjacent_find(words.begin(), words.end(), [](char a, char b) {
                             return isAsciiLetter(a) && isAsciiLetter(b);
                         }) != words.end();
    const bool isRomanNumber = words.find_first_not_of("ivx") == std::string_view::npos;
    if (!isAlphanumeric(first) && !isOneOf(first, U"+-−–,."))
        return std::string(words);
    // Raising is also a way to get small print.
    if (hasWord && countWords(words) > mostRaisedWords)
        return (isDigit(first) ? " " : "") + std::string(words);
    bool isWhole = false;
    if (std::string forms = inForms(words, raisedCharacters, isWhole); isWhole && (!hasWord || isRomanNumber))
        return forms;
    const bool isOneLetter = isLetter(first) && countCodePoints(words) == 1;
    if (isOneLetter || (hasDigit && words.find_first_not_of("0123456789.-") == std::string_view::npos))
        return "^" + std::string(words);
    return hasDigit ? "^(" + std::string(words) + ")" : std::string(words);
}

} // namespace

std::string asFurniture(std::string_view text) {
    if (trimmed(text).empty())
        return std::string(text);
    return std::string(furnitureStart).append(text).append(furnitureEnd);
}

bool hasFurniture(std::string_view marked) {
    return marked.find(bracketLead) != std::string_view::npos;
}

std::string withoutFurniture(std::string_view marked) {
    const auto [text, stretches] = unbracketed(marked);
    std::string standing;
    std::size_t copied = 0;
    for (const Span stretch : tidied(text, stretches)) {
        standing += Span{copied, stretch.start}.of(text);
        copied = stretch.end;
    }
    return standing.append(text, copied);
}

std::string trimmedWithFurniture(std::string_view marked) {
    if (!hasFurniture(marked))
        return std::string(trimmed(marked));
    const auto [text, stretches] = unbracketed(marked);
    const Span content = trimmed(text, {0, text.size()});
    std::string result;
    std::size_t copied = content.start;
    for (const Span stretch : stretches) {
        const Span kept{std::max(stretch.start, content.start), std::min(stretch.end, content.end)};
        if (kept.empty())
            continue;
        result.append(Span{copied, kept.start}.of(text)).append(asFurniture(kept.of(text)));
        copied = kept.end;
    }
    return result.append(Span{copied, content.end}.of(text));
}

void appendWithFurniture(std::string& text, std::string_view marked, std::vector<Span>& furniture) {
    const auto [plain, stretches] = unbracketed(marked);
    std::size_t copied = 0;
    for (const Span stretch : tidied(plain, stretches)) {
        const Span words = trimmed(plain, stretch);
        text += Span{copied, stretch.start}.of(plain);
        const std::size_t start = text.size();
        text.append(Span{stretch.start, words.start}.of(plain)).append(strikeMark).append(words.of(plain));
        text.append(strikeMark).append(Span{words.end, stretch.end}.of(plain));
        furniture.push_back({start, text.size()});
        copied = stretch.end;
    }
    text.append(plain, copied);
}

std::string raised(std::string_view text) {
    const Span words = trimmed(text, {0, text.size()});
    if (words.empty())
        return std::string(text);
    return std::string(text).replace(words.start, words.size(), raisedWords(words.of(text)));
}

std::string lowered(std::string_view text) {
    bool isWhole = false;
    return std::any_of(text.begin(), text.end(), isAsciiDigit) ? inForms(text, loweredCharacters, isWhole)
                                                               : std::string(text);
}

std::string noteMark(std::string_view label) {
    return "[^" + std::string(label) + "]";
}

} // namespace chunkscope
