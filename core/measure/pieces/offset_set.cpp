#include "core/measure/pieces/offset_set.h"

#include <algorithm>

namespace chunkscope {

std::size_t OffsetSet::atOrBefore(std::size_t offset, std::size_t floor) const {
    std::size_t word = offset / wordBits;
    std::uint64_t bits = words_[word] & ~std::uint64_t{0} >> (wordBits - 1 - offset % wordBits);
    while (bits == 0 && word > floor / wordBits)
        bits = words_[--word];
    return bits == 0 ? floor : std::max(floor, word * wordBits + wordBits - 1 - std::countl_zero(bits));
}

std::size_t OffsetSet::atOrAfter(std::size_t offset, std::size_t ceiling) const {
    if (offset >= ceiling)
        return ceiling;
    std::size_t word = offset / wordBits;
    std::uint64_t bits = words_[word] & ~std::uint64_t{0} << offset % wordBits;
    while (bits == 0 && word < ceiling / wordBits)
        bits = words_[++word];
    return bits == 0 ? ceiling : std::min(ceiling, word * wordBits + std::countr_zero(bits));
}

RankedOffsets::RankedOffsets(OffsetSet members) : members_(std::move(members)) {
    const std::vector<std::uint64_t>& words = members_.words();
    before_.reserve(words.size() + 1);
    std::uint32_t total = 0;
    for (std::size_t word = 0; word < words.size(); ++word) {
        before_.push_back(total);
        total += static_cast<std::uint32_t>(countBits(words[word]));
        if (samples_.size() * sampleStep < total)
            samples_.push_back(word);
    }
    before_.push_back(total);
    samples_.push_back(words.size() - 1);
}

std::size_t RankedOffsets::at(std::size_t rank) const {
    const std::uint32_t* first = before_.data() + samples_[rank / sampleStep];
    const std::uint32_t* last = before_.data() + samples_[rank / sampleStep + 1];
    const std::size_t word = std::upper_bound(first, last + 1, rank) - 1 - before_.data();
    std::uint64_t bits = members_.words()[word];
    for (std::size_t skip = rank - before_[word]; skip > 0; --skip)
        bits &= bits - 1;
    return word * OffsetSet::wordBits + std::countr_zero(bits);
}

} // namespace chunkscope
