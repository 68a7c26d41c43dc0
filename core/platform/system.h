#pragma once

// core/platform holds every call that is particular to an operating system, so that the rest of the code is standard
// C++. Start with files.h, which reads and writes whole files. This header answers small questions about the computer.
// http.h talks to servers, and process/ starts child processes and exchanges messages with them.

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

namespace chunkscope {

/// A file that discards what is written to it, and one that gives the process's standard input.
extern const char* const nullDevice;
extern const char* const standardInputFile;

/// In bytes.
std::size_t physicalMemory();

/// The processors that this process may run on, which in a container can be fewer than the computer has. At least 1.
std::size_t processorCount();

/// Whether a stream such as `stderr` is shown on a terminal.
bool isTerminal(std::FILE* stream);

/// Where Hunspell's word lists are looked for, in order: the folders in DICPATH, the system's, the bundled one.
std::vector<std::filesystem::path> dictionaryFolders();

/// Calls `lock` before each fork of the process, and `unlock` after it in both processes. Without that, a child (such
/// as one of Python's multiprocessing) could inherit a mutex that another thread holds, and wait for it for ever.
void holdLocksAcrossFork(void (*lock)(), void (*unlock)());

enum class LetterCase { Matters, Ignored };

/// Whether a name matches a shell pattern such as "*.pdf". `*` also matches `/`.
bool matchesShellPattern(const std::string& pattern, const std::string& name,
                         LetterCase letterCase = LetterCase::Matters);

} // namespace chunkscope
