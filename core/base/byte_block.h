#pragma once

#include "core/base/byte_lanes.h"

#include <array>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace chunkscope {

/// Sixty-four bytes of a text, for a pass over a whole document that tests them all at once.
///
///     ByteBlock(text, at).where([](ByteBlock::Bytes bytes) { return bytes == '.' || bytes == '!'; })
class ByteBlock {
public:
    static constexpr std::size_t size = 64;
    /// Operators work on each byte by itself.
    using Bytes = unsigned char __attribute__((vector_size(16)));

    /// Past the end of the text, the bytes are zero. `at` is at most the text's size.
    ByteBlock(std::string_view text, std::size_t at) {
        if (at + size <= text.size()) {
            std::memcpy(parts_.data(), text.data() + at, size);
        } else {
            std::array<char, size> padded{};
            inText_ = (std::uint64_t{1} << text.copy(padded.data(), size, at)) - 1;
            std::memcpy(parts_.data(), padded.data(), size);
        }
    }

    /// Bit i says that byte i passes the test.
    template <class Test>
    std::uint64_t where(const Test& test) const {
        return bitsOf(test(parts_[0])) | bitsOf(test(parts_[1])) << 16U | bitsOf(test(parts_[2])) << 32U |
               bitsOf(test(parts_[3])) << 48U;
    }

    /// A test for `where`.
    static auto between(Bytes bytes, unsigned char first, unsigned char last) {
        return bytes - first <= static_cast<unsigned char>(last - first);
    }

    /// The bits of the bytes that the text has.
    std::uint64_t inText() const { return inText_; }

private:
    template <class Passed>
    static std::uint64_t bitsOf(Passed passed) {
#ifdef __SSE2__
        return static_cast<unsigned>(_mm_movemask_epi8(std::bit_cast<__m128i>(passed)));
#else
        const std::string_view bytes(reinterpret_cast<const char*>(&passed), sizeof passed);
        return lanes::asBits(lanes::load(bytes, 0) & lanes::all) |
               lanes::asBits(lanes::load(bytes, lanes::count) & lanes::all) << lanes::count;
#endif
    }

    std::array<Bytes, size / sizeof(Bytes)> parts_;
    std::uint64_t inText_ = UINT64_MAX;
};

/// Calls `visit` with the number of each bit that is set, from the lowest.
template <class Visit>
void forEachBit(std::uint64_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1)
        visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

} // namespace chunkscope
