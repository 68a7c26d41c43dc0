#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// Finds a token's id by its bytes. A view of one flat block, so that a compiled-in vocabulary needs no loading.
class Vocabulary {
public:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr unsigned idBits = 22;
    static constexpr std::uint32_t maxId = (1U << idBits) - 1;
    static constexpr std::size_t maxTokenBytes = UINT16_MAX;

    struct Entry {
        std::string bytes;
        std::uint32_t id = 0;
    };

    /// The block for entries that are within the limits above. Of two with the same bytes, the later counts.
    static std::string pack(const std::vector<Entry>& entries);

    /// The block must outlive it.
    explicit Vocabulary(std::string_view block) : block_(block.data()), mask_(load<std::uint32_t>(block_) - 1) {}

    std::uint32_t find(std::string_view bytes) const {
        const Slot slot = load<Slot>(block_ + slotOffset(bytes));
        return slot.entry == 0 ? none : slot.tagAndId & maxId;
    }

private:
    // The block is the number of slots, the slots, and then each token as a 16-bit size and its bytes.
    struct Slot {
        std::uint32_t tagAndId;
        std::uint32_t entry;
    };

    template <class Value>
    static Value load(const char* from) {
        Value value;
        std::memcpy(&value, from, sizeof value);
        return value;
    }

    static std::uint64_t hash(std::string_view bytes) {
        constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
        const char* data = bytes.data();
        const std::size_t size = bytes.size();
        std::uint64_t state = size * odd;
        if (size >= 8) {
            for (std::size_t at = 0; at + 8 < size; at += 8) {
                state = (state ^ load<std::uint64_t>(data + at)) * odd;
                state ^= state >> 32U;
            }
            state ^= load<std::uint64_t>(data + size - 8);
        } else if (size >= 4) {
            state ^= std::uint64_t{load<std::uint32_t>(data)} << 32U | load<std::uint32_t>(data + size - 4);
        } else if (size > 0) {
            state ^= load<std::uint8_t>(data) << 16U | load<std::uint8_t>(data + size / 2) << 8U |
                     load<std::uint8_t>(data + size - 1);
        }
        state *= odd;
        return (state ^ state >> 32U) * odd;
    }

    static std::uint32_t tagOf(std::uint64_t hash) { return static_cast<std::uint32_t>(hash) & ~maxId; }

    /// Of the slot that holds the bytes, or of the empty one where they would go.
    std::size_t slotOffset(std::string_view bytes) const {
        const std::uint64_t hashed = hash(bytes);
        for (std::size_t index = hashed >> 36U;; ++index) {
            const std::size_t offset = ((index & mask_) + 1) * sizeof(Slot);
            const Slot slot = load<Slot>(block_ + offset);
            if (slot.entry == 0)
                return offset;
            const char* entry = block_ + slot.entry;
            if ((slot.tagAndId & ~maxId) == tagOf(hashed) &&
                std::string_view(entry + sizeof(std::uint16_t), load<std::uint16_t>(entry)) == bytes)
                return offset;
        }
    }

    const char* block_;
    std::size_t mask_;
};

} // namespace chunkscope
