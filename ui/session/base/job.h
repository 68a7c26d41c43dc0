#pragma once

#include "core/base/error.h"
#include "core/base/work.h"

#include <QObject>

#include <functional>
#include <memory>
#include <mutex>

class QThreadPool;

namespace chunkscope::ui {

/// Runs one task at a time off the GUI thread, the newest request winning. Use it from the GUI thread only.
///
///     job.start([result, this](const Work& work) -> Job::Finish {
///         auto scores = score(result, work);            // on the job's thread: touch only what was copied
///         return [this, scores] { show(scores); };      // on the GUI thread, unless cancelled or overtaken
///     });
class Job : public QObject {
    Q_OBJECT

public:
    using Finish = std::function<void()>;
    using Task = std::function<Finish(const Work&)>;

    struct Progress {
        QString activity;
        /// From 0 to 1; negative until the task reports.
        double done = -1;
    };

    explicit Job(QObject* parent = nullptr);
    /// Stops the task and waits for it.
    ~Job() override;

    /// Stops the running task, drops its outcome, and runs this one.
    void start(Task task);
    /// Lets the running task finish and deliver, then runs this one in place of any that waits. For drags, where
    /// stopping each task for the next would show nothing until the hand rests.
    void queue(Task task);
    void cancel();

    /// Whether an outcome is still to come.
    bool busy() const { return waiting_ || (running_ && !stop_.stop_requested()); }
    /// Whether that is so for any job of the program.
    static bool anyBusy();

    Progress progress() const;

signals:
    void busyChanged();
    /// The task threw. Not sent for one that was stopped.
    void failed(const chunkscope::Error& error);

private:
    void runNext();
    Finish attempt(const Task& task, const std::stop_token& stop);
    void announce();

    std::unique_ptr<QThreadPool> thread_;
    Task waiting_;
    std::stop_source stop_;
    bool running_ = false;
    bool announced_ = false;
    mutable std::mutex progressMutex_;
    Progress progress_;
};

} // namespace chunkscope::ui
