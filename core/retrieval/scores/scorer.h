#pragma once

// This folder turns searches into figures. Start with `Scorer` below. judge.h holds one question's hits against its
// evidence, diagnosis.h says why a question was missed, bootstrap.h gives intervals, and comparison.h sets two chunk
// sets side by side.

#include "core/base/error.h"
#include "core/retrieval/scores/bootstrap.h"
#include "core/retrieval/scores/scores.h"
#include "core/retrieval/search/prompt.h"

namespace chunkscope {

class SearchIndex;

/// How one chunk set does on a list of questions.
struct Evaluation {
    Retrieval retrieval;
    /// Null in a sweep that was restored from a project.
    std::shared_ptr<const Evidence> evidence;
    /// One for each question.
    std::vector<QuestionScore> questions;
    Scores scores;
    Accuracy accuracy = Accuracy::Exact;

    /// If so, mark its figures as estimates wherever they are shown.
    bool isEstimate() const { return accuracy != Accuracy::Exact; }
};

/// Its recall with the 95% interval.
Estimate estimateRecall(const Evaluation& evaluation);

/// How far `b` is ahead of `a` in recall, over the questions that both asked. They have the same list.
Estimate recallLead(const Evaluation& b, const Evaluation& a);

/// Scores chunk sets and answers queries. It keeps the last search index, the places of the evidence, each text's word
/// index and sentence vectors, so keep one for as long as the documents are open. Safe to use from several threads; a
/// copy costs nothing and shares all that is kept, also what a cancelled call had done. Methods throw Cancelled, and
/// the models' Errors.
class Scorer {
public:
    Scorer();

    /// Runs the models on whatever the accuracy needs.
    Evaluation evaluate(const Collection& collection, const std::vector<Question>& questions,
                        const Retrieval& retrieval, const Work& work = {}, Accuracy accuracy = Accuracy::Exact) const;

    /// For a slider that is being dragged: runs no model and sends nothing. The scores are exact if they can be, and
    /// otherwise estimated from the sentence vectors that `refine` left. None if there are none yet.
    std::optional<Evaluation> estimate(const Collection& collection, const std::vector<Question>& questions,
                                       const Retrieval& retrieval, const Work& work = {}) const;

    /// For controls at rest: `evaluate` in steps. It embeds the sentences once, then the chunks that rank first for the
    /// questions, then the others, and calls `improved` on this thread with the estimate of each step but the last.
    Evaluation refine(const Collection& collection, const std::vector<Question>& questions, const Retrieval& retrieval,
                      const std::function<void(const Evaluation&)>& improved, const Work& work = {}) const;

    /// Below Exact, a dense search embeds the sentences once and then needs few chunks or none.
    std::vector<Hit> search(const Collection& collection, const std::string& query, const Retrieval& retrieval,
                            const Work& work = {}, Accuracy accuracy = Accuracy::Exact) const;
    /// The best accuracy at which `search` would run no model and send nothing. None if it would have to.
    std::optional<Accuracy> readyAccuracy(const Collection& collection, const std::string& query,
                                          const Retrieval& retrieval) const;

    /// A scorer for other chunk sets of the same texts, such as a sweep's. It shares the word indexes and vectors, and
    /// leaves this one's search index in place.
    Scorer branch() const;

    std::shared_ptr<const SearchIndex> indexOf(const Collection& collection, const Retrieval& retrieval) const;
    std::shared_ptr<const Evidence> evidenceOf(const Collection& collection, const std::vector<Question>& questions,
                                               const Work& work = {}) const;

private:
    struct Kept;
    std::shared_ptr<Kept> kept_;
};

} // namespace chunkscope
