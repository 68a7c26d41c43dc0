#pragma once

#include "core/analyze/health/near_copies.h"
#include "core/corpus/project/project.h"
#include "core/pipeline/pipeline.h"
#include "ui/session/base/job.h"

#include <deque>
#include <set>

class QTimer;

namespace chunkscope {
class IsolatedReader;
}

namespace chunkscope::ui {

class OpenProject;
class Session;

/// What the recipe makes of every document of the open project. It fills in the background once the controls rest;
/// the shown document's entry is the session's own result. GUI thread only.
///
/// `session.project().show(id, place)` goes to a place in one of them.
class Corpus : public QObject {
    Q_OBJECT

public:
    /// From the worst to the best.
    enum class Status { Failed, Locked, Empty, Unsupported, Ready, Waiting };

    struct Entry {
        Status status = Status::Waiting;
        /// Why it is not ready, or else the reader's warnings.
        std::string reason;
        Statistics statistics;
        std::shared_ptr<const AppliedReview> review;
        /// With the review work applied, and a pipeline that has made it. Both are null for a document that is not
        /// read, and for those that would take the corpus past a quarter of the computer's memory.
        std::shared_ptr<const Result> result;
        std::shared_ptr<const Pipeline> pipeline;
        /// It was made with earlier settings, and is still to be made again.
        bool outdated = true;
        /// The name of its reader; empty if it was not read.
        std::string format;
        /// The worst first, without their places, which only a result has. `problemsOf` adds near copies.
        std::vector<Problem> problems;
    };

    /// A document with chunks.
    struct Member {
        std::string docId;
        Result result;
        /// Copy it to run other recipes on other threads, with `recipeFor(recipe, options)`.
        std::shared_ptr<const Pipeline> pipeline;
        DocumentOptions options;
    };

    explicit Corpus(Session& session);

    /// Whether totals, queries and sweeps are about all documents. Never so while there is only one.
    bool coversAll() const;
    void setCoversAll(bool all);

    /// The shown document, or with `coversAll` every one that is ready, up to date, in memory and not left out by the
    /// user, in the order of ids.
    std::vector<Member> members() const;
    /// The shown document's, or with `coversAll` the sum of those that are up to date and not left out.
    Statistics statistics() const;
    /// The shown document's id in questions and records; empty if there is none.
    std::string docId() const;

    /// For any id; that of a document which has not been reached is Waiting.
    const Entry& entry(const std::string& id) const;
    /// All that is wrong with a document's text, the worst first, including what the user has accepted.
    std::vector<Problem> problemsOf(const std::string& id) const;
    /// The worst of them that the user has not accepted.
    std::optional<Problem> openProblemOf(const ProjectDocument& document) const;
    /// The share of a document that a search loses, by which documents are ranked: 1 for one without any text, and 0
    /// for one that needs no look, because it is sound, left out or accepted.
    double lossOf(const ProjectDocument& document) const;
    /// How many documents are still to be made with the present settings.
    std::size_t waiting() const;
    /// How many are ready but not in memory, and so not among the members.
    std::size_t leftOut() const;
    /// Reads again the files that have changed on disk, and those that failed.
    void checkFiles();

    /// For every pipeline of the window: the session's models, and reading in worker processes.
    Services services() const;
    /// Gives the documents whose reader has crashed or hung another try at their next reading.
    void forgetLostReaders();

    /// For saveProject on another thread.
    KnownValues knownValues() const;
    bool busy() const;

signals:
    /// Entries have changed. While it fills, this comes a few times a second.
    void changed();
    /// `members` gives something else, for another reason than the session's `resultChanged`: the switch was moved, or
    /// with `coversAll` the last document has been made.
    void membersChanged();

private:
    /// What an entry was made from.
    struct Inputs {
        Recipe recipe;
        Review review;
        /// Why the document's own settings cannot be laid over the recipe; else empty.
        std::string contradiction;

        friend bool operator==(const Inputs&, const Inputs&) = default;
    };
    struct Slot {
        Entry entry;
        std::optional<Inputs> inputs;
        std::pair<std::uintmax_t, std::filesystem::file_time_type> stamp;
        std::size_t bytes = 0;
        /// Null until it is made, which for the shown document is left to `findCopies`.
        std::shared_ptr<const TextSketch> sketch;
    };
    struct Worker {
        Job job;
        std::string id;
        ReadOptions read;
    };

    Inputs inputsOf(const ProjectDocument& document) const;
    void takeShown();
    void followRecipe();
    void invalidate();
    void markOutdated();
    void plan();
    void feed(Worker& worker);
    void store(const std::string& id, Slot slot);
    void announce();
    void findCopies();

    Session& session_;
    OpenProject& project_;
    std::shared_ptr<IsolatedReader> reader_;
    std::map<std::string, Slot> slots_;
    std::set<std::string> idsLeftOut_;
    /// The problem of each document that is nearly the same as an earlier one.
    std::map<std::string, Problem> copies_;
    bool copiesOutdated_ = false;
    std::deque<std::string> queue_;
    std::deque<Worker> workers_;
    std::size_t bytes_ = 0;
    bool all_ = false;
    bool membersDiffer_ = false;
    /// In a large project, the recipe is being dragged: entries are marked and announced only once it rests.
    bool dragging_ = false;
    QTimer* restTimer_;
    QTimer* announceTimer_;
    Job findingCopies_;
};

} // namespace chunkscope::ui
