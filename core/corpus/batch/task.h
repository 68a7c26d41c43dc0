#pragma once

#include "core/corpus/generations/product.h"
#include "core/corpus/workers/worker_process.h"

#include <map>
#include <string>

// What a batch asks of a worker, and what it gets back.
namespace chunkscope::batch {

constexpr std::string_view serviceName = "batch";

/// All that a worker is told about a document, beside its bytes.
struct Task {
    std::string name;
    std::string docId;
    /// As JSON, without the options that no record depends on.
    std::string recipe;
    std::map<std::string, std::string> metadata;
    std::string reviewHash;

    /// These fields are left out of the reuse key, because they do not change the records. The review is a project's
    /// JSON; the part of it that does change them is in `reviewHash`.
    std::string review;
    std::string password;
    bool cache = true;
};

std::string toJson(const Task& task);
Task taskFromJson(std::string_view json);

/// A worker sends the records in any number of parts, then an empty part, the text and the product.
struct TaskAnswer {
    Product product;
    std::string records;
    std::string text;
};

/// A document's failure is in the product, a crash or a hang too. Throws WorkerUnavailable or Cancelled.
TaskAnswer runTask(WorkerProcess& worker, const Task& task, std::string_view bytes, const std::stop_token& stop);

} // namespace chunkscope::batch
