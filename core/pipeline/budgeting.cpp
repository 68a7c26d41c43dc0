#include "core/pipeline/budgeting.h"

namespace chunkscope {

std::size_t returnedTokens(const ChunkSet& set, std::size_t chunk, std::size_t neighbours, const Ruler& tokens) {
    const ChunkRange around = set.around(chunk, neighbours);
    const Chunk& first = set.returnedFor(around.start);
    return tokens.lengthAfter(set.contextOf(first),
                              {first.span.start, std::max(first.span.end, set.returnedFor(around.end - 1).span.end)});
}

Budget budgetOf(const Result& result, const Budget& frame) {
    const ChunkSet& set = *result.set;
    const Ruler& ruler = *result.chatTokens;
    const std::size_t neighbours = result.recipe.retrieval.neighbours;
    const bool countedAlready = set.parents.empty() && neighbours == 0 && &ruler == &result.measured->tokens;
    std::vector<std::size_t> tokens;
    tokens.reserve(set.chunks.size());
    for (std::size_t i = 0; i < set.chunks.size(); ++i) {
        // A parent is returned once, however many of its chunks are hit.
        if (!set.parents.empty() && neighbours == 0 && i > 0 && set.chunks[i].parent == set.chunks[i - 1].parent)
            continue;
        tokens.push_back(countedAlready ? result.analysis->chunks[i].tokens - ruler.overhead()
                                        : returnedTokens(set, i, neighbours, ruler));
    }
    Budget budget = computeBudget(result.recipe.budget, frame.system, frame.documentTokens, std::move(tokens));
    budget.returns = neighbours > 0 ? "passage" : set.parents.empty() ? "chunk" : "parent";
    budget.tokenizer = frame.tokenizer;
    budget.approximate = frame.approximate;
    return budget;
}

} // namespace chunkscope
