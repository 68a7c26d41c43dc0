#pragma once

// core/platform/process starts a child process and lets the two talk. ChildProcess is the parent's side, and
// `connectToParent` the child's. What they say to each other is up to core/corpus/workers.

#include "core/platform/process/channel.h"

#include <filesystem>
#include <optional>
#include <string>

namespace chunkscope {

/// The running program's own file, even if it has been replaced or removed since it started.
std::filesystem::path thisProgram();

/// A child process that ends with this object, and with this process however that ends.
class ChildProcess {
public:
    struct Ending {
        /// By the system when memory ran out, or by somebody's `kill -9`.
        bool wasKilled = false;
        /// If it ended by itself.
        std::optional<int> status;
        /// Such as "Segmentation fault" or "exit status 7".
        std::string description;
    };

    /// Runs the program with one argument. `idle` is the channel's. Throws std::system_error.
    ChildProcess(const std::filesystem::path& program, std::string argument, std::function<void()> idle);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    Channel& channel() { return *channel_; }

    bool isRunning() const;

    /// The bytes of memory that it holds by itself: files that it has mapped, such as a model's weights, do not count.
    std::size_t memory() const;

    /// Kills it unless it has ended, and tells how it did.
    Ending end();

private:
    int id_ = 0;
    std::optional<Channel> channel_;
};

/// For a process that ChildProcess has started: gives its end of the channel. From then on the process ends as soon as
/// its parent has, even if it hangs, and it is the first that the system kills when memory runs out. Lists of
/// processes show it by `name`.
Channel connectToParent(const char* name);

} // namespace chunkscope
