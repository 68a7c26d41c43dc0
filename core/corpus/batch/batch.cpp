#include "core/corpus/batch/batch.h"

#include "core/base/wording.h"
#include "core/corpus/batch/producer.h"
#include "core/corpus/generations/generation_writer.h"
#include "core/corpus/generations/generations.h"
#include "core/corpus/generations/storage.h"
#include "core/corpus/generations/stored_vectors.h"
#include "core/corpus/record_models.h"
#include "core/platform/system.h"
#include "core/read/formats.h"
#include "core/recipe/options.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace chunkscope {

namespace fs = std::filesystem;

namespace {

using namespace batch;

/// How many finished documents may wait for a slow one before them. Their records wait on the disk.
constexpr std::size_t mostAhead = 1024;

/// Produces the documents on several threads, and gives their outcomes in order.
class OrderedOutcomes {
public:
    OrderedOutcomes(const std::vector<BatchDocument>& documents, const Producer& producer, const BatchOptions& options,
                    const Work& work)
        : documents_(documents), producer_(producer), options_(options), work_(work) {
        const std::size_t jobs = options.jobs > 0 ? options.jobs : processorCount();
        while (threads_.size() < std::min(jobs, documents.size()))
            threads_.emplace_back([this](const std::stop_token& stop) { produce(stop); });
    }

    ~OrderedOutcomes() {
        for (std::jthread& thread : threads_)
            thread.request_stop();
    }

    /// Throws what a thread has thrown.
    Outcome next() {
        std::unique_lock lock(mutex_);
        finishedOne_.wait(lock, work_.stop, [&] { return failure_ || waiting_.contains(taken_); });
        work_.throwIfStopped();
        if (failure_)
            std::rethrow_exception(failure_);
        tookOne_.notify_all();
        return std::move(waiting_.extract(taken_++).mapped());
    }

private:
    void produce(const std::stop_token& stop) try {
        WorkerProcess worker(options_.workers);
        while (const std::optional<std::size_t> number = claim(stop)) {
            Outcome outcome =
                isNamesake(*number) ? namesake() : producer_.produce(documents_[*number], *number, worker, stop);
            const std::lock_guard lock(mutex_);
            waiting_.emplace(*number, std::move(outcome));
            finishedOne_.notify_one();
            const std::size_t finished = taken_ + waiting_.size();
            work_.report(grouped(finished) + " of " + counted(documents_.size(), "document"),
                         static_cast<double>(finished) / static_cast<double>(documents_.size()));
        }
    } catch (...) {
        const std::lock_guard lock(mutex_);
        failure_ = failure_ ? failure_ : std::current_exception();
        finishedOne_.notify_one();
    }

    std::optional<std::size_t> claim(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        tookOne_.wait(lock, stop, [&] { return claimed_ < taken_ + mostAhead; });
        return stop.stop_requested() || claimed_ == documents_.size() ? std::nullopt : std::optional(claimed_++);
    }

    bool isNamesake(std::size_t number) const {
        return number > 0 && documents_[number].docId == documents_[number - 1].docId;
    }

    static Outcome namesake() {
        return {.reason = "Another file has the same doc_id, as happens to names that are not UTF-8. Rename the file."};
    }

    const std::vector<BatchDocument>& documents_;
    const Producer& producer_;
    const BatchOptions& options_;
    const Work& work_;

    std::mutex mutex_;
    std::condition_variable_any finishedOne_;
    std::condition_variable_any tookOne_;
    std::size_t claimed_ = 0;
    std::size_t taken_ = 0;
    std::map<std::size_t, Outcome> waiting_;
    std::exception_ptr failure_;
    std::vector<std::jthread> threads_;
};

/// Throws for an option that would fail every document. Only reading tells of a wrong format or encoding.
void checkRecipe(const Recipe& recipe) {
    validate(recipe);
    checkCleaning(recipe.clean);
    refuseUnaskedDownload(recipe);
    if (recipe.read.format.empty() && recipe.read.encoding.empty())
        return;
    try {
        readDocument({}, recipe.read);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Option)
            throw;
    }
}

std::shared_ptr<const Embedder> embedderForVectors(const Models& models, const Recipe& recipe, const Work& work) {
    if (auto embedder = models.embedder(recipe, work))
        return embedder;
    if (recipe.retrieval.endpoint.empty())
        throw Error(ErrorCode::Option, "Storing vectors needs an embedding model.",
                    "Name one with --embedding-model, or a server with --endpoint.");
    throw Error(ErrorCode::Option, "The recipe names an endpoint, but nothing is sent there without your consent.",
                "To store its vectors, name it with --endpoint.");
}

/// The documents of a folder that cannot be listed, such as a share that is not mounted, were not withdrawn. They are
/// added, so that they fail and keep their chunks.
void addUnreachable(std::vector<BatchDocument>& documents, const PreviousGeneration& previous) {
    std::vector<BatchDocument> unreachable;
    for (const BatchDocument& entry : documents)
        for (const std::string& docId : previous.idsStartingWith(entry.docId + '/'))
            if (std::error_code ignored; !fs::is_regular_file(entry.path, ignored))
                unreachable.push_back({entry.path / docId.substr(entry.docId.size() + 1), docId});
    std::erase_if(unreachable, [&](const BatchDocument& document) {
        return std::ranges::binary_search(documents, document.docId, {}, &BatchDocument::docId);
    });
    documents.insert(documents.end(), unreachable.begin(), unreachable.end());
    std::ranges::stable_sort(documents, {}, &BatchDocument::docId);
}

std::size_t countWithdrawn(const std::vector<BatchDocument>& documents, const PreviousGeneration& previous) {
    std::size_t remaining = 0;
    for (std::size_t i = 0; i < documents.size(); ++i)
        if ((i == 0 || documents[i].docId != documents[i - 1].docId) && previous.has(documents[i].docId))
            ++remaining;
    return previous.size() - remaining;
}

} // namespace

BatchTotals runBatch(std::vector<BatchDocument> documents, const Recipe& recipe, const fs::path& out,
                     const BatchOptions& options, const Work& work) {
    checkRecipe(recipe);
    const std::string tokenizer = loadTokenizer(recipe.embedder.tokenizer, work)->fingerprint();
    const Models models(options.consent);
    const auto embedder = options.vectors ? embedderForVectors(models, recipe, work) : nullptr;
    Generations generations(out);
    const PreviousGeneration previous(generations.current());
    std::ranges::stable_sort(documents, {}, &BatchDocument::docId);
    addUnreachable(documents, previous);

    const fs::path generation = generations.begin();
    const Producer producer(recipe, tokenizer, options, previous, generation, work);
    std::vector<std::string_view> docIds(documents.size());
    std::ranges::transform(documents, docIds.begin(), &BatchDocument::docId);
    GenerationWriter writer(generation, std::move(docIds), recipe, tokenizer);
    {
        OrderedOutcomes outcomes(documents, producer, options, work);
        for (std::size_t i = 0; i < documents.size(); ++i)
            if (const BatchEntry entry = writer.add(outcomes.next()); options.onDocument)
                options.onDocument(entry);
    }
    BatchTotals totals = writer.finishRecords();
    totals.withdrawn = countWithdrawn(documents, previous);
    if (embedder) {
        const auto earlier =
            options.redo ? std::vector<fs::path>() : std::vector{generations.current(), generations.previous()};
        totals.vectors = storeVectors(generation, totals.chunks, earlier, *embedder, recipe, work);
    } else {
        std::error_code ignored;
        totals.vectorsDropped = fs::exists(out / "current" / vectorsFile, ignored);
    }
    writer.finish(totals);
    work.throwIfStopped();
    generations.publish(generation);
    return totals;
}

void rollBack(const fs::path& out) {
    if (std::error_code ignored; fs::exists(out / "previous", ignored)) {
        Generations generations(out);
        if (const auto before = generations.previous(); !before.empty() && before != generations.current()) {
            generations.publish(before);
            return;
        }
    }
    throw Error(ErrorCode::Io, "There is no earlier generation to go back to.",
                "Name the folder that batch wrote to. It has one from its second run on.", out.string());
}

std::string summaryOf(const BatchTotals& totals) {
    const auto listOf = [](std::initializer_list<std::pair<std::size_t, std::string_view>> parts) {
        std::vector<std::string> named;
        for (const auto& [count, words] : parts)
            if (count > 0)
                named.push_back(grouped(count) + ' ' + std::string(words));
        return joined(named, ", ");
    };
    if (totals.documents + totals.withdrawn == 0)
        return "There are no documents.";
    std::string summary = counted(totals.chunks, "chunk") + " with " + counted(totals.tokens, "token") + " from " +
                          counted(totals.documents, "document") + ": " +
                          listOf({{totals.ready, "ready"},
                                  {totals.empty, "empty"},
                                  {totals.failed, "failed"},
                                  {totals.unsupported, "unsupported"}});
    const std::string since = listOf(
        {{totals.reused, "unchanged"}, {totals.kept, "with earlier chunks kept"}, {totals.withdrawn, "withdrawn"}});
    summary += totals.documents == 0 ? "none is left." : ".";
    if (!since.empty())
        summary += " Since the last run: " + since + ".";
    if (totals.withProblems > 0)
        summary += " The manifest lists problems of " + counted(totals.withProblems, "document") + ".";
    if (totals.duplicates > 0)
        summary += " Repeated from other documents: " + counted(totals.duplicates, "chunk") + ".";
    if (totals.dropped + totals.excluded > 0)
        summary +=
            " Chunks left out: " + listOf({{totals.dropped, "as duplicates"}, {totals.excluded, "by reviewers"}}) + ".";
    if (totals.vectors)
        summary +=
            " Vectors: " + grouped(totals.vectors->embedded) + " new, " + grouped(totals.vectors->reused) + " reused.";
    if (totals.vectorsDropped)
        summary += " The last run stored vectors, and this one has none. Run it again with vectors to keep them.";
    if (totals.maskingChanged)
        summary += " The masking rules have changed: \"previous\" holds the text as it was until the next run.";
    return summary;
}

} // namespace chunkscope
