#include "core/measure/vocabulary.h"

#include <bit>

namespace chunkscope {

std::string Vocabulary::pack(const std::vector<Entry>& entries) {
    // Most searches are for pairs that are no token, and those end soonest in a table that is at least half empty.
    const auto slots = static_cast<std::uint32_t>(std::bit_ceil(2 * entries.size() + 1));
    std::string block((std::size_t{slots} + 1) * sizeof(Slot), '\0');
    std::memcpy(block.data(), &slots, sizeof slots);
    for (const Entry& entry : entries) {
        const Slot slot{tagOf(hash(entry.bytes)) | entry.id, static_cast<std::uint32_t>(block.size())};
        std::memcpy(block.data() + Vocabulary(block).slotOffset(entry.bytes), &slot, sizeof slot);
        const auto size = static_cast<std::uint16_t>(entry.bytes.size());
        block.append(reinterpret_cast<const char*>(&size), sizeof size).append(entry.bytes);
    }
    return block;
}

} // namespace chunkscope
