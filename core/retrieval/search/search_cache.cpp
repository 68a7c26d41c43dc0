#include "core/retrieval/search/search_cache.h"

namespace chunkscope {

void SearchCache::forgetUnused() {
    const std::lock_guard lock(mutex_);
    std::erase_if(texts_, [](const auto& entry) { return entry.first.expired(); });
}

std::shared_ptr<const WordIndex> SearchCache::wordsOf(const ChunkList::Text& text, TermKeys& keys, const Work& work) {
    std::unique_lock lock(mutex_);
    OfText& kept = texts_[text.cleaned];
    if (kept.words && kept.stemmer == keys.stemmer())
        return kept.words;
    lock.unlock();
    auto words = std::make_shared<const WordIndex>(text.cleaned->document.text, keys, work);
    lock.lock();
    kept.stemmer = keys.stemmer();
    return kept.words = words;
}

std::shared_ptr<const EmbeddedParts> SearchCache::knownSentences(const ChunkList::Text& text,
                                                                 const Retrieval& retrieval) {
    const std::lock_guard lock(mutex_);
    const OfText& kept = texts_[text.cleaned];
    const bool fits = kept.embedder.lock() == retrieval.embedder && kept.prefix == retrieval.passagePrefix &&
                      kept.inputLimit == text.inputLimit;
    return fits ? kept.sentences : nullptr;
}

std::shared_ptr<const EmbeddedParts> SearchCache::sentencesOf(const ChunkList::Text& text, const Retrieval& retrieval,
                                                              const Work& work) {
    if (auto known = knownSentences(text, retrieval))
        return known;
    auto sentences = std::make_shared<const EmbeddedParts>(
        embedParts(text.cleaned->document.text, text.measured->outline.sentences(), text.measured->tokens,
                   text.inputLimit, retrieval.passagePrefix, *retrieval.embedder, work));
    const std::lock_guard lock(mutex_);
    OfText& kept = texts_[text.cleaned];
    kept.embedder = retrieval.embedder;
    kept.prefix = retrieval.passagePrefix;
    kept.inputLimit = text.inputLimit;
    return kept.sentences = sentences;
}

} // namespace chunkscope
