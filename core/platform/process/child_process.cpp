#include "core/platform/process/child_process.h"

#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <thread>

namespace chunkscope {

namespace {

/// Where a child finds its end of the channel.
constexpr int childSocket = 3;

} // namespace

std::filesystem::path thisProgram() {
    return "/proc/self/exe";
}

ChildProcess::ChildProcess(const std::filesystem::path& program, std::string argument, std::function<void()> idle) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category());
    channel_.emplace(Descriptor(ends[0]), std::move(idle));
    const Descriptor theirs(ends[1]);

    std::string name = "chunkscope";
    const std::array<char*, 3> arguments{name.data(), argument.data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.get(), childSocket);
    const int error = posix_spawn(&id_, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw std::system_error(error, std::generic_category());
}

ChildProcess::~ChildProcess() {
    end();
}

bool ChildProcess::isRunning() const {
    siginfo_t ended{};
    return id_ != 0 && waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ended.si_pid == 0;
}

std::size_t ChildProcess::memory() const {
    std::size_t addressed = 0;
    std::size_t resident = 0;
    std::size_t shared = 0;
    std::ifstream("/proc/" + std::to_string(id_) + "/statm") >> addressed >> resident >> shared;
    return (resident - shared) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

ChildProcess::Ending ChildProcess::end() {
    int status = 0;
    if (const pid_t id = std::exchange(id_, 0); id != 0) {
        kill(id, SIGKILL);
        while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
        }
    }
    if (WIFSIGNALED(status))
        return {WTERMSIG(status) == SIGKILL, std::nullopt, strsignal(WTERMSIG(status))};
    return {false, WEXITSTATUS(status), "exit status " + std::to_string(WEXITSTATUS(status))};
}

Channel connectToParent(const char* name) {
    prctl(PR_SET_NAME, name);
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    // PR_SET_PDEATHSIG would fire when the parent's thread ends, and a child may serve many threads in turn.
    std::thread([] {
        pollfd hangUp{childSocket, POLLRDHUP, 0};
        while (poll(&hangUp, 1, -1) < 0 && errno == EINTR) {
        }
        std::_Exit(0);
    }).detach();
    return Channel(Descriptor(childSocket));
}

} // namespace chunkscope
