#pragma once

#include "core/base/utf8.h"
#include "core/text/letters.h"

#include <cstdint>
#include <string_view>

// Ways to step over characters. Offsets are at the start of a code point.
namespace chunkscope {

/// The code point at an offset, or 0 at the end.
constexpr char32_t pointAt(std::string_view text, std::size_t at) {
    return at < text.size() ? decodeAt(text, at).point : 0;
}

/// The code point before an offset, or 0 at the start.
constexpr char32_t pointBefore(std::string_view text, std::size_t at) {
    return at > 0 ? decodeBefore(text, at).point : 0;
}

template <class Test>
std::size_t skipWhile(std::string_view text, std::size_t at, const Test& test) {
    while (at < text.size()) {
        const Decoded next = decodeAt(text, at);
        if (!test(next.point))
            break;
        at += next.size;
    }
    return at;
}

template <class Test>
std::size_t skipBackWhile(std::string_view text, std::size_t at, const Test& test) {
    while (at > 0) {
        const Decoded previous = decodeBefore(text, at);
        if (!test(previous.point))
            break;
        at -= previous.size;
    }
    return at;
}

/// The first offset from `at` whose byte passes `test(byte, nextByte)`, or the text's size. Most text gives a rule
/// nothing to do, so bytes are tested a block at a time, in a loop that the compiler turns into vector instructions.
template <class Test>
std::size_t findBytes(std::string_view text, std::size_t at, const Test& test) {
    constexpr std::size_t block = 16;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    for (; at + block < text.size(); at += block) {
        std::uint8_t any = 0;
        for (std::size_t i = 0; i < block; ++i)
            any |= static_cast<std::uint8_t>(test(bytes[at + i], bytes[at + i + 1]));
        if (any != 0)
            break;
    }
    for (; at < text.size(); ++at)
        if (test(bytes[at], at + 1 < text.size() ? bytes[at + 1] : std::uint8_t{0}))
            return at;
    return text.size();
}

/// Whether `word` is in a list of words that has a space before and after each.
constexpr bool isListed(std::string_view word, std::string_view list) {
    if (word.empty())
        return false;
    for (std::size_t at = list.find(word, 1); at != std::string_view::npos; at = list.find(word, at + 1))
        if (list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' '))
            return true;
    return false;
}

} // namespace chunkscope
