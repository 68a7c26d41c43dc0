#pragma once

#include "core/models/embedder.h"
#include "core/models/reranker.h"

namespace chunkscope {

class Models;

/// How chunks are ranked, what a hit returns, and how many hits are taken. Make one with `retrievalOf`.
struct Retrieval {
    Retriever retriever = Retriever::Lexical;
    /// A dense or a hybrid retriever must have one.
    std::shared_ptr<const Embedder> embedder;
    std::size_t topK = 5;
    /// If not 0, hits are taken up to this many tokens instead, and the last one counts in part.
    std::size_t budget = 0;
    /// May be null. The fields from here on are the recipe's options of the same names.
    std::shared_ptr<const Reranker> reranker;
    std::size_t rerankDepth = RetrievalOptions().rerankDepth;
    std::size_t neighbours = 0;
    std::string stemming;
    std::string queryPrefix;
    std::string passagePrefix;

    bool embeds() const { return retriever != Retriever::Lexical; }
};

/// The recipe's retrieval, within `budget` tokens, or at the recipe's top k if that is 0. It may load models, so call
/// it off the GUI thread. Throws an Error if a model that it needs cannot be had: no other retriever stands in.
Retrieval retrievalOf(const Recipe& recipe, const Models& models, std::size_t budget, const Work& work = {});

/// How much of the models' work goes into a ranking. A lexical search without a reranker is always exact.
enum class Accuracy {
    /// Each chunk's vector is the mean of its sentences' vectors, and nothing is reranked. New chunks cost no model
    /// run. It finds the right chunks, but flatters recall, by more the larger they are.
    Estimated,
    /// The first hits of that estimate are embedded properly, and reranked. Recall is off by about a point.
    Shortlisted,
    Exact,
};

/// "lexical (BM25)", "dense", "hybrid"
std::string_view describe(Retriever retriever);
/// The same, as "reranked dense" where there is a reranker.
std::string describe(const Retrieval& retrieval);
/// "at top 5", "within 1,000 retrieved tokens"
std::string describeCutoff(const Retrieval& retrieval);

} // namespace chunkscope
