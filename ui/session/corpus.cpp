#include "ui/session/corpus.h"

#include "core/base/sha256.h"
#include "core/base/wording.h"
#include "core/corpus/workers/isolated_reader.h"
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
/// Going through more documents than this at each step of a slider would cost frames.
constexpr std::size_t manyDocuments = 500;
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
    Corpus::Entry entry{.status = empty ? Status::Empty : Status::Ready,
                        .reason = empty.value_or(joined(result.document().warnings, " ")),
                        .statistics = result.analysis->statistics,
                        .review = result.review,
                        .result = std::make_shared<Result>(result),
                        .pipeline = std::make_shared<Pipeline>(pipeline),
                        .format = result.extracted->format};
    if (result.inspection)
        entry.problems = result.inspection->problems;
    for (Problem& problem : entry.problems)
        problem.places = std::vector<Span>();
    return entry;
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
    : session_(session), project_(session.project()), reader_(std::make_shared<IsolatedReader>()),
      workers_(static_cast<std::size_t>(std::clamp(QThread::idealThreadCount() - 1, 1, mostWorkers))),
      restTimer_(new QTimer(this)), announceTimer_(new QTimer(this)) {
    restTimer_->setSingleShot(true);
    restTimer_->setInterval(corpusRestMilliseconds);
    announceTimer_->setSingleShot(true);
    announceTimer_->setInterval(announceMilliseconds);
    connect(restTimer_, &QTimer::timeout, this, [this] {
        if (std::exchange(dragging_, false)) {
            markOutdated();
            announce();
        }
        plan();
    });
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
        findingCopies_.cancel();
        slots_.clear();
        copies_.clear();
        bytes_ = 0;
        membersDiffer_ = true;
    });
    connect(&project_, &OpenProject::changed, this, &Corpus::invalidate);
    connect(&session, &Session::recipeChanged, this, &Corpus::followRecipe);
    connect(&session, &Session::resultChanged, this, &Corpus::takeShown);
    connect(&session, &Session::failureChanged, this, &Corpus::invalidate);
    // `plan` leaves a document to the opening that is reading it, which may be cancelled or overtaken.
    connect(&session.openingJob(), &Job::busyChanged, this, [this] {
        if (project_.documents().size() > 1)
            restTimer_->start();
    });
}

Services Corpus::services() const {
    return {session_.models(), readingWith(reader_)};
}

void Corpus::forgetLostReaders() {
    reader_->forgetFailures();
}

bool Corpus::busy() const {
    return restTimer_->isActive() || announceTimer_->isActive() || findingCopies_.busy() ||
           std::ranges::any_of(workers_, [](const Worker& worker) { return worker.job.busy(); });
}

Corpus::Inputs Corpus::inputsOf(const ProjectDocument& document) const {
    try {
        return {recipeFor(project_.sharedRecipe(), document), document.review};
    } catch (const Error& error) {
        return {project_.sharedRecipe(), document.review, error.cause() + ' ' + error.remedy()};
    }
}

void Corpus::checkFiles() {
    forgetLostReaders();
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
    const Slot& before = slots_[document->id];
    if (!result.inspection)
        made.problems = before.entry.problems;
    const bool sameText = before.entry.result && before.entry.result->cleaned == result.cleaned;
    store(document->id, {std::move(made), Inputs{result.recipe, result.review ? result.review->review : Review()},
                         stampOf(document->path), bytesOf(result), sameText ? before.sketch : nullptr});
    // The others may have waited for this run to download their tokenizer.
    if (!dragging_ && queue_.empty() && project_.documents().size() > 1 && waiting() > 0)
        restTimer_->start();
    announce();
}

void Corpus::followRecipe() {
    if (!dragging_)
        invalidate();
    dragging_ = project_.documents().size() > manyDocuments;
    if (dragging_)
        restTimer_->start();
}

void Corpus::markOutdated() {
    const ProjectDocument* shown = project_.current();
    for (auto& [id, slot] : slots_) {
        const ProjectDocument* document = project_.find(id);
        const bool leftEarly = slot.entry.result && !slot.entry.result->inspection && document != shown;
        slot.entry.outdated = document == nullptr || slot.inputs != inputsOf(*document) || leftEarly;
    }
}

void Corpus::invalidate() {
    markOutdated();
    for (Worker& worker : workers_)
        if (const ProjectDocument* document = project_.find(worker.id);
            document == nullptr || inputsOf(*document).recipe.read != worker.read)
            worker.job.cancel();
    std::set<std::string> idsLeftOut;
    for (const ProjectDocument& document : project_.documents())
        if (document.leftOut)
            idsLeftOut.insert(document.id);
    if (std::exchange(idsLeftOut_, idsLeftOut) != idsLeftOut)
        membersDiffer_ = copiesOutdated_ = true;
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
        // The failure of an opening may be older than the settings, so a worker has the last word on it.
        const bool failedHere = &document == project_.current() && (!failed || failed->path == document.path);
        const bool isOpening = document.id == project_.wanted() && session_.openingJob().busy();
        if (const Inputs inputs = inputsOf(document); !inputs.contradiction.empty())
            store(document.id, {{Status::Failed, inputs.contradiction}, inputs});
        else if (session_.failure() && failedHere)
            store(document.id, {entryOf(*session_.failure()), inputs});
        else if (&document != project_.current() && !isOpening && (project_.documents().size() > 1 || failed))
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
    worker.job.start(
        [this, &worker, id = document.id, path = document.path, slot, services = services()](const Work& work) mutable {
            const Recipe& recipe = slot.inputs->recipe;
            std::string hash;
            try {
                const bool same = std::exchange(slot.stamp, stampOf(path)) == stampOf(path) && slot.entry.pipeline;
                const auto source =
                    same ? nullptr : std::make_shared<const Source>(loadSource(path, recipe.read.maxFileMib));
                hash = same ? "" : sha256(source->bytes);
                Pipeline pipeline = same ? *slot.entry.pipeline : Pipeline(source, services);
                Result result = runReviewed(pipeline, withoutEndpoint(recipe), slot.inputs->review, true, work);
                result.recipe.retrieval = recipe.retrieval;
                if (!slot.sketch || !slot.entry.result || slot.entry.result->cleaned != result.cleaned)
                    slot.sketch = std::make_shared<TextSketch>(sketchOf(result.text(), work));
                slot.entry = entryOf(result, pipeline);
                slot.bytes = bytesOf(result);
            } catch (const Error& error) {
                slot.entry = entryOf(error);
                slot.sketch = nullptr;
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
    copiesOutdated_ = copiesOutdated_ || !slot.sketch || slot.sketch != slots_[id].sketch;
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
    if (dragging_)
        return;
    emit changed();
    if (copiesOutdated_ && project_.documents().size() > 1 && waiting() == 0)
        findCopies();
    if (membersDiffer_ && waiting() == 0) {
        membersDiffer_ = false;
        if (coversAll())
            emit membersChanged();
    }
}

void Corpus::findCopies() {
    struct Text {
        std::string id;
        std::shared_ptr<const TextSketch> sketch;
        /// Only where the sketch is still to be made.
        std::shared_ptr<const Cleaned> cleaned;
    };
    std::vector<Text> texts;
    for (const auto& [id, slot] : slots_)
        if ((slot.sketch || slot.entry.result) && project_.find(id) != nullptr && !idsLeftOut_.contains(id))
            texts.push_back({id, slot.sketch, slot.sketch ? nullptr : slot.entry.result->cleaned});
    copiesOutdated_ = false;
    findingCopies_.start([this, texts = std::move(texts)](const Work& work) mutable {
        NearCopyFinder finder;
        std::map<std::string, Problem> copies;
        for (Text& text : texts) {
            work.throwIfStopped();
            if (!text.sketch)
                text.sketch = std::make_shared<TextSketch>(sketchOf(text.cleaned->document.text, work));
            if (const auto problem = finder.add(text.id, *text.sketch))
                copies[text.id] = *problem;
        }
        std::erase_if(texts, [](const Text& text) { return !text.cleaned; });
        return [this, texts, copies] {
            for (const Text& text : texts)
                if (Slot& slot = slots_[text.id]; slot.entry.result && slot.entry.result->cleaned == text.cleaned)
                    slot.sketch = text.sketch;
            if (std::exchange(copies_, copies) != copies)
                emit changed();
        };
    });
}

} // namespace chunkscope::ui
