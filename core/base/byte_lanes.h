#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

// Tests on eight bytes at once. A set of lanes has the top bit of each of its bytes set.
namespace chunkscope::lanes {

constexpr std::size_t count = 8;
constexpr std::uint64_t ones = 0x0101010101010101;
constexpr std::uint64_t all = 0x80 * ones;

/// The eight bytes from `at`, which must be there, with the first in the lowest place.
inline std::uint64_t load(std::string_view text, std::size_t at) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data() + at, count);
    return std::endian::native == std::endian::little ? bytes : __builtin_bswap64(bytes);
}

constexpr std::uint64_t continuations(std::uint64_t bytes) {
    return bytes & ~(bytes << 1U) & all;
}

/// The lanes from `first` to `last`, of bytes that are all ASCII.
constexpr std::uint64_t between(std::uint64_t bytes, unsigned first, unsigned last) {
    return (bytes + (0x80 - first) * ones) & ~(bytes + (0x7F - last) * ones) & all;
}

constexpr std::size_t howMany(std::uint64_t lanes) {
    return (lanes >> 7U) * ones >> 56U;
}

/// Bit i for lane i.
constexpr std::uint64_t asBits(std::uint64_t lanes) {
    return (lanes >> 7U) * 0x0102040810204080 >> 56U;
}

} // namespace chunkscope::lanes
