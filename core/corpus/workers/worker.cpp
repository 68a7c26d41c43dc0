#include "core/analyze/fingerprint.h"
#include "core/base/sha256.h"
#include "core/base/version.h"
#include "core/corpus/batch/batch.h"
#include "core/corpus/project/project_json.h"
#include "core/corpus/workers/product.h"
#include "core/export/json_lines.h"
#include "core/export/records.h"
#include "core/models/endpoint/client.h"
#include "core/platform/channel.h"
#include "core/recipe/recipe_json.h"
#include "core/review/reviewed.h"

#include <sys/prctl.h>

#include <csignal>
#include <mutex>

// The side of a batch that runs in the worker processes.
namespace chunkscope {

namespace batch {

namespace {

using Clock = std::chrono::steady_clock;

constexpr auto beatEvery = std::chrono::milliseconds(250);
constexpr std::size_t linesAtOnce = std::size_t{64} << 10U;

class Worker {
public:
    [[noreturn]] void serve() {
        try {
            channel_.send(Message::Hello, version());
            for (;;) {
                const Task task = taskFromJson(channel_.receive().payload);
                channel_.send(Message::Product, toJson(attempt(task, channel_.receive().payload)));
            }
        } catch (const Channel::Closed&) {
            std::_Exit(0);
        }
    }

private:
    Product attempt(const Task& task, std::string bytes) {
        try {
            return read(task, std::move(bytes));
        } catch (const Error& error) {
            const DocumentReport report = reportOn(error, task.docId);
            return {report.status, report.reason};
        } catch (const std::bad_alloc&) {
            return {.reason = "The reader ran out of memory. Give the program more, or divide the document."};
        } catch (const std::exception& error) {
            return {.reason = "The reader failed: " + std::string(error.what()) + "."};
        }
    }

    Product read(const Task& task, std::string bytes) {
        if (task.recipe != recipeJson_) {
            recipe_ = recipeFromJson(task.recipe);
            recipeJson_ = task.recipe;
        }
        recipe_.read.password = task.password;
        recipe_.read.cache = task.cache;
        const Work work{{}, [this](std::string_view, double done) { beat(done); }};
        Pipeline pipeline(Source{task.name, std::move(bytes)});
        if (const RetrievalOptions& options = recipe_.retrieval; task.useEndpoint)
            pipeline.setEmbedder(embeddingClient(Server(options.endpoint), options.endpointModel, task.cache));
        const Review review =
            task.review.empty() ? Review() : projectFromJson(task.review, {}).project.documents.at(0).review;
        const Result result = runReviewed(pipeline, recipe_, review, true, work);

        Product product{.status = Status::Ready,
                        .warnings = result.document().warnings,
                        .masked = result.cleaned->masked,
                        .wordLists = result.cleaned->wordLists};
        if (const auto reason = result.emptyReason()) {
            product.status = Status::Empty;
            product.reason = *reason;
            return product;
        }

        for (std::string& warning : reviewWarnings(result))
            product.warnings.push_back(std::move(warning));
        product.textSha256 = sha256(result.text());
        const Records records(result, {task.docId, task.metadata}, work);
        std::string lines;
        for (std::size_t i = 0; i < records.size(); ++i) {
            if (result.isExcluded(i) || result.isDropped(i)) {
                ++(result.isExcluded(i) ? product.excluded : product.dropped);
                continue;
            }
            const Record record = records.at(i);
            product.prints.push_back({fingerprintOf(record.text).exact, record.tokenCount});
            lines += jsonLine(record);
            if (lines.size() >= linesAtOnce) {
                channel_.send(Message::Lines, lines);
                lines.clear();
            }
        }
        channel_.send(Message::Lines, lines);
        channel_.send(Message::Text, result.text());
        return product;
    }

    /// A reader that reports the same share for ever has hung too.
    void beat(double done) {
        const std::lock_guard lock(beating_);
        if (done == done_ || Clock::now() - beaten_ < beatEvery)
            return;
        done_ = done;
        beaten_ = Clock::now();
        channel_.send(Message::Progress);
    }

    Channel channel_{Descriptor(workerSocket)};
    std::string recipeJson_;
    Recipe recipe_;
    std::mutex beating_;
    Clock::time_point beaten_;
    double done_ = -1;
};

} // namespace

} // namespace batch

void serveBatchIfAsked(int argc, char** argv) {
    if (argc != 2 || argv[1] != batch::workerFlag)
        return;
    // A hung reader must not outlive a batch that is killed.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "chunkscope-read");
    batch::Worker().serve();
}

} // namespace chunkscope
