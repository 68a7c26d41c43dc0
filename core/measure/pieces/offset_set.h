#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace chunkscope {

/// A set of offsets into a text, at one bit for each byte.
class OffsetSet {
public:
    static constexpr std::size_t wordBits = 64;

    /// Can hold the offsets from 0 to `size`. Threads may add to it at once, on either side of a multiple of wordBits.
    explicit OffsetSet(std::size_t size) : words_(size / wordBits + 1) {}

    void add(std::size_t offset) { words_[offset / wordBits] |= std::uint64_t{1} << offset % wordBits; }

    /// Adds `base + i` for each bit i of the mask.
    void addMask(std::size_t base, std::uint64_t mask) {
        const std::size_t shift = base % wordBits;
        words_[base / wordBits] |= mask << shift;
        if (const std::uint64_t spill = mask >> 1U >> (wordBits - 1 - shift))
            words_[base / wordBits + 1] |= spill;
    }

    bool contains(std::size_t offset) const { return (words_[offset / wordBits] >> offset % wordBits & 1U) != 0; }

    /// The greatest member in [floor, offset], or else `floor`.
    std::size_t atOrBefore(std::size_t offset, std::size_t floor) const;

    /// The least member in [offset, ceiling], or else `ceiling`.
    std::size_t atOrAfter(std::size_t offset, std::size_t ceiling) const;

    const std::vector<std::uint64_t>& words() const { return words_; }

private:
    std::vector<std::uint64_t> words_;
};

/// As std::popcount, which is a call into the compiler's library unless the build may assume a newer processor.
constexpr std::size_t countBits(std::uint64_t bits) {
    bits -= bits >> 1U & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2U & 0x3333333333333333);
    return ((bits + (bits >> 4U)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56U;
}

/// A finished OffsetSet that also counts and numbers its members, in about constant time.
class RankedOffsets {
public:
    explicit RankedOffsets(OffsetSet members);

    const OffsetSet& members() const { return members_; }
    std::size_t size() const { return before_.back(); }

    std::size_t countBefore(std::size_t offset) const {
        const std::size_t word = offset / OffsetSet::wordBits;
        const std::uint64_t below = (std::uint64_t{1} << offset % OffsetSet::wordBits) - 1;
        return before_[word] + countBits(members_.words()[word] & below);
    }

    /// The member that has `rank` others before it; `rank` is below size().
    std::size_t at(std::size_t rank) const;

private:
    static constexpr std::size_t sampleStep = 128;

    OffsetSet members_;
    /// How many members precede each word, and then the total. Positions have 32 bits wherever they are kept.
    std::vector<std::uint32_t> before_;
    /// The word of every sampleStep-th member, and then the last word.
    std::vector<std::size_t> samples_;
};

} // namespace chunkscope
