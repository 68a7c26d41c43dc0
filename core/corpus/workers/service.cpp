#include "core/corpus/workers/service.h"

#include "core/base/version.h"
#include "core/corpus/workers/protocol.h"
#include "core/platform/process/child_process.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace chunkscope::workers {

namespace {

constexpr auto progressInterval = std::chrono::milliseconds(100);

class Worker {
public:
    explicit Worker(const std::vector<Service>& services) : services_(services) {}

    /// Ends only by throwing Channel::Closed.
    void serve() {
        say(Message::Hello, version());
        for (;;) {
            try {
                answerOne();
                say(Message::Done);
            } catch (const Error& error) {
                say(Message::Failed, errorToBytes(error));
            } catch (const std::bad_alloc&) {
                // The request may be only half received, so this process cannot take another.
                std::_Exit(outOfMemoryStatus);
            } catch (const std::exception& error) {
                say(Message::Failed,
                    errorToBytes({ErrorCode::Damaged, "The reader failed: " + std::string(error.what()) + ".",
                                  "Save the file again, or leave it out."}));
            }
        }
    }

private:
    void answerOne() {
        Call call{.work = {{}, [this](std::string_view activity, double done) { report(activity, done); }},
                  .answer = [this](std::string_view part) { say(Message::Part, part); }};
        Channel::Received received = channel_.receive();
        for (; static_cast<Message>(received.kind) == Message::Part; received = channel_.receive())
            call.parts.push_back(std::move(received.payload));
        const auto service = std::ranges::find(services_, received.payload, &Service::name);
        if (service == services_.end())
            throw std::logic_error("this program has no service called " + received.payload);
        service->run(call);
    }

    void say(Message kind, std::string_view payload = {}) {
        const std::scoped_lock lock(mutex_);
        send(channel_, kind, payload);
    }

    /// A reader that reports the same share for ever has hung too, so a repeat is not passed on.
    void report(std::string_view activity, double done) {
        const std::scoped_lock lock(mutex_);
        const auto now = std::chrono::steady_clock::now();
        if (now - reportedAt_ < progressInterval || (done == reported_.done && activity == reported_.activity))
            return;
        reported_ = {done, std::string(activity)};
        reportedAt_ = now;
        send(channel_, Message::Progress, progressToBytes(reported_));
    }

    const std::vector<Service>& services_;
    Channel channel_ = connectToParent("chunkscope-read");
    /// Progress may come from any thread.
    std::mutex mutex_;
    Progress reported_;
    std::chrono::steady_clock::time_point reportedAt_;
};

} // namespace

void serveIfAsked(int argc, char** argv, const std::vector<Service>& services) {
    if (argc != 2 || argv[1] != workerFlag)
        return;
    try {
        Worker(services).serve();
    } catch (const Channel::Closed&) {
        std::_Exit(0);
    }
}

} // namespace chunkscope::workers
