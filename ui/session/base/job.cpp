#include "ui/session/base/job.h"

#include "ui/session/base/post.h"
#include "ui/session/base/qt_text.h"

#include <QThreadPool>

#include <utility>

namespace chunkscope::ui {

namespace {

int busyJobs = 0;

/// Readers recurse as deep as the nesting limit allows, and some systems give new threads little stack.
constexpr unsigned stackBytes = 16U << 20U;

} // namespace

Job::Job(QObject* parent) : QObject(parent), thread_(std::make_unique<QThreadPool>()) {
    thread_->setMaxThreadCount(1);
    thread_->setStackSize(stackBytes);
}

Job::~Job() {
    stop_.request_stop();
    thread_->waitForDone();
    busyJobs -= announced_ ? 1 : 0;
}

void Job::start(Task task) {
    stop_.request_stop();
    queue(std::move(task));
}

void Job::queue(Task task) {
    waiting_ = std::move(task);
    runNext();
    announce();
}

void Job::cancel() {
    stop_.request_stop();
    waiting_ = nullptr;
    announce();
}

bool Job::anyBusy() {
    return busyJobs > 0;
}

Job::Progress Job::progress() const {
    const std::scoped_lock lock(progressMutex_);
    return progress_;
}

void Job::runNext() {
    if (running_ || !waiting_)
        return;
    running_ = true;
    stop_ = {};
    {
        const std::scoped_lock lock(progressMutex_);
        progress_ = {};
    }
    post(*thread_, [this, task = std::exchange(waiting_, nullptr), stop = stop_.get_token()] {
        auto deliver = [this, stop, finish = attempt(task, stop)] {
            running_ = false;
            runNext();
            if (finish && !stop.stop_requested())
                finish();
            announce();
        };
        post(*this, std::move(deliver));
    });
}

Job::Finish Job::attempt(const Task& task, const std::stop_token& stop) {
    const auto failure = [this](const Error& error) { return [this, error] { emit failed(error); }; };
    const auto report = [this](std::string_view activity, double done) {
        const std::scoped_lock lock(progressMutex_);
        progress_ = {qs(activity), done};
    };
    try {
        return task(Work{stop, report});
    } catch (const Cancelled&) {
        return nullptr;
    } catch (const Error& error) {
        return failure(error);
    } catch (const std::bad_alloc&) {
        return failure(makeError(ErrorCode::Limit, Tr::tr("There is not enough memory."),
                                 Tr::tr("Close other programs, or split the file.")));
    } catch (const std::exception& error) {
        return failure(makeError(ErrorCode::Unsupported,
                                 Tr::tr("Something unforeseen went wrong: %1.").arg(qs(error.what())),
                                 Tr::tr("Please report it, with the file and the recipe.")));
    }
}

void Job::announce() {
    if (announced_ == busy())
        return;
    announced_ = busy();
    busyJobs += announced_ ? 1 : -1;
    emit busyChanged();
}

} // namespace chunkscope::ui
