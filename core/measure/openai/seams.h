#pragma once

#include "core/measure/pieces/vocabulary.h"

#include <algorithm>
#include <array>
#include <bit>

namespace chunkscope {

/// Tells where no token of a vocabulary can reach from one three-byte character into the next. No merge crosses such a
/// place, so the two sides can be encoded apart. In Chinese and Japanese that leaves parts of one or two characters,
/// most of which are tokens, where a whole clause would have to be merged byte by byte. A view of one flat block.
class Seams {
public:
    static constexpr std::size_t characterBytes = 3;

    static bool startsCharacter(char byte) { return (byteOf(byte) & 0xF0U) == 0xE0U; }

    static std::string pack(const std::vector<Vocabulary::Entry>& entries) {
        std::string block(shapeTableBytes + (std::size_t{1} << filterBits) / 8, '\0');
        for (const auto& [token, id] : entries) {
            for (std::size_t at = 1; at < token.size(); ++at) {
                if (!startsCharacter(token[at]))
                    continue;
                const std::size_t before = std::min(at, characterBytes);
                const std::size_t after = std::min(token.size() - at, characterBytes);
                const std::string window = std::string(characterBytes - before, '\0') +
                                           token.substr(at - before, before + after) +
                                           std::string(characterBytes - after, '\0');
                const std::size_t shape = (before - 1) * characterBytes + after - 1;
                const auto set = [&](std::size_t bit) {
                    block[bit / 8] = static_cast<char>(byteOf(block[bit / 8]) | 1U << bit % 8);
                };
                set(shapesOffset(&token[at]) * 8 + shape);
                set(filterBit(windowAt(&window[characterBytes]), shape));
            }
        }
        return block;
    }

    /// The block must outlive it.
    explicit Seams(std::string_view block) : block_(block.data()) {}

    /// `place` lies between two three-byte characters. True is always safe.
    bool mayBeCrossed(const char* place) const {
        const char* entry = block_ + shapesOffset(place);
        const std::uint64_t window = windowAt(place);
        for (unsigned shapes = byteOf(entry[0]) | byteOf(entry[1]) << 8U; shapes != 0; shapes &= shapes - 1)
            if (const std::size_t bit = filterBit(window, std::countr_zero(shapes));
                (byteOf(block_[bit / 8]) >> bit % 8 & 1U) != 0)
                return true;
        return false;
    }

private:
    // A token may hold one, two or all three bytes of each character, which makes nine shapes. The block starts with
    // the shapes that occur for each two bytes beside a place. Then comes a filter of all that tokens hold around one.
    static constexpr std::size_t shapeTableBytes = std::size_t{64} * 16 * 2;
    static constexpr unsigned filterBits = 20;

    static unsigned byteOf(char byte) { return static_cast<unsigned char>(byte); }

    static std::size_t shapesOffset(const char* place) {
        return std::size_t{(byteOf(place[-1]) & 0x3FU) << 4U | (byteOf(place[0]) & 0x0FU)} * 2;
    }

    /// The six bytes around a place, with the first in the lowest place.
    static std::uint64_t windowAt(const char* place) {
        const auto character = [](const char* bytes) -> std::uint64_t {
            return byteOf(bytes[0]) | byteOf(bytes[1]) << 8U | byteOf(bytes[2]) << 16U;
        };
        return character(place - characterBytes) | character(place) << 24U;
    }

    static std::size_t filterBit(std::uint64_t window, std::size_t shape) {
        static constexpr std::array<std::uint64_t, 9> held{0x0000FFFF0000, 0x00FFFFFF0000, 0xFFFFFFFF0000,
                                                           0x0000FFFFFF00, 0x00FFFFFFFF00, 0xFFFFFFFFFF00,
                                                           0x0000FFFFFFFF, 0x00FFFFFFFFFF, 0xFFFFFFFFFFFF};
        return shapeTableBytes * 8 + ((window & held[shape]) * 0x9E3779B97F4A7C15 >> (64 - filterBits));
    }

    const char* block_;
};

} // namespace chunkscope
