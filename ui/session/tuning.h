#pragma once

#include "core/retrieval/scores/diagnosis.h"
#include "core/retrieval/tuning/sweep.h"
#include "ui/session/base/job.h"

namespace chunkscope::ui {

class Session;
class Tuning;

/// How the window searches at one moment. Copy it to a job, since making the Retrieval may load models.
struct SearchSettings {
    Recipe recipe;
    std::shared_ptr<const Models> models;
    /// In tokens; 0 for the recipe's top k.
    std::size_t budget = 0;

    /// Throws an Error if a model cannot be had.
    Retrieval load(const Work& work) const { return retrievalOf(recipe, *models, budget, work); }
};

/// Runs a task that ranks chunks in two passes. The first runs no model and sends nothing, so it keeps up with a
/// slider. If that leaves something to do, the second follows once the controls rest.
class RankingJob : public QObject {
public:
    enum class Pass { Quick, Exact };

    struct Outcome {
        Job::Finish finish;
        /// The exact pass would add nothing.
        bool complete = true;
    };

    using Task = std::function<Outcome(Pass, const Work&)>;

    explicit RankingJob(Session& session);

    void run(const Task& task);
    void cancel();

    /// For showing its progress and Cancel.
    Job& exactJob() { return exact_; }
    /// Called when either pass throws.
    std::function<void(const Error&)> failed;

private:
    Session& session_;
    Job quick_;
    Job exact_;
};

/// The figures of a chunk set that need no search: where the evidence is, and whether it is whole. They stand alone
/// where the search that the recipe asks for cannot be had, since no other search may stand in for it.
Evaluation evaluateWithoutSearch(const Scorer& scorer, const Collection& collection, std::vector<Question> questions,
                                 const Work& work);

/// What questions, queries, the sweep and Compare share: the documents that compete, how chunks are retrieved, and the
/// questions' scores. GUI thread only.
class Tuning : public QObject {
    Q_OBJECT

public:
    /// The scores, with what they were made from. That may be a step behind the session.
    struct Scored {
        Collection collection;
        std::vector<Question> questions;
        Evaluation evaluation;
        /// One for each question, once the controls rest and there are scores. Otherwise empty.
        std::vector<Diagnosis> diagnoses;
        /// Why no question has a recall: the model has not run yet, or cannot be had. Empty if there are scores.
        QString missing;
    };

    explicit Tuning(Session& session);

    Session& session() const { return session_; }

    /// The open document, or all of them, as the corpus says. Empty until there are chunks.
    Collection collection() const;
    /// Whether some of them are still being chunked. Scores of a part would mislead, so `inputsChanged` waits.
    bool gathering() const;
    /// The same documents, for other recipes on other threads.
    std::vector<Tunable> tunables() const;
    /// Which of a collection's documents is the open one; its size if none is.
    std::size_t openIn(const Collection& collection) const;
    /// Shows a place in one of the documents.
    void visit(const Member& member, Span span);

    SearchSettings retrieval() const;
    std::size_t budget() const { return budget_; }
    void setBudget(std::size_t tokens);
    /// Whether questions are scored at top k, and not within the budget.
    bool atTopK() const { return atTopK_; }
    void setAtTopK(bool atTopK);

    /// The text in the Query table's field.
    const QString& query() const { return query_; }
    void setQuery(const QString& query);

    const Scored& scored() const { return scored_; }
    /// Holds the indexes and vectors that were made so far. A copy shares them, and may go to any thread.
    const Scorer& scorer() const { return scorer_; }
    /// The job that runs the models for the scores.
    Job& exactScoring() { return scoring_.exactJob(); }

signals:
    /// The documents, their chunks, the questions or the retrieval.
    void inputsChanged();
    void scoresChanged();
    void queryChanged();
    /// The user wants to see what a question retrieves.
    void queryRequested(const QString& query);

private:
    void announce();
    void score();
    void publish(Scored scored);

    Session& session_;
    std::size_t budget_ = defaultTokenBudget;
    bool atTopK_ = false;
    QString query_;
    Scorer scorer_;
    Scored scored_;
    RankingJob scoring_;
};

} // namespace chunkscope::ui
