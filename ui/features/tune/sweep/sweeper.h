#pragma once

// The sweep tries a grid of recipes on the questions. Start at Sweeper below, which runs it and keeps its result.
// sweep_chart.h and sweep_grid.h draw that result, and grid_section.h is where the user says what to try.

#include "core/retrieval/tuning/recommendation.h"
#include "ui/session/base/job.h"

namespace chunkscope::ui {

class Shell;
class Tuning;

/// Runs sweeps, and keeps the last one in the project together with the scope that it was run with.
class Sweeper : public QObject {
    Q_OBJECT

public:
    explicit Sweeper(Shell& shell);

    /// Gives the grid that the user has chosen. May throw an Error.
    std::function<Grid()> chosenGrid;

    /// Waits until every document has been read. After Cancel, it goes on with what is left.
    void start();
    bool isRunning() const { return job_.busy() || awaitsDocuments_; }

    /// Partial while it runs and after Cancel. None before the first.
    const std::optional<Sweep>& sweep() const { return sweep_; }
    const std::optional<Recommendation>& recommendation() const { return recommendation_; }
    /// The documents, the questions or a setting that the sweep does not vary have changed since.
    bool isOutdated() const { return outdated_; }

    /// Makes these the recipe's chunking options, as one step for Undo.
    void apply(const ChunkOptions& options);
    /// Asks for a file, and writes the finished sweep's report to it.
    void saveReport();

    /// Whether the user, or the project, has said which documents compete.
    bool scopeIsChosen() const { return scopeIsChosen_; }

signals:
    void changed();
    /// A project was opened that has a sweep with this grid.
    void gridRestored(const chunkscope::Grid& grid);

private:
    void take(Sweep sweep, std::optional<Recommendation> recommendation);
    void checkWhetherOutdated();
    void remember();
    void restore();

    Shell& shell_;
    Tuning& tuning_;
    std::optional<Sweep> sweep_;
    std::optional<Recommendation> recommendation_;
    bool outdated_ = false;
    bool awaitsDocuments_ = false;
    bool scopeIsChosen_ = false;
    /// The scope that the project holds: all documents, the budget, and at top k.
    std::tuple<bool, std::size_t, bool> remembered_;
    Job job_;
    Job checking_;
    Job reporting_;
};

} // namespace chunkscope::ui
