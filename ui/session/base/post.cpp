#include "ui/session/base/post.h"

#include <QThreadPool>

#include <mutex>
#include <utility>

namespace chunkscope::ui {

namespace {

/// Held while a call is queued.
std::mutex queueing;

/// The call, made to wait until its sender has finished queueing it.
auto onceQueued(std::function<void()> call) {
    return [call = std::move(call)] {
        std::unique_lock{queueing}.unlock();
        call();
    };
}

} // namespace

void post(QObject& receiver, std::function<void()> call) {
    const std::scoped_lock lock(queueing);
    QMetaObject::invokeMethod(&receiver, onceQueued(std::move(call)), Qt::QueuedConnection);
}

void post(QThreadPool& pool, std::function<void()> call) {
    const std::scoped_lock lock(queueing);
    pool.start(onceQueued(std::move(call)));
}

} // namespace chunkscope::ui
