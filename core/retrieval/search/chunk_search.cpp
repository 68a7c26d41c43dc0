#include "core/retrieval/search/chunk_search.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/retrieval/search/terms.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace chunkscope {

std::string_view describe(Retriever retriever) {
    constexpr std::array<std::string_view, 3> names{"lexical (BM25)", "dense", "hybrid"};
    return names.at(static_cast<std::size_t>(retriever));
}

std::string describeCutoff(const Retrieval& retrieval) {
    return retrieval.budget == 0 ? "at top " + grouped(retrieval.topK)
                                 : "within " + counted(retrieval.budget, "retrieved token");
}

ChunkSearch::ChunkSearch(const Collection& collection, const std::vector<std::shared_ptr<const WordIndex>>& words,
                         Retrieval retrieval, std::vector<std::string> queries, const Work& work)
    : collection_(collection), retrieval_(std::move(retrieval)), queries_(std::move(queries)) {
    std::vector<std::string> texts;
    for (std::size_t document = 0; document < collection.size(); ++document) {
        const Result& result = collection[document].result;
        firsts_.push_back(firsts_.back() + result.chunks().size());
        tokens_ += result.analysis->statistics.chunkTokens;
        bm25_.add(*words[document], *result.set);
        for (std::size_t i = 0; i < result.chunks().size() && retrieval_.effective() != Retriever::Lexical; ++i) {
            Span read = result.chunks()[i].span;
            if (const Span cutOff = result.analysis->chunks[i].truncated; !cutOff.empty() && cutOff.start > read.start)
                read.end = cutOff.start;
            texts.push_back(result.set->contextOf(result.chunks()[i]) + std::string(read.of(result.text())));
        }
    }
    if (texts.empty())
        return;
    texts.insert(texts.end(), queries_.begin(), queries_.end());
    chunkVectors_ = retrieval_.embedder->embed(texts, work);
    queryVectors_.assign(chunkVectors_.begin() + static_cast<std::ptrdiff_t>(firsts_.back()), chunkVectors_.end());
    chunkVectors_.resize(firsts_.back());
}

Relevance ChunkSearch::relevanceTo(std::size_t query) {
    Relevance dense;
    dense.reserve(chunkVectors_.size());
    for (const Embedding& vector : chunkVectors_)
        dense.push_back(std::transform_reduce(vector.begin(), vector.end(), queryVectors_[query].begin(), 0.0F));
    if (retrieval_.effective() == Retriever::Dense)
        return dense;
    Relevance lexical = bm25_.relevanceTo(distinctTerms(queries_[query]));
    return retrieval_.effective() == Retriever::Lexical ? lexical : fused(lexical, dense);
}

std::vector<Hit> ChunkSearch::retrieve(const Relevance& relevance) const {
    // Twice as many as fit if they are of the mean size, which is nearly always enough.
    const std::size_t firstDepth =
        2 + std::min(retrieval_.budget, tokens_) * 2 * relevance.size() / std::max<std::size_t>(tokens_, 1);
    const bool byTokens = retrieval_.budget > 0;
    for (std::size_t depth = byTokens ? firstDepth : retrieval_.topK;; depth *= 4) {
        const std::vector<std::size_t> best = bestChunks(relevance, depth);
        std::vector<Hit> hits;
        std::size_t left = retrieval_.budget;
        for (const std::size_t number : best) {
            const std::size_t document = std::upper_bound(firsts_.begin(), firsts_.end(), number) - firsts_.begin() - 1;
            Hit& hit = hits.emplace_back(Hit{document, number - firsts_[document], relevance[number]});
            const std::size_t tokens = collection_[document].result.analysis->chunks[hit.chunk].tokens;
            if (byTokens && tokens >= left) {
                hit.share = static_cast<double>(left) / static_cast<double>(tokens);
                return hits;
            }
            left -= std::min(left, tokens);
        }
        if (!byTokens || best.size() < depth)
            return hits;
    }
}

Prompt promptFor(const Collection& collection, const std::string& query, const std::vector<Hit>& hits) {
    Prompt prompt{.budget = collection.front().result.budget};
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const Result& result = collection[hits[i].document].result;
        const Chunk& chunk = result.chunks()[hits[i].chunk];
        prompt.text += "[" + std::to_string(i + 1) + "] " + result.set->contextOf(chunk);
        prompt.text.append(chunk.span.of(result.text())).append("\n\n");
    }
    prompt.text += "Question: " + query;
    Budget& budget = prompt.budget;
    budget.topK = hits.size();
    budget.topKTokens = loadTokenizer(budget.tokenizer)->count(prompt.text);
    budget.topKFit = budget.topKTokens <= budget.available;
    if (const std::string& system = collection.front().result.recipe.budget.systemPrompt; !system.empty())
        prompt.text.insert(0, system + "\n\n");
    return prompt;
}

std::string summarize(const Prompt& prompt) {
    const Budget& budget = prompt.budget;
    const std::string start = "The query and " + counted(budget.topK, "chunk") + " take " +
                              (budget.approximate ? "about " : "") + counted(budget.topKTokens, "token");
    return budget.topKFit ? start + ", which fit with " + grouped(budget.available - budget.topKTokens) + " to spare."
                          : start + ", " + grouped(budget.topKTokens - budget.available) + " more than fit.";
}

} // namespace chunkscope
