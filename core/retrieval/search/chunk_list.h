#pragma once

#include "core/retrieval/collection.h"

namespace chunkscope {

/// The chunks of a collection, numbered through all its documents. It keeps the texts and chunks alive, but no recipe.
class ChunkList {
public:
    struct Text {
        std::shared_ptr<const Cleaned> cleaned;
        std::shared_ptr<const MeasuredText> measured;
        std::shared_ptr<const ChunkSet> set;
        std::shared_ptr<const Analysis> analysis;
        std::size_t inputLimit = 0;
    };
    struct Place {
        std::size_t document = 0;
        std::size_t chunk = 0;
    };
    /// What a hit hands to the chat model: the chunk, its parent, or the stretch that it makes with its neighbours.
    struct Returned {
        Span span;
        /// Indexes the ChunkSet's contexts.
        std::uint32_t context = 0;
    };

    explicit ChunkList(const Collection& collection);

    /// Whether these are the very chunks of the collection.
    bool isOf(const Collection& collection) const;

    const std::vector<Text>& texts() const { return texts_; }
    std::size_t size() const { return firsts_.back(); }
    /// Summed over the chunks.
    std::size_t tokens() const { return tokens_; }

    std::size_t numberOf(Place place) const { return firsts_[place.document] + place.chunk; }
    Place placeOf(std::size_t number) const;

    /// The chunk's context and text.
    std::string wholeText(std::size_t number) const;
    /// The same as production would embed it: after the prefix, and up to the model's input limit.
    std::string embeddedText(std::size_t number, std::string_view prefix) const;

    Returned returnedBy(Place place, std::size_t neighbours) const;
    /// Whether a hit in this document returns more than its own chunk.
    bool expands(std::size_t document, std::size_t neighbours) const;

private:
    std::vector<Text> texts_;
    std::vector<std::size_t> firsts_{0};
    std::size_t tokens_ = 0;
};

} // namespace chunkscope
