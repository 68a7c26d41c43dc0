#include "core/platform/system.h"

#include "core/platform/bundled_data.h"

#include <fnmatch.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <thread>

namespace chunkscope {

const char* const nullDevice = "/dev/null";
const char* const standardInputFile = "/dev/stdin";

std::size_t physicalMemory() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::size_t processorCount() {
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return static_cast<std::size_t>(CPU_COUNT(&allowed));
    return std::max(1U, std::thread::hardware_concurrency());
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::vector<std::filesystem::path> dictionaryFolders() {
    std::vector<std::filesystem::path> folders;
    const char* variable = std::getenv("DICPATH");
    for (std::string_view rest = variable != nullptr ? variable : ""; !rest.empty();) {
        const std::size_t end = std::min(rest.find(':'), rest.size());
        folders.emplace_back(rest.substr(0, end));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    folders.insert(folders.end(), {"/usr/local/share/hunspell", "/usr/share/hunspell", "/usr/share/myspell"});
    if (const auto bundled = bundledData("hunspell"))
        folders.push_back(*bundled);
    return folders;
}

void holdLocksAcrossFork(void (*lock)(), void (*unlock)()) {
    pthread_atfork(lock, unlock, unlock);
}

bool matchesShellPattern(const std::string& pattern, const std::string& name, LetterCase letterCase) {
    return fnmatch(pattern.c_str(), name.c_str(), letterCase == LetterCase::Ignored ? FNM_CASEFOLD : 0) == 0;
}

} // namespace chunkscope
