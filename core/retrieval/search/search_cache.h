#pragma once

#include "core/models/parts.h"
#include "core/retrieval/search/chunk_list.h"
#include "core/retrieval/search/retrieval.h"
#include "core/retrieval/words/word_index.h"

#include <map>
#include <mutex>

namespace chunkscope {

/// What searches keep of each text from one chunk set to the next: its word index and its sentence vectors. Safe to use
/// from several threads. Methods that take a Work throw Cancelled and the model's Errors.
class SearchCache {
public:
    std::shared_ptr<const WordIndex> wordsOf(const ChunkList::Text& text, TermKeys& keys, const Work& work);

    std::shared_ptr<const EmbeddedParts> sentencesOf(const ChunkList::Text& text, const Retrieval& retrieval,
                                                     const Work& work);
    /// Null unless they were computed before.
    std::shared_ptr<const EmbeddedParts> knownSentences(const ChunkList::Text& text, const Retrieval& retrieval);

    /// Frees what belongs to texts that nobody holds any more.
    void forgetUnused();

private:
    struct OfText {
        std::string stemmer;
        std::shared_ptr<const WordIndex> words;
        /// The sentence vectors, with all that they depend on.
        std::shared_ptr<const EmbeddedParts> sentences;
        std::weak_ptr<const Embedder> embedder;
        std::string prefix;
        std::size_t inputLimit = 0;
    };

    std::mutex mutex_;
    std::map<std::weak_ptr<const Cleaned>, OfText, std::owner_less<>> texts_;
};

} // namespace chunkscope
