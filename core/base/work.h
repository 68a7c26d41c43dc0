#pragma once

#include <exception>
#include <functional>
#include <stop_token>
#include <string_view>

namespace chunkscope {

/// Thrown by a long stage whose stop token was triggered. Not an Error: nothing went wrong.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "Cancelled."; }
};

/// What a long stage is given, so that it can be watched and stopped. `{}` does neither.
struct Work {
    std::stop_token stop;
    /// A few words such as "Reading pages", and a share from 0 to 1. May be called from any thread.
    std::function<void(std::string_view activity, double done)> progress;

    void throwIfStopped() const {
        if (stop.stop_requested())
            throw Cancelled();
    }

    /// Reports progress, and throws Cancelled if asked to stop.
    void report(std::string_view activity, double done) const {
        throwIfStopped();
        if (progress)
            progress(activity, done);
    }
};

} // namespace chunkscope
