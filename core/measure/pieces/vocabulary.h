#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// Finds a token's id by its bytes. A view of one flat block, so that a compiled-in vocabulary needs no loading.
///
/// A search mostly waits for memory. So a filter that is small enough for the processor's cache turns away what is no
/// token, and a short token lies in its slot.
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
    explicit Vocabulary(std::string_view block) : block_(block.data()), slots_(load<Word>(block_)) {}

    std::uint32_t find(std::string_view bytes) const {
        const Key key = keyOf(bytes);
        if (!mayHave(key))
            return none;
        const Word slot = load<Word>(block_ + slotOffset(key, bytes));
        return slot == 0 ? none : static_cast<std::uint32_t>(slot) & maxId;
    }

    /// Has the processor fetch what `find` will need.
    void prefetch(std::string_view bytes) const {
        const Key key = keyOf(bytes);
        __builtin_prefetch(block_ + filterOffset(key));
        __builtin_prefetch(block_ + offsetOf(firstSlot(key)));
    }

private:
    // The block is the number of slots, the slots, the filter, and then each long token as a 16-bit size and its bytes.
    // From its low end, a slot has the id, and then a short token's bytes and a 1; or the id, a long token's offset,
    // and a tag whose top bit is set.
    using Word = std::uint64_t;
    static constexpr std::size_t shortBytes = 5;
    static constexpr std::size_t slotsPerFilterWord = 8;
    static constexpr unsigned tagShift = idBits + 32;

    struct Key {
        Word hash;
        /// What the slot holds, without id and offset.
        Word stamp;
    };

    template <class Value>
    static Value load(const char* from) {
        Value value;
        std::memcpy(&value, from, sizeof value);
        return value;
    }

    static Key keyOf(std::string_view bytes) {
        constexpr Word odd = 0x9E3779B97F4A7C15;
        const auto mixed = [](Word state) { return (state * odd ^ state * odd >> 32U) * odd; };
        const char* data = bytes.data();
        const std::size_t size = bytes.size();
        if (size <= shortBytes) {
            Word spelling = 1;
            for (const char byte : bytes)
                spelling = spelling << 8U | static_cast<unsigned char>(byte);
            return {mixed(spelling), spelling << idBits};
        }
        Word state = size * odd;
        if (size >= 8) {
            for (std::size_t at = 0; at + 8 < size; at += 8) {
                state = (state ^ load<Word>(data + at)) * odd;
                state ^= state >> 32U;
            }
            state ^= load<Word>(data + size - 8);
        } else {
            state ^= Word{load<std::uint32_t>(data)} << 32U | load<std::uint32_t>(data + size - 4);
        }
        const Word hash = mixed(state);
        return {hash, hash << tagShift | Word{1} << 63U};
    }

    static std::size_t offsetOf(std::size_t word) { return (word + 1) * sizeof(Word); }
    std::size_t firstSlot(Key key) const { return (key.hash >> 32U) * slots_ >> 32U; }
    std::size_t filterOffset(Key key) const { return offsetOf(slots_ + firstSlot(key) / slotsPerFilterWord); }

    static Word filterBits(Key key) {
        return Word{1} << (key.hash >> 14U) % 64 | Word{1} << (key.hash >> 20U) % 64 |
               Word{1} << (key.hash >> 26U) % 64;
    }

    bool mayHave(Key key) const { return (filterBits(key) & ~load<Word>(block_ + filterOffset(key))) == 0; }

    bool holds(Word slot, Key key, std::string_view bytes) const {
        if (bytes.size() <= shortBytes)
            return (slot ^ key.stamp) <= maxId;
        if ((slot ^ key.stamp) >> tagShift != 0)
            return false;
        const char* entry = block_ + static_cast<std::uint32_t>(slot >> idBits);
        return std::string_view(entry + sizeof(std::uint16_t), load<std::uint16_t>(entry)) == bytes;
    }

    /// Of the slot that holds the bytes, or of the empty one where they would go.
    std::size_t slotOffset(Key key, std::string_view bytes) const {
        for (std::size_t index = firstSlot(key);; index = index + 1 < slots_ ? index + 1 : 0)
            if (const Word slot = load<Word>(block_ + offsetOf(index)); slot == 0 || holds(slot, key, bytes))
                return offsetOf(index);
    }

    const char* block_;
    std::size_t slots_;
};

} // namespace chunkscope
