#include "core/analyze/min_hash.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

// AVX2 multiplies and compares eight values at once. The loader picks the version that the processor can run.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define CHUNKSCOPE_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define CHUNKSCOPE_VECTORISED
#endif

namespace chunkscope {

namespace {

constexpr std::size_t permutations = 128;
/// Bands are as long as they can be while a pair just at the threshold is missed no more often than this.
constexpr double mostMissed = 0.01;
/// A bucket keeps its first items only, so that a search takes constant time even where all sets are alike.
constexpr std::size_t bucketSize = 8;
constexpr std::size_t firstSlots = 256;

using Signature = std::array<std::uint32_t, permutations>;

constexpr std::uint32_t scrambled(std::uint32_t value) {
    value = (value ^ value >> 16U) * 0x85EBCA6BU;
    value = (value ^ value >> 13U) * 0xC2B2AE35U;
    return value ^ value >> 16U;
}

constexpr std::uint32_t overflowKey(std::uint32_t key, std::uint32_t group) {
    return std::max(scrambled(key + group + 1), 1U);
}

/// Multiplying by an odd number permutes the 32-bit values.
constexpr Signature factors = [] {
    Signature odd{};
    for (std::uint32_t i = 0; i < permutations; ++i)
        odd[i] = scrambled(i + 1) | 1U;
    return odd;
}();

/// std::min gives a reference, which keeps GCC from vectorising the loop.
constexpr std::uint32_t lesser(std::uint32_t a, std::uint32_t b) {
    return a < b ? a : b;
}

CHUNKSCOPE_VECTORISED Signature signatureOf(std::span<const std::uint32_t> shingles) {
    Signature least;
    least.fill(UINT32_MAX);
    // Four shingles to a visit save three quarters of the loads and stores. Repeating the last one changes nothing.
    for (std::size_t at = 0; at < shingles.size(); at += 4) {
        const auto value = [&](std::size_t i) { return scrambled(shingles[std::min(at + i, shingles.size() - 1)]); };
        const std::uint32_t a = value(0);
        const std::uint32_t b = value(1);
        const std::uint32_t c = value(2);
        const std::uint32_t d = value(3);
        for (std::size_t i = 0; i < permutations; ++i) {
            const std::uint32_t factor = factors[i];
            least[i] = lesser(least[i], lesser(lesser(a * factor, b * factor), lesser(c * factor, d * factor)));
        }
    }
    return least;
}

} // namespace

MinHashIndex::MinHashIndex(double threshold) : slots_(firstSlots) {
    const auto missed = [&](std::size_t rows) {
        const std::size_t bands = permutations / rows;
        return std::pow(1 - std::pow(threshold, rows), bands);
    };
    while (rows_ < permutations && missed(rows_ + 1) <= mostMissed)
        ++rows_;
}

MinHashIndex::Keys MinHashIndex::keysOf(std::span<const std::uint32_t> shingles) const {
    const Signature signature = signatureOf(shingles);
    Keys keys(permutations / rows_);
    for (std::size_t band = 0; band < keys.size(); ++band) {
        auto key = static_cast<std::uint32_t>(band);
        for (std::size_t row = 0; row < rows_; ++row)
            key = scrambled(key + signature[band * rows_ + row]);
        keys[band] = std::max(key, 1U);
    }
    return keys;
}

std::vector<MinHashIndex::Candidate> MinHashIndex::candidates(const Keys& keys, std::uint32_t group) const {
    std::vector<std::uint32_t> items;
    const std::size_t mask = slots_.size() - 1;
    const auto collect = [&](std::uint32_t key) {
        const std::size_t before = items.size();
        for (std::size_t at = key & mask; slots_[at].key != 0; at = (at + 1) & mask)
            if (slots_[at].key == key)
                items.push_back(slots_[at].item);
        return items.size() - before;
    };
    for (const std::uint32_t key : keys)
        if (collect(key) == bucketSize)
            collect(overflowKey(key, group));
    std::sort(items.begin(), items.end());
    std::vector<Candidate> found;
    for (const std::uint32_t item : items) {
        if (found.empty() || found.back().item != item)
            found.push_back({item, 0});
        ++found.back().bands;
    }
    return found;
}

bool MinHashIndex::place(Slot slot) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t alike = 0;
    std::size_t at = slot.key & mask;
    for (; slots_[at].key != 0; at = (at + 1) & mask)
        alike += slots_[at].key == slot.key ? 1 : 0;
    if (alike == bucketSize)
        return false;
    slots_[at] = slot;
    ++used_;
    return true;
}

void MinHashIndex::insert(const Keys& keys, std::uint32_t group, std::uint32_t item) {
    if ((used_ + keys.size()) * 3 > slots_.size() * 2) {
        used_ = 0;
        for (const Slot slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2)))
            if (slot.key != 0)
                place(slot);
    }
    for (const std::uint32_t key : keys)
        if (!place({key, item}))
            place({overflowKey(key, group), item});
}

} // namespace chunkscope
