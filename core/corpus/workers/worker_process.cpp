#include "core/corpus/workers/worker_process.h"

#include "core/base/version.h"
#include "core/base/wording.h"
#include "core/corpus/workers/protocol.h"
#include "core/platform/process/child_process.h"
#include "core/platform/system.h"

namespace chunkscope {

using workers::Message;

namespace {

/// Starting is no document's fault, so a short timeout does not apply to it.
constexpr std::chrono::seconds startAllowance{60};
/// A worker whose memory grows by this much has got further, whether it says so or not.
constexpr std::size_t growthThatIsProgress = std::size_t{1} << 20U;

std::filesystem::path& chosenProgram() {
    static std::filesystem::path program = thisProgram();
    return program;
}

ReaderLost lossOf(const ChildProcess::Ending& ending) {
    constexpr const char* makeRoom = "Divide the document, or close other programs.";
    if (ending.status == workers::outOfMemoryStatus)
        return {ErrorCode::Limit, "The reader ran out of memory.", makeRoom};
    if (ending.wasKilled)
        return {ErrorCode::Limit, "The reader was killed, most likely for want of memory.", makeRoom};
    return {ErrorCode::Damaged, "The reader crashed (" + ending.description + ").",
            "Save the file again, or leave it out."};
}

} // namespace

void setWorkerProgram(std::filesystem::path program) {
    chosenProgram() = std::move(program);
}

const std::filesystem::path& workerProgram() {
    return chosenProgram();
}

WorkerProcess::WorkerProcess(WorkerOptions options, std::chrono::milliseconds grace)
    : options_(std::move(options)), grace_(grace) {
    if (options_.maxMemoryMib == 0)
        options_.maxMemoryMib = (physicalMemory() >> 20U) * 3 / 4;
}

WorkerProcess::~WorkerProcess() = default;

bool WorkerProcess::isRunning() const {
    return process_ && process_->isRunning();
}

std::size_t WorkerProcess::memory() const {
    return process_ ? process_->memory() : 0;
}

void WorkerProcess::start() {
    const auto cannotStart = [&](const std::string& cause, const char* remedy) {
        return WorkerUnavailable(ErrorCode::Io, "Cannot start a process to read documents: " + cause + ".", remedy,
                                 options_.program.string());
    };
    constexpr const char* reinstall = "Install the program again.";
    try {
        process_ =
            std::make_unique<ChildProcess>(options_.program, std::string(workers::workerFlag), [this] { watch(); });
        silence_ = -startAllowance;
        if (process_->channel().receive().payload != version())
            throw cannotStart("it is of another version", reinstall);
    } catch (const std::system_error& error) {
        const bool isMissing = error.code() == std::errc::no_such_file_or_directory;
        throw cannotStart(error.code().message(), isMissing ? reinstall : "Close other programs, and try again.");
    } catch (const Channel::Closed&) {
        throw cannotStart("it ended at once", reinstall);
    } catch (const ReaderLost& loss) {
        throw cannotStart("it does not answer", loss.remedy().c_str());
    }
}

void WorkerProcess::checkMemory() {
    const std::size_t held = memory();
    if (held >> 20U > options_.maxMemoryMib)
        throw ReaderLost(ErrorCode::Limit,
                         "The reader ran out of memory: it is past the limit of " + grouped(options_.maxMemoryMib) +
                             " MiB.",
                         "Divide the document. Or raise the limit with --max-memory-mib.");
    if (held >= peakMemory_ + growthThatIsProgress) {
        peakMemory_ = held;
        silence_ = std::min(silence_, {});
    }
}

void WorkerProcess::watch() {
    if (stop_.stop_requested() && (sinceStop_ += Channel::idleInterval) > grace_)
        throw Cancelled();
    silence_ += Channel::idleInterval;
    checkMemory();
    if (silence_ >= options_.timeout)
        throw ReaderLost(ErrorCode::Limit,
                         "The reader hung: it made no progress within the limit of " +
                             counted(options_.timeout.count(), "second") + ".",
                         "Save the file again, or leave it out. Or raise the limit with --timeout.");
}

std::unique_ptr<Error> WorkerProcess::receiveAnswer(const std::function<void(std::string)>& onPart, const Work& work) {
    for (;;) {
        silence_ = {};
        auto [kind, payload] = process_->channel().receive();
        switch (static_cast<Message>(kind)) {
        case Message::Part:
            if (grace_.count() == 0)
                work.throwIfStopped();
            onPart(std::move(payload));
            break;
        case Message::Progress:
            if (const workers::Progress progress = workers::progressFromBytes(payload); work.progress)
                work.progress(progress.activity, progress.done);
            break;
        case Message::Done:
            return nullptr;
        case Message::Failed:
            return std::make_unique<Error>(workers::errorFromBytes(payload));
        default:
            throw Channel::Closed();
        }
    }
}

void WorkerProcess::request(std::string_view service, std::initializer_list<std::string_view> parts,
                            const std::function<void(std::string)>& onPart, const Work& work) {
    work.throwIfStopped();
    stop_ = work.stop;
    sinceStop_ = {};
    peakMemory_ = 0;
    std::unique_ptr<Error> failure;
    try {
        if (!isRunning())
            start();
        silence_ = {};
        for (const std::string_view part : parts)
            send(process_->channel(), Message::Part, part);
        send(process_->channel(), Message::Run, service);
        failure = receiveAnswer(onPart, work);
    } catch (const Channel::Closed&) {
        throw lossOf(std::exchange(process_, nullptr)->end());
    } catch (...) {
        process_.reset();
        throw;
    }
    work.throwIfStopped();
    if (failure)
        throw Error(*failure);
}

} // namespace chunkscope
