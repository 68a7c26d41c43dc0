#pragma once

#include <compare>
#include <cstddef>
#include <string_view>

namespace chunkscope {

/// A range of bytes in UTF-8 text, end exclusive.
struct Span {
    std::size_t start = 0;
    std::size_t end = 0;

    constexpr std::size_t size() const { return end - start; }
    constexpr bool empty() const { return end <= start; }
    constexpr bool contains(std::size_t offset) const { return start <= offset && offset < end; }
    constexpr bool contains(Span other) const { return start <= other.start && other.end <= end; }
    constexpr bool intersects(Span other) const { return start < other.end && other.start < end; }
    constexpr std::string_view of(std::string_view text) const { return text.substr(start, end - start); }

    friend constexpr auto operator<=>(const Span&, const Span&) = default;
};

} // namespace chunkscope
