#pragma once

#include "core/base/error.h"
#include "core/retrieval/scores/bootstrap.h"
#include "core/retrieval/scores/scores.h"
#include "core/retrieval/search/chunk_search.h"

namespace chunkscope {

/// How one chunk set does on a list of questions.
struct Evaluation {
    Retrieval retrieval;
    std::shared_ptr<const Evidence> evidence;
    /// One for each question.
    std::vector<QuestionScore> questions;
    Scores scores;
};

/// How far `b` is ahead of `a` in recall, over the questions that both asked. They have the same list.
Estimate recallLead(const Evaluation& b, const Evaluation& a);

/// Scores chunk sets, and keeps what does not depend on the chunks: each text's word index, and the places of the
/// evidence. Methods throw Cancelled, and an embedder's Errors. One thread at a time; a copy shares what is kept.
class Scorer {
public:
    Evaluation evaluate(const Collection& collection, const std::vector<Question>& questions,
                        const Retrieval& retrieval, const Work& work = {});

    std::vector<Hit> search(const Collection& collection, const std::string& query, const Retrieval& retrieval,
                            const Work& work = {});

private:
    void follow(const Collection& collection);
    ChunkSearch searchOf(const Collection& collection, std::vector<std::string> queries, const Retrieval& retrieval,
                         const Work& work);

    std::vector<std::pair<std::string, std::shared_ptr<const Cleaned>>> texts_;
    /// One for each text, null until it is needed.
    std::vector<std::shared_ptr<const WordIndex>> words_;
    std::vector<Question> questions_;
    std::shared_ptr<const Evidence> evidence_;
};

/// Gives what `action` makes of the retrieval. If the endpoint fails, it tells `report` and calls `action` again
/// without the embedder.
template <class Action, class Report>
auto orLexical(Retrieval retrieval, const Action& action, const Report& report) {
    try {
        return action(retrieval);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Network || !retrieval.embedder)
            throw;
        report(error);
    }
    retrieval.embedder = nullptr;
    return action(retrieval);
}

} // namespace chunkscope
