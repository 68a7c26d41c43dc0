#include "core/read/markup/latex_cursor.h"

#include "core/base/utf8.h"

#include <array>
#include <utility>

namespace chunkscope {

namespace {

/// Commands whose argument is no part of a title's words.
constexpr std::array<std::string_view, 7> asides{"thanks", "footnote",        "label", "vspace",
                                                 "hspace", "includegraphics", "color"};

/// An argument that is not closed within this many bytes is taken as never closed, which keeps a scan linear.
constexpr std::size_t longestArgument = 2000;

} // namespace

std::string_view LatexCursor::command() {
    const std::size_t start = ++at;
    skip("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (at == start && at < text.size())
        at += decodeAt(text, at).size;
    return text.substr(start, at - start);
}

std::optional<std::string_view> LatexCursor::group(char opening, char closing) {
    LatexCursor inside{text.substr(0, at + longestArgument), at};
    inside.skip(" \t\r\n");
    if (!inside.sees(opening))
        return std::nullopt;
    const std::size_t start = inside.at + 1;
    for (std::size_t depth = 0; inside.at < inside.text.size(); ++inside.at) {
        if (inside.sees('\\'))
            ++inside.at;
        else if (inside.sees('%'))
            inside.skipTo("\r\n");
        else if (inside.sees(opening))
            ++depth;
        else if (inside.sees(closing) && --depth == 0) {
            at = inside.at + 1;
            return text.substr(start, inside.at - start);
        }
    }
    return std::nullopt;
}

std::optional<std::string_view> LatexCursor::argument() {
    at += sees('*') ? 1 : 0;
    group('[', ']');
    return group('{', '}');
}

std::string latexWords(std::string_view source) {
    constexpr std::string_view accents = "`'^~=.\"";
    constexpr std::u32string_view combining = U"\u0300\u0301\u0302\u0303\u0304\u0307\u0308";
    constexpr std::string_view escaped = "&%$#_{} ";
    std::string words;
    char32_t accent = 0;
    for (LatexCursor cursor{source}; cursor.at < source.size();) {
        if (cursor.sees('%')) {
            cursor.skipTo("\r\n");
        } else if (cursor.sees('\\')) {
            const std::string_view name = cursor.command();
            const char sign = name.size() == 1 ? name[0] : 'a';
            if (std::find(asides.begin(), asides.end(), name) != asides.end()) {
                cursor.argument();
            } else if (sign == '\\') {
                cursor.group('[', ']');
                words += ' ';
            } else if (accents.find(sign) != std::string_view::npos) {
                accent = combining[accents.find(sign)];
            } else if (name.ends_with("TeX") || escaped.find(sign) != std::string_view::npos) {
                words += name;
            }
        } else if (cursor.sees('{') || cursor.sees('}')) {
            ++cursor.at;
        } else {
            const auto [point, size] = decodeAt(source, cursor.at);
            cursor.at += size;
            appendUtf8(words, point == '~' ? U' ' : point);
            if (accent != 0)
                appendUtf8(words, std::exchange(accent, 0));
        }
    }
    return collapsed(words);
}

} // namespace chunkscope
