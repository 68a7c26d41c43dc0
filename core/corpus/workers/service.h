#pragma once

#include "core/base/work.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The side of the mechanism that runs in a worker process.
namespace chunkscope::workers {

/// One request, as a service sees it.
struct Call {
    std::vector<std::string> parts;
    /// Its progress goes to the parent, and shows that the worker has not hung.
    Work work;
    /// Sends the next part of the answer.
    std::function<void(std::string_view)> answer;
};

/// A kind of request that a worker answers. What `run` throws reaches the parent as an Error.
struct Service {
    std::string_view name;
    std::function<void(Call&)> run;
};

/// Returns at once, unless this process was started as a worker: then it answers requests until its parent ends it.
void serveIfAsked(int argc, char** argv, const std::vector<Service>& services);

} // namespace chunkscope::workers
