#include "core/retrieval/search/chunk_list.h"

#include <algorithm>

namespace chunkscope {

ChunkList::ChunkList(const Collection& collection) {
    texts_.reserve(collection.size());
    for (const auto& [docId, result] : collection) {
        texts_.push_back(
            {result.cleaned, result.measured, result.set, result.analysis, result.recipe.embedder.inputLimit});
        firsts_.push_back(firsts_.back() + result.chunks().size());
        tokens_ += result.analysis->statistics.chunkTokens;
    }
}

bool ChunkList::isOf(const Collection& collection) const {
    return std::equal(texts_.begin(), texts_.end(), collection.begin(), collection.end(),
                      [](const Text& text, const Member& member) {
                          return text.set == member.result.set && text.analysis == member.result.analysis;
                      });
}

ChunkList::Place ChunkList::placeOf(std::size_t number) const {
    const std::size_t document = std::upper_bound(firsts_.begin(), firsts_.end(), number) - firsts_.begin() - 1;
    return {document, number - firsts_[document]};
}

std::string ChunkList::wholeText(std::size_t number) const {
    const auto [document, index] = placeOf(number);
    const Text& text = texts_[document];
    const Chunk& chunk = text.set->chunks[index];
    return std::string(text.set->contextOf(chunk)).append(chunk.span.of(text.cleaned->document.text));
}

std::string ChunkList::embeddedText(std::size_t number, std::string_view prefix) const {
    const auto [document, index] = placeOf(number);
    const Text& text = texts_[document];
    const Chunk& chunk = text.set->chunks[index];
    Span read = chunk.span;
    if (const Span cutOff = text.analysis->chunks[index].truncated; !cutOff.empty() && cutOff.start > read.start)
        read.end = cutOff.start;
    return std::string(prefix).append(text.set->contextOf(chunk)).append(read.of(text.cleaned->document.text));
}

ChunkList::Returned ChunkList::returnedBy(Place place, std::size_t neighbours) const {
    const ChunkSet& set = *texts_[place.document].set;
    const ChunkRange around = set.around(place.chunk, neighbours);
    const Chunk& first = set.returnedFor(around.start);
    // Another tool's chunks may lie inside each other.
    const std::size_t end = std::max(set.returnedFor(around.end - 1).span.end, set.returnedFor(place.chunk).span.end);
    return {{first.span.start, end}, first.context};
}

bool ChunkList::expands(std::size_t document, std::size_t neighbours) const {
    return neighbours > 0 || !texts_[document].set->parents.empty();
}

} // namespace chunkscope
