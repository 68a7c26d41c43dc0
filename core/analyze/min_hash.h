#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace chunkscope {

/// Locality-sensitive hashing over MinHash signatures of 128 permutations: finds the sets that are likely to be at
/// least as similar to a given one as a threshold, in constant time.
class MinHashIndex {
public:
    /// One for each band of a signature.
    using Keys = std::vector<std::uint32_t>;

    struct Candidate {
        std::uint32_t item;
        std::uint32_t bands; ///< in which it agrees
    };

    explicit MinHashIndex(double threshold);

    Keys keysOf(std::span<const std::uint32_t> shingles) const;

    /// In the order of their items.
    std::vector<Candidate> candidates(const Keys& keys, std::uint32_t group) const;

    /// Where very many sets are alike, the later ones are found only by those of their own `group`.
    void insert(const Keys& keys, std::uint32_t group, std::uint32_t item);

private:
    struct Slot {
        std::uint32_t key = 0; ///< 0: free
        std::uint32_t item = 0;
    };

    /// Gives false if the bucket is full.
    bool place(Slot slot);

    std::size_t rows_ = 1;
    std::size_t used_ = 0;
    std::vector<Slot> slots_;
};

} // namespace chunkscope
