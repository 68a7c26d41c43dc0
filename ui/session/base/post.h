#pragma once

#include <functional>

class QObject;
class QThreadPool;

namespace chunkscope::ui {

// Every hand-over between threads goes through these. Qt orders them with locks that ThreadSanitizer cannot see, so
// they add one that it can, and what it still reports is a real race.

/// Queues a call for the receiver's thread, from any thread. It is dropped if the receiver is destroyed first.
void post(QObject& receiver, std::function<void()> call);

/// Queues a call for a thread of the pool.
void post(QThreadPool& pool, std::function<void()> call);

} // namespace chunkscope::ui
