#pragma once

#include "core/retrieval/collection.h"
#include "core/retrieval/search/bm25.h"

namespace chunkscope {

/// How chunks are ranked, and how many are taken.
struct Retrieval {
    /// Without an embedder, every retriever is lexical.
    Retriever retriever = Retriever::Lexical;
    std::shared_ptr<const Embedder> embedder;
    std::size_t topK = 5;
    /// If not 0, chunks are taken up to this many tokens instead, and the last one counts in part.
    std::size_t budget = 0;

    Retriever effective() const { return embedder ? retriever : Retriever::Lexical; }
};

/// "lexical (BM25)", "dense", "hybrid"
std::string_view describe(Retriever retriever);
/// "at top 5", "within 1,000 retrieved tokens"
std::string describeCutoff(const Retrieval& retrieval);

struct Hit {
    std::size_t document = 0;
    std::size_t chunk = 0;
    float score = 0;
    /// How much of the chunk, from its start, is within the budget.
    double share = 1;
};

/// The chunks of a collection as one index, in which they are numbered through all documents. The collection and the
/// word indexes, one for each document, must outlive it. One thread at a time. With an embedder, making it sends every
/// chunk that is not cached, as production would: context and text, up to the input limit.
class ChunkSearch {
public:
    ChunkSearch(const Collection& collection, const std::vector<std::shared_ptr<const WordIndex>>& words,
                Retrieval retrieval, std::vector<std::string> queries, const Work& work);

    /// For the query with this index.
    Relevance relevanceTo(std::size_t query);
    std::vector<Hit> retrieve(const Relevance& relevance) const;
    std::size_t numberOf(std::size_t document, std::size_t chunk) const { return firsts_[document] + chunk; }

private:
    const Collection& collection_;
    Retrieval retrieval_;
    std::vector<std::string> queries_;
    std::vector<std::size_t> firsts_{0};
    std::size_t tokens_ = 0;
    Bm25 bm25_;
    std::vector<Embedding> chunkVectors_;
    std::vector<Embedding> queryVectors_;
};

/// What the chat model would be given for a query.
struct Prompt {
    /// The system prompt if there is one, the chunks under their numbers, and the query.
    std::string text;
    /// `topKTokens` is all of the text but the system prompt.
    Budget budget;
};

/// Counted as `Result::budget` is. The collection has a document.
Prompt promptFor(const Collection& collection, const std::string& query, const std::vector<Hit>& hits);

/// A sentence on whether it fits.
std::string summarize(const Prompt& prompt);

} // namespace chunkscope
