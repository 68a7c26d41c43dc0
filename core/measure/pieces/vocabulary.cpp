#include "core/measure/pieces/vocabulary.h"

namespace chunkscope {

std::string Vocabulary::pack(const std::vector<Entry>& entries) {
    // A third of the slots stay empty, and the filter has 12 bits for each token.
    const std::size_t filterWords = entries.size() * 3 / 2 / slotsPerFilterWord + 1;
    const std::size_t slots = filterWords * slotsPerFilterWord;
    std::string block(offsetOf(slots + filterWords), '\0');
    const auto store = [&](std::size_t offset, Word word) { std::memcpy(block.data() + offset, &word, sizeof word); };
    store(0, slots);
    for (const Entry& entry : entries) {
        const Key key = keyOf(entry.bytes);
        Word slot = key.stamp | entry.id;
        if (entry.bytes.size() > shortBytes) {
            slot |= Word{block.size()} << idBits;
            const auto size = static_cast<std::uint16_t>(entry.bytes.size());
            block.append(reinterpret_cast<const char*>(&size), sizeof size).append(entry.bytes);
        }
        const Vocabulary soFar(block);
        store(soFar.slotOffset(key, entry.bytes), slot);
        store(soFar.filterOffset(key), load<Word>(block.data() + soFar.filterOffset(key)) | filterBits(key));
    }
    return block;
}

} // namespace chunkscope
