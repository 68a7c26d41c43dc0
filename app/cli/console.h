#pragma once

#include "core/base/work.h"
#include "core/pipeline/result.h"
#include "core/platform/files.h"

#include <optional>
#include <string>
#include <string_view>

// Results go to standard output or a file; all else goes to standard error.
namespace chunkscope::cli {

/// One line on standard error, in which users' text cannot command the terminal.
void say(std::string_view message);

/// Draws progress on standard error, if that is a terminal.
Work terminalWork();
void clearProgress();

/// Says the document's warnings and, if it is empty, why. Tells whether it has text.
bool announce(const Result& result);

/// Standard output where the path is empty or "-", else a file that appears whole on `finish` or not at all.
class Output {
public:
    explicit Output(const std::string& path = {});

    void write(std::string_view bytes);
    void finish();

private:
    std::optional<AtomicFile> file_;
};

/// Writes all of a command's result to standard output.
void print(std::string_view bytes);

} // namespace chunkscope::cli
