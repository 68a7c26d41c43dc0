#include "core/retrieval/search/dense_index.h"

#include "core/models/vectors.h"
#include "core/retrieval/work_share.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace chunkscope {

namespace {

/// With this many of each question's first hits embedded properly, recall is within about a point of the exact one.
constexpr std::size_t shortlistDepth = 20;
/// Estimated cosines are on another scale than true ones. This puts them below all of a shortlist.
constexpr float belowAnyCosine = 2;

/// 0 if either is empty.
float dotProduct(const Embedding& a, const Embedding& b) {
    // Sums that do not wait for each other let the compiler use vector instructions.
    constexpr std::size_t lanes = 16;
    std::array<float, lanes> sums{};
    const std::size_t size = std::min(a.size(), b.size());
    const float* const x = a.data();
    const float* const y = b.data();
    std::size_t at = 0;
    for (; at + lanes <= size; at += lanes)
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < lanes; ++lane)
            sums[lane] += x[at + lane] * y[at + lane];
    return std::inner_product(x + at, x + size, y + at, std::accumulate(sums.begin(), sums.end(), 0.0F));
}

/// The mean of the vectors of the chunk's sentences, and of the headings that its context names.
Embedding estimateOf(const Chunk& chunk, const Outline& outline, const EmbeddedParts& sentences) {
    Embedding sum = sentences.pooled(chunk.span);
    const std::size_t first = outline.sentenceAt(chunk.span.start);
    if (chunk.context != 0 && first < outline.places().size())
        for (auto at = outline.places()[first].heading; at != Outline::none; at = outline.headings()[at].parent)
            if (const Span heading = outline.headings()[at].span; !heading.intersects(chunk.span))
                if (const Embedding more = sentences.pooled(heading); !more.empty())
                    addTo(sum, more, 1);
    if (const float length = std::sqrt(dotProduct(sum, sum)); length > 0)
        for (float& value : sum)
            value /= length;
    return sum;
}

std::size_t shortlistFor(const Retrieval& retrieval) {
    return std::max(
        {shortlistDepth, retrieval.reranker ? retrieval.rerankDepth : 0, retrieval.budget == 0 ? retrieval.topK : 0});
}

} // namespace

DenseIndex::Vectors DenseIndex::vectorsOfChunks(const std::vector<std::size_t>& numbers, const Work& work) const {
    std::vector<std::string> texts;
    texts.reserve(numbers.size());
    for (const std::size_t number : numbers)
        texts.push_back(chunks_.embeddedText(number, retrieval_.passagePrefix));
    return retrieval_.embedder->embed(texts, shareOf(work, "Embedding chunks", 0, 1));
}

std::shared_ptr<const DenseIndex::Vectors> DenseIndex::exactVectors(const Work& work) const {
    if (const std::lock_guard lock(mutex_); exact_)
        return exact_;
    std::vector<std::size_t> all(chunks_.size());
    std::iota(all.begin(), all.end(), 0);
    auto vectors = std::make_shared<const Vectors>(vectorsOfChunks(all, work));
    const std::lock_guard lock(mutex_);
    return exact_ = vectors;
}

std::shared_ptr<const DenseIndex::Vectors> DenseIndex::estimatedVectors(const Work& work) const {
    if (const std::lock_guard lock(mutex_); estimated_)
        return estimated_;
    Vectors vectors;
    const auto shareDone = [&](std::size_t more) {
        return static_cast<double>(vectors.size() + more) /
               static_cast<double>(std::max<std::size_t>(chunks_.size(), 1));
    };
    for (const ChunkList::Text& text : chunks_.texts()) {
        work.throwIfStopped();
        const auto sentences = cache_.sentencesOf(
            text, retrieval_, shareOf(work, "Embedding sentences", shareDone(0), shareDone(text.set->chunks.size())));
        for (const Chunk& chunk : text.set->chunks)
            vectors.push_back(estimateOf(chunk, text.measured->outline, *sentences));
    }
    const std::lock_guard lock(mutex_);
    return estimated_ = std::make_shared<const Vectors>(std::move(vectors));
}

bool DenseIndex::isReady(const std::vector<std::string>& queries, const Retrieval& retrieval, Accuracy accuracy) const {
    const auto isKnown = [&](std::string text) {
        return !retrieval_.embedder->known({std::move(text)}).front().empty();
    };
    for (const std::string& query : queries)
        if (!isKnown(retrieval.queryPrefix + query))
            return false;
    if (const std::lock_guard lock(mutex_); accuracy == Accuracy::Exact ? exact_ : estimated_)
        return true;
    if (accuracy != Accuracy::Exact)
        return std::all_of(chunks_.texts().begin(), chunks_.texts().end(),
                           [&](const ChunkList::Text& text) { return cache_.knownSentences(text, retrieval_); });
    for (std::size_t number = 0; number < chunks_.size(); ++number)
        if (!isKnown(chunks_.embeddedText(number, retrieval_.passagePrefix)))
            return false;
    return true;
}

void DenseIndex::prepare(const std::vector<std::string>& queries, const Retrieval& retrieval, Accuracy accuracy,
                         const Work& work) const {
    std::vector<std::string> prefixed;
    prefixed.reserve(queries.size());
    for (const std::string& query : queries)
        prefixed.push_back(retrieval.queryPrefix + query);
    retrieval_.embedder->embed(prefixed, {work.stop});
    if (accuracy == Accuracy::Exact)
        exactVectors(work);
    else
        estimatedVectors(work);
    if (accuracy != Accuracy::Shortlisted)
        return;
    std::set<std::size_t> wanted;
    for (const std::string& query : queries) {
        const auto best = bestChunks(relevanceTo(query, retrieval, Accuracy::Estimated, work), shortlistFor(retrieval));
        wanted.insert(best.begin(), best.end());
    }
    vectorsOfChunks({wanted.begin(), wanted.end()}, work);
}

Relevance DenseIndex::relevanceTo(const std::string& query, const Retrieval& retrieval, Accuracy accuracy,
                                  const Work& work) const {
    const Embedding asked = retrieval_.embedder->embed({retrieval.queryPrefix + query}, {work.stop}).front();
    const auto vectors = accuracy == Accuracy::Exact ? exactVectors(work) : estimatedVectors(work);
    Relevance relevance;
    relevance.reserve(vectors->size());
    for (const Embedding& vector : *vectors)
        relevance.push_back(dotProduct(vector, asked));
    if (accuracy != Accuracy::Shortlisted)
        return relevance;

    const std::vector<std::size_t> shortlist = bestChunks(relevance, shortlistFor(retrieval));
    const Vectors proper = vectorsOfChunks(shortlist, {work.stop});
    for (float& score : relevance)
        score -= belowAnyCosine;
    for (std::size_t i = 0; i < shortlist.size(); ++i)
        relevance[shortlist[i]] = dotProduct(proper[i], asked);
    return relevance;
}

} // namespace chunkscope
