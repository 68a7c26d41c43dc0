#pragma once

#include "core/base/error.h"
#include "core/platform/process/channel.h"

#include <string_view>

// What a worker and its parent say to each other.
namespace chunkscope::workers {

constexpr std::string_view workerFlag = "--worker";
/// The exit status of a worker that was refused memory.
constexpr int outOfMemoryStatus = 12;

/// A worker says Hello, with its version, once. For each request the parent then sends its Parts, and Run with the
/// service's name. The worker answers with any number of Progress and Parts, and ends with Done or Failed.
enum class Message : std::uint8_t { Hello, Part, Run, Progress, Done, Failed };

inline void send(Channel& channel, Message kind, std::string_view payload = {}) {
    channel.send(static_cast<std::uint8_t>(kind), payload);
}

/// The payload of Failed.
std::string errorToBytes(const Error& error);
Error errorFromBytes(std::string_view bytes);

/// The payload of Progress.
struct Progress {
    double done = 0;
    std::string activity;

    friend bool operator==(const Progress&, const Progress&) = default;
};
std::string progressToBytes(const Progress& progress);
Progress progressFromBytes(std::string_view bytes);

} // namespace chunkscope::workers
