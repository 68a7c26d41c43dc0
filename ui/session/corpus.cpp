#include "ui/session/corpus.h"

#include "core/base/sha256.h"
#include "core/base/wording.h"
#include "core/platform/system.h"
#include "core/review/reviewed.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/endpoint.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"

#include <QThread>
#include <QTimer>

#include <utility>

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;
using Status = Corpus::Status;

/// Separates the pauses within a drag from a hand at rest.
constexpr int corpusRestMilliseconds = 300;
constexpr int announceMilliseconds = 200;
constexpr int mostWorkers = 4;
/// Both texts, the edits, the outline and the rulers, for each byte of text.
constexpr std::size_t bytesPerTextByte = 6;

std::size_t memoryBudget() {
    return physicalMemory() / 4;
}

std::size_t bytesOf(const Result& result) {
    return result.source->bytes.size() + bytesPerTextByte * result.extracted->text.size() +
           result.extracted->boxes.size() * sizeof(WordBox);
}

Corpus::Entry entryOf(const Result& result, const Pipeline& pipeline) {
    const auto empty = result.emptyReason();
    return {empty ? Status::Empty : Status::Ready, empty.value_or(joined(result.document().warnings, " ")),
            result.analysis->statistics,           result.review,
            std::make_shared<Result>(result),      std::make_shared<Pipeline>(pipeline)};
}

Corpus::Entry entryOf(const Error& error) {
    if (error.code() == ErrorCode::Password)
        return {Status::Locked, Tr::tr("%1 Open it to enter the password.").arg(qs(error.cause())).toStdString()};
    if (error.code() == ErrorCode::Encoding)
        return {Status::Failed, Tr::tr("%1 Open it to choose its encoding.").arg(qs(error.cause())).toStdString()};
    return {error.code() == ErrorCode::Unsupported ? Status::Unsupported : Status::Failed,
            error.cause() + ' ' + error.remedy()};
}

auto stampOf(const fs::path& file) {
    std::error_code ignored;
    return std::pair(fs::file_size(file, ignored), fs::last_write_time(file, ignored));
}

bool awaitsDownload(const Recipe& recipe) {
    return needsDownload(recipe.embedder.tokenizer) ||
           (!recipe.budget.tokenizer.empty() && needsDownload(recipe.budget.tokenizer));
}

} // namespace

Corpus::Corpus(Session& session)
    : session_(session), project_(session.project()),
      workers_(static_cast<std::size_t>(std::clamp(QThread::idealThreadCount() - 1, 1, mostWorkers))),
      restTimer_(new QTimer(this)), announceTimer_(new QTimer(this)) {
    restTimer_->setSingleShot(true);
    restTimer_->setInterval(corpusRestMilliseconds);
    announceTimer_->setSingleShot(true);
    announceTimer_->setInterval(announceMilliseconds);
    connect(restTimer_, &QTimer::timeout, this, &Corpus::plan);
    connect(announceTimer_, &QTimer::timeout, this, &Corpus::announce);
    for (Worker& worker : workers_)
        connect(&worker.job, &Job::failed, this, [this, &worker](const Error& error) {
            if (const ProjectDocument* document = project_.find(worker.id))
                store(worker.id, {entryOf(error), inputsOf(*document)});
            feed(worker);
        });

    connect(&project_, &OpenProject::replaced, this, [this] {
        for (Worker& worker : workers_)
            worker.job.cancel();
        slots_.clear();
        bytes_ = 0;
        membersDiffer_ = true;
    });
    connect(&project_, &OpenProject::changed, this, &Corpus::invalidate);
    connect(&session, &Session::recipeChanged, this, &Corpus::invalidate);
    connect(&session, &Session::resultChanged, this, &Corpus::takeShown);
    connect(&session, &Session::failureChanged, this, &Corpus::invalidate);
}

bool Corpus::coversAll() const {
    return all_ && project_.documents().size() > 1;
}

void Corpus::setCoversAll(bool all) {
    if (std::exchange(all_, all) == all)
        return;
    emit changed();
    emit membersChanged();
}

std::string Corpus::docId() const {
    return project_.current() != nullptr ? project_.current()->id : session_.source() ? session_.source()->name : "";
}

std::vector<Corpus::Member> Corpus::members() const {
    std::vector<Member> members;
    const auto addShown = [&](const DocumentOptions& options) {
        if (session_.hasChunks())
            members.push_back({docId(), session_.result(), std::make_shared<Pipeline>(session_.pipeline()), options});
    };
    if (!coversAll()) {
        addShown(project_.current() != nullptr ? project_.current()->options : DocumentOptions());
        return members;
    }
    for (const ProjectDocument& document : project_.documents()) {
        if (&document == project_.current())
            addShown(document.options);
        else if (const Entry& made = entry(document.id); made.result && !made.outdated && made.status == Status::Ready)
            members.push_back({document.id, *made.result, made.pipeline, document.options});
    }
    return members;
}

Statistics Corpus::statistics() const {
    if (!coversAll())
        return session_.hasChunks() ? session_.result().analysis->statistics : Statistics();
    Statistics sum;
    for (const ProjectDocument& document : project_.documents()) {
        if (&document == project_.current() && session_.hasChunks())
            sum += session_.result().analysis->statistics;
        else if (const Entry& made = entry(document.id); !made.outdated)
            sum += made.statistics;
    }
    return sum;
}

const Corpus::Entry& Corpus::entry(const std::string& id) const {
    static const Entry none;
    const auto found = slots_.find(id);
    return found == slots_.end() ? none : found->second.entry;
}

std::size_t Corpus::waiting() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        project_.documents(), [&](const ProjectDocument& document) { return entry(document.id).outdated; }));
}

std::size_t Corpus::leftOut() const {
    return static_cast<std::size_t>(std::ranges::count_if(project_.documents(), [&](const ProjectDocument& document) {
        return entry(document.id).status == Status::Ready && !entry(document.id).result;
    }));
}

KnownValues Corpus::knownValues() const {
    std::map<std::string, std::shared_ptr<const Result>> results;
    for (const auto& [id, slot] : slots_)
        if (slot.entry.result && !slot.entry.outdated)
            results[id] = slot.entry.result;
    return [results](const ProjectDocument& document) {
        const auto found = results.find(document.id);
        return found == results.end() ? std::nullopt : std::optional(MaskedValues(*found->second));
    };
}

bool Corpus::busy() const {
    return restTimer_->isActive() || announceTimer_->isActive() ||
           std::ranges::any_of(workers_, [](const Worker& worker) { return worker.job.busy(); });
}

Corpus::Inputs Corpus::inputsOf(const ProjectDocument& document) const {
    return {recipeFor(project_.sharedRecipe(), document.options), document.review};
}

void Corpus::checkFiles() {
    for (auto& [id, slot] : slots_)
        slot.inputs.reset();
    takeShown();
    invalidate();
}

void Corpus::takeShown() {
    const ProjectDocument* document = project_.current();
    if (document == nullptr || !session_.hasChunks())
        return;
    const Result& result = session_.result();
    Entry made = entryOf(result, session_.pipeline());
    // Duplicates are found a moment later, and a row must not change its place for that moment.
    for (const Finding finding : {Finding::Duplicate, Finding::NearDuplicate})
        if (const std::size_t count = entry(document->id).statistics.count(finding); count > 0 && !result.inspection)
            made.statistics.findings[finding] = count;
    store(document->id, {std::move(made), Inputs{result.recipe, result.review ? result.review->review : Review()},
                         stampOf(document->path), bytesOf(result)});
    // The others may have waited for this run to download their tokenizer.
    if (queue_.empty() && project_.documents().size() > 1 && waiting() > 0)
        restTimer_->start();
    announce();
}

void Corpus::invalidate() {
    for (auto& [id, slot] : slots_) {
        const ProjectDocument* document = project_.find(id);
        const bool leftEarly = slot.entry.result && !slot.entry.result->inspection && document != project_.current();
        slot.entry.outdated = document == nullptr || slot.inputs != inputsOf(*document) || leftEarly;
    }
    for (Worker& worker : workers_)
        if (const ProjectDocument* document = project_.find(worker.id);
            document == nullptr || inputsOf(*document).recipe.read != worker.read)
            worker.job.cancel();
    queue_.clear();
    if (project_.documents().size() > 1)
        restTimer_->start();
    else
        plan();
    emit changed();
}

void Corpus::plan() {
    queue_.clear();
    for (const ProjectDocument& document : project_.documents()) {
        if (!entry(document.id).outdated)
            continue;
        const auto& failed = session_.failedOpening();
        const bool failedHere =
            failed ? failed->path == document.path && failed->read == std::optional(inputsOf(document).recipe.read)
                   : &document == project_.current();
        if (session_.failure() && failedHere)
            store(document.id, {entryOf(*session_.failure()), inputsOf(document)});
        else if (project_.documents().size() > 1 && &document != project_.current())
            queue_.push_back(document.id);
    }
    if (!queue_.empty() && awaitsDownload(session_.recipe()))
        queue_.clear();
    // What is in memory takes milliseconds, so it does not wait for what must be read.
    std::ranges::stable_partition(queue_, [&](const std::string& id) { return entry(id).pipeline != nullptr; });
    for (Worker& worker : workers_)
        if (worker.job.busy())
            std::erase(queue_, worker.id);
    for (Worker& worker : workers_)
        if (!worker.job.busy())
            feed(worker);
}

void Corpus::feed(Worker& worker) {
    if (queue_.empty()) {
        announce();
        return;
    }
    const ProjectDocument& document = *project_.find(queue_.front());
    queue_.pop_front();
    Slot slot = slots_[document.id];
    slot.inputs = inputsOf(document);
    worker.id = document.id;
    worker.read = slot.inputs->recipe.read;
    worker.job.start([this, &worker, id = document.id, path = document.path, slot,
                      models = session_.models()](const Work& work) mutable {
        const auto& [recipe, review] = *slot.inputs;
        std::string hash;
        try {
            const bool same = std::exchange(slot.stamp, stampOf(path)) == stampOf(path) && slot.entry.pipeline;
            const auto source =
                same ? nullptr : std::make_shared<const Source>(loadSource(path, recipe.read.maxFileMib));
            hash = same ? "" : sha256(source->bytes);
            Pipeline pipeline = same ? *slot.entry.pipeline : Pipeline(source, {models});
            Result result = runReviewed(pipeline, withoutEndpoint(recipe), review, true, work);
            result.recipe.retrieval = recipe.retrieval;
            slot.entry = entryOf(result, pipeline);
            slot.bytes = bytesOf(result);
        } catch (const Error& error) {
            slot.entry = entryOf(error);
            slot.bytes = 0;
        }
        return [this, &worker, id, hash, slot] {
            if (!hash.empty())
                project_.noteHash(id, hash);
            if (project_.find(id) != project_.current()) {
                store(id, slot);
                membersDiffer_ = true;
            }
            if (entry(id).outdated && !restTimer_->isActive())
                restTimer_->start();
            feed(worker);
        };
    });
}

void Corpus::store(const std::string& id, Slot slot) {
    const ProjectDocument* document = project_.find(id);
    if (document == nullptr)
        return;
    bytes_ -= slots_[id].bytes;
    if (bytes_ + slot.bytes > memoryBudget() && document != project_.current()) {
        slot.entry.result = nullptr;
        slot.entry.pipeline = nullptr;
        slot.bytes = 0;
    }
    bytes_ += slot.bytes;
    slot.entry.outdated = slot.inputs != inputsOf(*document);
    slots_[id] = std::move(slot);
    if (!announceTimer_->isActive())
        announceTimer_->start();
}

void Corpus::announce() {
    announceTimer_->stop();
    emit changed();
    if (membersDiffer_ && waiting() == 0) {
        membersDiffer_ = false;
        if (coversAll())
            emit membersChanged();
    }
}

} // namespace chunkscope::ui
