#pragma once

#include <cstdint>
#include <string_view>

// What making anchors and finding them must agree on. Projects store these hashes, so none of it may change.
namespace chunkscope::landmarks {

/// About five English words or eight Chinese characters: seldom repeated, and seldom hit by an edit.
constexpr std::int32_t width = 24;

/// Stands in for the text before a document's start and after its end.
constexpr char padding = '\0';

constexpr bool counts(char byte) {
    return static_cast<unsigned char>(byte) > ' ';
}

/// A polynomial hash of the last `width` bytes.
class RollingHash {
public:
    constexpr void add(char byte) { sum_ = (sum_ + static_cast<unsigned char>(byte)) * base; }
    /// Takes out the byte that was added `width` bytes before the last one.
    constexpr void drop(char byte) { sum_ -= static_cast<unsigned char>(byte) * oldestWeight; }
    constexpr std::uint32_t value() const { return static_cast<std::uint32_t>(sum_ >> 32U); }

private:
    static constexpr std::uint64_t base = 0x9E3779B97F4A7C15;
    static constexpr std::uint64_t oldestWeight = [] {
        std::uint64_t weight = base;
        for (int i = 0; i < width; ++i)
            weight *= base;
        return weight;
    }();

    std::uint64_t sum_ = 0;
};

std::uint64_t hashOfText(std::string_view text);

} // namespace chunkscope::landmarks
