#include "core/corpus/workers/worker_process.h"

#include "core/base/version.h"
#include "core/base/wording.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

namespace chunkscope::batch {

namespace {

/// Starting is no document's fault, so a short --timeout does not apply to it.
constexpr std::chrono::seconds startAllowance{60};

std::string crashReason(int status) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        return "The reader was killed, most likely for want of memory. Run fewer --jobs, or divide the document.";
    const std::string how =
        WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "exit status " + std::to_string(WEXITSTATUS(status));
    return "The reader crashed (" + how + "). Save the file again, or leave it out with --exclude.";
}

} // namespace

WorkerProcess::WorkerProcess(const BatchOptions& options, std::stop_token stop)
    : options_(options), stop_(std::move(stop)) {}

WorkerProcess::~WorkerProcess() {
    end();
}

void WorkerProcess::start() {
    const auto cannotStart = [&](const std::string& cause) {
        return Error(ErrorCode::Io, "Cannot start a process to read documents: " + cause + ".",
                     "Try fewer --jobs, or install the program again.", options_.workerProgram.string());
    };
    {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            throw cannotStart(std::generic_category().message(errno));
        channel_.emplace(Descriptor(ends[0]), [this] { idle(); });
        const Descriptor theirs(ends[1]);

        std::string name = "chunkscope";
        std::string flag(workerFlag);
        const std::array<char*, 3> arguments{name.data(), flag.data(), nullptr};
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, theirs.get(), workerSocket);
        const int error =
            posix_spawn(&process_, options_.workerProgram.c_str(), &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) {
            process_ = 0;
            throw cannotStart(std::generic_category().message(error));
        }
    }
    silence_ = -startAllowance;
    try {
        if (channel_->receive().payload != version())
            throw cannotStart("it is of another version");
    } catch (const Channel::Closed&) {
        throw cannotStart("it ended at once");
    } catch (const Hung&) {
        throw cannotStart("it does not answer");
    }
}

int WorkerProcess::end() {
    int status = 0;
    if (process_ != 0) {
        kill(process_, SIGKILL);
        while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
        }
    }
    process_ = 0;
    channel_.reset();
    return status;
}

void WorkerProcess::idle() {
    Work{stop_}.throwIfStopped();
    silence_ += std::chrono::milliseconds(Channel::idleMilliseconds);
    if (silence_ >= options_.timeout)
        throw Hung();
}

WorkerProcess::Answer WorkerProcess::read(const Task& task, std::string bytes) {
    if (process_ == 0)
        start();
    try {
        silence_ = {};
        channel_->send(Message::Task, toJson(task));
        channel_->send(Message::Bytes, std::exchange(bytes, {}));
        for (Answer answer;;) {
            auto [kind, payload] = channel_->receive();
            Work{stop_}.throwIfStopped();
            silence_ = {};
            if (kind == Message::Lines) {
                answer.records += payload;
            } else if (kind == Message::Text) {
                answer.text = std::move(payload);
            } else if (kind == Message::Product) {
                answer.product =
                    productFromJson(payload).value_or(Product{.reason = "The reader's answer is damaged."});
                return answer.product.status == Status::Ready ? std::move(answer) : Answer{std::move(answer.product)};
            }
        }
    } catch (const Channel::Closed&) {
        return {{.reason = crashReason(end())}};
    } catch (const Hung&) {
        end();
        return {{.reason = "The reader hung: it made no progress within the limit of " +
                           counted(options_.timeout.count(), "second") + ". Raise it with --timeout."}};
    }
}

} // namespace chunkscope::batch
