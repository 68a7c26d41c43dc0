#pragma once

#include "core/corpus/workers/service.h"
#include "core/corpus/workers/worker_process.h"
#include "core/read/source.h"
#include "core/recipe/recipe.h"
#include "core/text/document.h"

#include <map>
#include <mutex>
#include <vector>

namespace chunkscope {

/// `readDocument` in worker processes. Any number of threads may read at once, each through a process of its own, and
/// a process serves one document after another.
class IsolatedReader {
public:
    explicit IsolatedReader(WorkerOptions options = {}) : options_(std::move(options)) {}

    /// Throws what `readDocument` throws, and ReaderLost or WorkerUnavailable. A document whose reader was lost is not
    /// tried again: the same bytes with the same options give the same Error at once.
    Document read(const Source& source, const ReadOptions& options, const Work& work = {});

    /// Gives those documents another try, for when the user asks for it.
    void forgetFailures();

private:
    std::unique_ptr<WorkerProcess> takeWorker();
    void giveBack(std::unique_ptr<WorkerProcess> worker);

    WorkerOptions options_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<WorkerProcess>> idle_;
    std::map<std::string, ReaderLost> failures_;
};

/// A reader as Services::read takes it.
std::function<Document(const Source&, const ReadOptions&, const Work&)>
readingWith(std::shared_ptr<IsolatedReader> reader);

namespace workers {

Service readService();

/// Reading options as one part of a request, with the password, which no recipe holds.
std::string readOptionsToBytes(const ReadOptions& options);
ReadOptions readOptionsFromBytes(std::string_view bytes);

} // namespace workers

} // namespace chunkscope
