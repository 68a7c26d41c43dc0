#pragma once

// core/corpus/workers runs readers in other processes, so that one that crashes, hangs or runs out of memory costs only
// its own document, and so that cancelling is immediate. Most callers want isolated_reader.h or isolated_pages.h. Both,
// and batches, are built on the WorkerProcess of this header, whose requests a Service (service.h) answers.

#include "core/base/error.h"
#include "core/base/work.h"

#include <chrono>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

namespace chunkscope {

class ChildProcess;

/// Workers are processes of this program, whose `main` must call `serveWorkerIfAsked`. A program that does not, such
/// as a test, names one here that does. Call it before any WorkerOptions are made.
void setWorkerProgram(std::filesystem::path program);
const std::filesystem::path& workerProgram();

struct WorkerOptions {
    /// A reader that neither reports progress nor grows for this long has hung.
    std::chrono::seconds timeout{120};
    /// A worker that holds more is ended, before the computer starts to swap. 0: three quarters of its memory.
    std::size_t maxMemoryMib = 0;
    std::filesystem::path program = workerProgram();
};

/// The document's reader has crashed, hung or run out of memory. Trying again would end the same way.
struct ReaderLost : Error {
    using Error::Error;
};

/// No worker can be started, which is no document's fault.
struct WorkerUnavailable : Error {
    using Error::Error;
};

/// One worker. Its process starts with the first request, and anew after it was lost. One thread at a time.
class WorkerProcess {
public:
    /// A request that is cancelled gets `grace` to finish before its process is killed, where starting another is dear.
    explicit WorkerProcess(WorkerOptions options = {}, std::chrono::milliseconds grace = {});
    ~WorkerProcess();
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;

    /// Has a service answer a request, and passes on each part of the answer and its progress. Throws the service's own
    /// Error, ReaderLost, WorkerUnavailable or Cancelled.
    void request(std::string_view service, std::initializer_list<std::string_view> parts,
                 const std::function<void(std::string)>& onPart, const Work& work);

    /// Whether the next request goes to the process that answered the last.
    bool isRunning() const;
    /// In bytes; 0 without a process.
    std::size_t memory() const;

private:
    void start();
    /// Gives the service's Error, if it failed.
    std::unique_ptr<Error> receiveAnswer(const std::function<void(std::string)>& onPart, const Work& work);
    /// Is called all the while that a request waits. Throws to end it.
    void watch();
    void checkMemory();

    WorkerOptions options_;
    std::chrono::milliseconds grace_;
    std::unique_ptr<ChildProcess> process_;

    // Of the request under way. Times are counted and not read off a clock, so that suspending the program or the
    // computer fails no document.
    std::stop_token stop_;
    std::chrono::milliseconds silence_{};
    std::chrono::milliseconds sinceStop_{};
    std::size_t peakMemory_ = 0;
};

} // namespace chunkscope
