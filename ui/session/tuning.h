#pragma once

#include "core/retrieval/tuning/sweep.h"
#include "ui/session/base/job.h"

namespace chunkscope::ui {

class Session;
class Tuning;

/// Runs a task that ranks chunks: at once without the endpoint, and then with it if the controls rest. So a drag sends
/// nothing, and a slow endpoint holds no score back.
class RankingJob : public QObject {
public:
    using Task = std::function<Job::Finish(const Retrieval&, const Work&)>;

    explicit RankingJob(Tuning& tuning);

    /// The second run is left out if the retrieval has no embedder.
    void run(const Retrieval& retrieval, const Task& task);
    void cancel();

private:
    Tuning& tuning_;
    Job lexical_;
    Job dense_;
};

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

    /// Null unless the user has connected an endpoint.
    std::shared_ptr<const Embedder> embedder() const;
    /// It has an embedder only if its retriever needs one.
    Retrieval retrieval() const;
    std::size_t budget() const { return budget_; }
    void setBudget(std::size_t tokens);
    /// Whether questions are scored at top k, and not within the budget.
    void setAtTopK(bool atTopK);

    const Scored& scored() const { return scored_; }
    /// Has the word indexes that were made so far. Hand a job a copy, and put that here when it is done.
    Scorer scorer;

signals:
    /// The documents, their chunks, the questions or the retrieval.
    void inputsChanged();
    void scoresChanged();
    void failed(const chunkscope::Error& error);
    /// The user wants to see what a question retrieves.
    void queryRequested(const QString& query);

private:
    void announce();
    void score();

    Session& session_;
    std::size_t budget_ = defaultTokenBudget;
    bool atTopK_ = false;
    Scored scored_;
    RankingJob scoring_{*this};
};

} // namespace chunkscope::ui
