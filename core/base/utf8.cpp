#include "core/base/utf8.h"

#include "core/base/byte_lanes.h"

#include <utf8proc.h>

#include <array>

namespace chunkscope {

void appendUtf8(std::string& text, char32_t point) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
    text.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(size));
}

std::size_t countCodePoints(std::string_view text) {
    std::size_t count = 0;
    for (; text.size() >= lanes::count; text.remove_prefix(lanes::count))
        count += lanes::count - lanes::howMany(lanes::continuations(lanes::load(text, 0)));
    for (const char byte : text)
        count += isContinuation(byte) ? 0 : 1;
    return count;
}

std::size_t countWords(std::string_view text) {
    std::size_t count = 0;
    bool afterSpace = true;
    for (std::size_t at = 0; at < text.size();) {
        const auto [point, size] = decodeAt(text, at);
        const bool space = isSpace(point);
        count += afterSpace && !space ? 1 : 0;
        afterSpace = space;
        at += size;
    }
    return count;
}

Span trimmed(std::string_view text, Span span) {
    while (!span.empty()) {
        const auto [point, size] = decodeAt(text, span.start);
        if (!isSpace(point))
            break;
        span.start += size;
    }
    while (!span.empty()) {
        const auto [point, size] = decodeBefore(text, span.end);
        if (!isSpace(point))
            break;
        span.end -= size;
    }
    return span;
}

std::string_view trimmed(std::string_view text) {
    return trimmed(text, {0, text.size()}).of(text);
}

std::string collapsed(std::string_view text) {
    text = trimmed(text);
    std::string result;
    result.reserve(text.size());
    for (std::size_t at = 0; at < text.size();) {
        const auto [point, size] = decodeAt(text, at);
        if (!isSpace(point))
            result.append(text, at, size);
        else if (result.back() != ' ')
            result += ' ';
        at += size;
    }
    return result;
}

std::string asciiLower(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::string validUtf8(std::string_view bytes) {
    std::string result;
    result.reserve(bytes.size());
    while (!bytes.empty()) {
        utf8proc_int32_t point = 0;
        const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                           static_cast<utf8proc_ssize_t>(bytes.size()), &point);
        const std::size_t taken = size > 0 ? static_cast<std::size_t>(size) : 1;
        result += size > 0 ? bytes.substr(0, taken) : "\uFFFD";
        bytes.remove_prefix(taken);
    }
    return result;
}

} // namespace chunkscope
