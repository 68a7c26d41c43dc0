#include "core/base/wording.h"

#include "core/base/utf8.h"

#include <algorithm>

namespace chunkscope {

std::string grouped(std::size_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t at = digits.size(); at > 3; at -= 3)
        digits.insert(at - 3, 1, ',');
    return digits;
}

std::string counted(std::size_t number, std::string_view noun) {
    return grouped(number) + " " + std::string(noun) + (number == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string result;
    for (const std::string& part : parts)
        result.append(&part == parts.data() ? std::string_view() : separator).append(part);
    return result;
}

std::vector<std::string> commaSeparated(std::string_view list) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start < list.size();) {
        const std::size_t end = std::min(list.find(',', start), list.size());
        if (const Span part = trimmed(list, {start, end}); !part.empty())
            parts.emplace_back(part.of(list));
        start = end + 1;
    }
    return parts;
}

std::string excerpt(std::string_view text, std::size_t limit) {
    text = trimmed(text);
    std::size_t end = 0;
    for (; end < text.size() && limit > 0; --limit)
        end += decodeAt(text, end).size;
    return collapsed(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

std::string printable(std::string_view text) {
    const std::string valid = validUtf8(text);
    std::string result;
    for (std::size_t at = 0; at < valid.size();) {
        const auto [point, size] = decodeAt(valid, at);
        const bool control = (point < 0x20 && point != '\n' && point != '\t') || (point >= 0x7F && point < 0xA0);
        appendUtf8(result, control ? U'\uFFFD' : point);
        at += size;
    }
    return result;
}

} // namespace chunkscope
