#include "app/cli/console.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/platform/descriptor.h"
#include "core/platform/system.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <mutex>

namespace chunkscope::cli {

namespace {

using Clock = std::chrono::steady_clock;

/// Quick work shows no bar, and slow work does not flood the terminal.
constexpr auto redrawAfter = std::chrono::milliseconds(200);
constexpr std::size_t barWidth = 30;

std::mutex terminal;
bool barIsShown = false;

void eraseBar() {
    if (barIsShown)
        std::fputs("\r\033[K", stderr);
    barIsShown = false;
}

void checkOutput(bool written) {
    if (written)
        return;
    if (errno == EPIPE)
        throw Error(ErrorCode::Io,
                    "The program that was reading the result has closed the pipe, so the rest is not written.", "",
                    "standard output");
    const Error error = cannotWriteFile("standard output");
    throw Error(error.code(), error.cause(), errno == ENOSPC ? error.remedy() : "Check where it is sent.",
                error.file());
}

} // namespace

void clearProgress() {
    const std::lock_guard lock(terminal);
    eraseBar();
}

void say(std::string_view message) {
    const std::lock_guard lock(terminal);
    eraseBar();
    std::fputs((printable(message) + "\n").c_str(), stderr);
}

Work terminalWork() {
    if (!isTerminal(stderr))
        return {};
    return {{}, [drawn = std::make_shared<Clock::time_point>(Clock::now())](std::string_view activity, double done) {
                const std::lock_guard lock(terminal);
                if (Clock::now() - *drawn < redrawAfter)
                    return;
                *drawn = Clock::now();
                done = std::clamp(done, 0.0, 1.0);
                const std::string bar(static_cast<std::size_t>(done * barWidth), '#');
                std::fputs(fmt::format("\r\033[K[{:<{}}] {:3.0f}% {}", bar, barWidth, done * 100,
                                       excerpt(printable(activity), 40))
                               .c_str(),
                           stderr);
                barIsShown = true;
            }};
}

bool announce(const Result& result) {
    for (const std::string& warning : result.document().warnings)
        say(result.source->label() + ": warning: " + warning);
    const auto reason = result.emptyReason();
    if (reason)
        say(result.source->label() + ": empty: " + *reason);
    return !reason;
}

Output::Output(const std::string& path) {
    if (!path.empty() && path != "-")
        file_.emplace(path);
}

void Output::write(std::string_view bytes) {
    if (file_) {
        file_->write(bytes);
        return;
    }
    clearProgress();
    checkOutput(std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size());
}

void Output::finish() {
    if (file_)
        file_->commit();
    else
        checkOutput(std::fflush(stdout) == 0);
}

void print(std::string_view bytes) {
    Output output;
    output.write(bytes);
    output.finish();
}

} // namespace chunkscope::cli
