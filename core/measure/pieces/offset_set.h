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

/// A finished OffsetSet that also counts and numbers its members, in about constant time.
class RankedOffsets {
public:
    explicit RankedOffsets(OffsetSet members);

    const OffsetSet& members() const { return members_; }
    std::size_t size() const { return before_.back(); }

    std::size_t countBefore(std::size_t offset) const {
        const std::size_t word = offset / OffsetSet::wordBits;
        const std::uint64_t below = (std::uint64_t{1} << offset % OffsetSet::wordBits) - 1;
        return std::size_t{before_[word]} + std::popcount(members_.words()[word] & below);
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
