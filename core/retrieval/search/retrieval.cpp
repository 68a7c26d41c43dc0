#include "core/retrieval/search/retrieval.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/models/models.h"
#include "core/retrieval/words/term_keys.h"

namespace chunkscope {

namespace {

Error missingEmbedder(const Recipe& recipe) {
    if (recipe.retrieval.endpoint.empty())
        return {ErrorCode::Option, "Dense and hybrid retrieval need an embedding model.",
                "Choose one with --embedding-model, or use --retriever lexical."};
    return {ErrorCode::Option,
            "The recipe's retrieval needs the embeddings of its endpoint, and nothing is sent there without your "
            "consent.",
            "Allow it with --endpoint, or use --retriever lexical."};
}

} // namespace

Retrieval retrievalOf(const Recipe& recipe, const Models& models, std::size_t budget, const Work& work) {
    const RetrievalOptions& options = recipe.retrieval;
    // A wrong name is refused before any work is done.
    stemmerFor(options.stemming, "und");
    const auto embedder = options.retriever == Retriever::Lexical ? nullptr : models.embedder(recipe, work);
    if (options.retriever != Retriever::Lexical && !embedder)
        throw missingEmbedder(recipe);
    return {.retriever = options.retriever,
            .embedder = embedder,
            .topK = recipe.budget.topK,
            .budget = budget,
            .reranker = models.reranker(recipe, work),
            .rerankDepth = options.rerankDepth,
            .neighbours = options.neighbours,
            .stemming = options.stemming,
            .queryPrefix = recipe.embedder.queryPrefix,
            .passagePrefix = recipe.embedder.passagePrefix};
}

std::string_view describe(Retriever retriever) {
    return retriever == Retriever::Lexical ? "lexical (BM25)" : retriever == Retriever::Dense ? "dense" : "hybrid";
}

std::string describe(const Retrieval& retrieval) {
    return (retrieval.reranker ? "reranked " : "") + std::string(describe(retrieval.retriever));
}

std::string describeCutoff(const Retrieval& retrieval) {
    return retrieval.budget == 0 ? "at top " + grouped(retrieval.topK)
                                 : "within " + counted(retrieval.budget, "retrieved token");
}

} // namespace chunkscope
