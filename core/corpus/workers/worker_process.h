#pragma once

#include "core/corpus/batch/batch.h"
#include "core/corpus/workers/product.h"
#include "core/platform/channel.h"

#include <optional>
#include <stop_token>

namespace chunkscope::batch {

/// Reads documents in another process, so that a crash or a hang costs only one of them. The process starts with the
/// first document, and anew after it was lost. It ends with this object, or with the thread that uses it.
class WorkerProcess {
public:
    struct Answer {
        Product product;
        std::string records;
        std::string text;
    };

    WorkerProcess(const BatchOptions& options, std::stop_token stop);
    ~WorkerProcess();
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;

    /// A crash and a hang give a failed product. Throws an Error if no worker starts, or Cancelled.
    Answer read(const Task& task, std::string bytes);

private:
    struct Hung {};

    void start();
    /// Gives the process's wait status.
    int end();
    void idle();

    const BatchOptions& options_;
    std::stop_token stop_;
    pid_t process_ = 0;
    std::optional<Channel> channel_;
    /// Is counted and not read off a clock, so that suspending the batch or the computer fails no document.
    std::chrono::milliseconds silence_{};
};

} // namespace chunkscope::batch
