#include "core/retrieval/search/search_index.h"

#include "core/base/error.h"
#include "core/retrieval/work_share.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// The language of most of the text. Like a search engine's, one index has one stemmer.
std::string mainLanguage(const ChunkList& chunks) {
    std::map<std::string, std::size_t> bytes{{"und", 0}};
    for (const ChunkList::Text& text : chunks.texts())
        if (text.cleaned->language != "und")
            bytes[text.cleaned->language] += text.cleaned->document.text.size();
    return std::max_element(bytes.begin(), bytes.end(),
                            [](const auto& a, const auto& b) { return a.second < b.second; })
        ->first;
}

} // namespace

SearchIndex::SearchIndex(const Collection& collection, const Retrieval& retrieval, std::shared_ptr<SearchCache> cache)
    : chunks_(collection), cache_(std::move(cache)), madeFor_(retrieval), dense_(chunks_, *cache_, retrieval) {
    if (retrieval.embeds() && !retrieval.embedder)
        throw Error(ErrorCode::Option, "Dense and hybrid retrieval need an embedding model.", "Choose one.");
}

bool SearchIndex::serves(const Collection& collection, const Retrieval& retrieval) const {
    const bool sameVectors =
        retrieval.embedder == madeFor_.embedder && retrieval.passagePrefix == madeFor_.passagePrefix;
    return (sameVectors || !retrieval.embeds()) && retrieval.stemming == madeFor_.stemming && chunks_.isOf(collection);
}

std::optional<Accuracy> SearchIndex::readyAccuracy(const std::vector<std::string>& queries,
                                                   const Retrieval& retrieval) const {
    if (!retrieval.reranker && (!retrieval.embeds() || dense_.isReady(queries, retrieval, Accuracy::Exact)))
        return Accuracy::Exact;
    if (!retrieval.embeds() || dense_.isReady(queries, retrieval, Accuracy::Estimated))
        return Accuracy::Estimated;
    return std::nullopt;
}

void SearchIndex::prepare(const std::vector<std::string>& queries, const Retrieval& retrieval, Accuracy accuracy,
                          const Work& work) const {
    if (retrieval.embeds())
        dense_.prepare(queries, retrieval, accuracy, work);
}

Relevance SearchIndex::lexicalRelevance(const std::string& query, const Work& work) const {
    const std::lock_guard lock(lexicalMutex_);
    if (!bm25_) {
        TermKeys keys(stemmerFor(madeFor_.stemming, mainLanguage(chunks_)));
        const std::vector<ChunkList::Text>& texts = chunks_.texts();
        words_.clear();
        for (const ChunkList::Text& text : texts) {
            work.throwIfStopped();
            words_.push_back(
                cache_->wordsOf(text, keys, shareOfItem(work, "Indexing words", words_.size(), texts.size())));
        }
        bm25_.emplace(std::move(keys));
        for (std::size_t i = 0; i < texts.size(); ++i)
            bm25_->add(*words_[i], *texts[i].set);
    }
    return bm25_->relevanceTo(query);
}

Ranking SearchIndex::rank(const std::string& query, const Retrieval& retrieval, Accuracy accuracy,
                          const Work& work) const {
    Ranking ranking;
    if (retrieval.retriever != Retriever::Dense)
        ranking.lexical = lexicalRelevance(query, work);
    if (retrieval.embeds())
        ranking.dense = dense_.relevanceTo(query, retrieval, accuracy, work);
    if (retrieval.retriever == Retriever::Hybrid)
        ranking.hybrid = fused(ranking.lexical, ranking.dense);
    if (retrieval.reranker && accuracy != Accuracy::Estimated)
        rerank(ranking, query, retrieval, work);
    return ranking;
}

void SearchIndex::rerank(Ranking& ranking, const std::string& query, const Retrieval& retrieval,
                         const Work& work) const {
    std::vector<RankedChunk> first = ranking.best(retrieval.rerankDepth);
    std::vector<std::string> texts;
    texts.reserve(first.size());
    for (const RankedChunk& chunk : first)
        texts.push_back(chunks_.wholeText(chunk.number));
    const std::vector<float> scores = retrieval.reranker->score(query, texts, {work.stop});
    for (std::size_t i = 0; i < first.size(); ++i)
        first[i].score = scores[i];
    std::stable_sort(first.begin(), first.end(), [](RankedChunk a, RankedChunk b) { return a.score > b.score; });
    ranking.reranked = std::move(first);
}

} // namespace chunkscope
