#include "core/clean/pii/plain_forms.h"

#include "core/clean/apply.h"
#include "core/text/scanning.h"

#include <charconv>

#include <unicode/uchar.h>

namespace chunkscope::cleaning {

namespace {

constexpr char32_t fullWidthOffset = U'！' - U'!';

constexpr bool isFullWidth(char32_t c) {
    return c >= U'！' && c <= U'～';
}

/// The ASCII character that stands for the one at `span`, or 0.
char32_t asciiForm(std::string_view text, Span span) {
    const char32_t c = pointAt(text, span.start);
    if (isDigit(c))
        return U'0' + static_cast<char32_t>(u_charDigitValue(static_cast<UChar32>(c)));
    if (isOneOf(c, U"\u3000\u202F\u2009\u2007"))
        return ' ';
    if (isOneOf(c, U"‐‑‒"))
        return '-';
    const char32_t before = pointBefore(text, span.start);
    const char32_t after = pointAt(text, span.end);
    // Japanese writers also type the minus sign and the mark of a long vowel between the groups of a number.
    if (isOneOf(c, U"−ーｰ―"))
        return isDigit(before) && isDigit(after) ? '-' : 0;
    // Chinese prose sets these between whole numbers, where the ASCII forms would make one number of them.
    if (c == U'，' || (c == U'：' && !(isFullWidth(before) && isFullWidth(after))))
        return 0;
    return isFullWidth(c) ? c - fullWidthOffset : 0;
}

/// What the backslash at `at` opens. Its point is 0 if it stays as written.
Decoded escapeAt(std::string_view text, std::size_t at, bool isJson) {
    const char32_t letter = pointAt(text, at + 1);
    if (letter == '\\')
        return {0, 2};
    if (isOneOf(letter, U"nrt")) {
        // Outside JSON, "\notes" is more likely a path or a LaTeX command.
        return {isJson || !isLower(pointAt(text, at + 2)) ? U' ' : 0, 2};
    }
    constexpr unsigned size = 6;
    std::uint16_t unit = 0;
    const std::string_view escape = text.substr(at, size);
    if (letter != 'u' || escape.size() < size ||
        std::from_chars(escape.data() + 2, escape.data() + size, unit, 16).ptr != escape.data() + size)
        return {0, 1};
    return {unit < ' ' || unit == '"' || U16_IS_SURROGATE(unit) ? U' ' : unit, size};
}

} // namespace

PlainForms::PlainForms(const Document& original) : original_(original) {
    const std::string_view text = original.text;
    const bool isJson = original.codeLanguage.starts_with("json");
    // Arabic digits are the first characters that have a plain form, and their first byte is 0xD9.
    const auto mayChange = [](std::uint8_t byte, std::uint8_t) {
        return static_cast<std::uint8_t>(byte >= 0xD9) | static_cast<std::uint8_t>(byte == '\\');
    };
    EditList edits;
    for (std::size_t at = 0; (at = findBytes(text, at, mayChange)) < text.size();) {
        const Decoded read = text[at] == '\\' ? escapeAt(text, at, isJson) : decodeAt(text, at);
        const Span span{at, at + read.size};
        if (const char32_t plain = text[at] == '\\' ? read.point : asciiForm(text, span); plain != 0) {
            std::string written;
            appendUtf8(written, plain);
            edits.append({span, written});
        }
        at = span.end;
    }
    if (edits.empty())
        return;
    std::vector<OffsetMap::Change> changes;
    plain_ = applyEdits(original, edits, changes);
    map_.extend(std::move(changes));
}

std::string inPlainForms(std::string_view text) {
    const Document document{.text = validUtf8(text)};
    return PlainForms(document).document().text;
}

} // namespace chunkscope::cleaning
