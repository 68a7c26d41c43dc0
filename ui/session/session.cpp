#include "ui/session/session.h"

#include "core/base/utf8.h"
#include "core/models/models.h"
#include "core/pipeline/pipeline.h"
#include "core/recipe/options.h"
#include "ui/session/base/post.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/endpoint.h"
#include "ui/session/open_project.h"
#include "ui/session/own_settings.h"
#include "ui/session/question_list.h"
#include "ui/session/sample.h"
#include "ui/session/tuning.h"

#include <QThreadPool>
#include <QTimer>
#include <QUndoStack>

#include <utility>

namespace chunkscope::ui {

namespace {

/// Separates the pauses within a drag from a hand at rest.
constexpr int restMilliseconds = 200;

/// A text below this is chunked so soon that showing it bare first would only flicker.
constexpr std::size_t instantBytes = 200'000;

/// Whether what is being read, cleaned or tokenized for one recipe also serves the other.
bool sameSlowStages(const Recipe& a, const Recipe& b) {
    return a.read == b.read && a.clean == b.clean && a.embedder.tokenizer == b.embedder.tokenizer &&
           a.budget.tokenizer == b.budget.tokenizer;
}

bool isInProject(const Source& source, const OpenProject& project) {
    return !source.path.empty() &&
           std::ranges::count(project.documents(), std::filesystem::absolute(source.path).lexically_normal(),
                              &ProjectDocument::path) > 0;
}

/// Freeing a large document takes several frames, so the last reference to one is dropped on another thread.
template <class... Parts>
void discard(Parts... parts) {
    // The pool copies the function, and the copy on this side may be the last to go, so the function empties its box.
    const auto box = std::make_shared<std::optional<std::tuple<Parts...>>>(std::in_place, std::move(parts)...);
    post(*QThreadPool::globalInstance(), [box] { box->reset(); });
}

} // namespace

/// What a job hands to the GUI thread.
struct Session::Outcome {
    Outcome(Result made, const Pipeline& pipeline)
        : result(std::move(made)), snapshot(std::make_shared<Pipeline>(pipeline)),
          findings(result.analysis ? std::make_shared<FindingIndex>(*result.analysis)
                                   : std::make_shared<FindingIndex>()) {}

    Result result;
    std::shared_ptr<const Pipeline> snapshot;
    std::shared_ptr<const FindingIndex> findings;
};

class Session::RecipeChange : public QUndoCommand {
public:
    RecipeChange(Session& session, const QString& label, Recipe after, Merge merge)
        : QUndoCommand(label), session_(session), before_(session.recipe_), after_(std::move(after)), merge_(merge),
          gesture_(session.gesture_) {}

    int id() const override { return merge_ == Merge::Yes ? 1 : -1; }
    void undo() override { apply(before_); }
    void redo() override { apply(after_); }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = static_cast<const RecipeChange&>(*command);
        if (next.gesture_ != gesture_ || next.text() != text())
            return false;
        after_ = next.after_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    void apply(Recipe recipe) {
        // Another file, with its own encoding or password, may have been opened since this step.
        for (const auto option :
             {&ReadOptions::format, &ReadOptions::encoding, &ReadOptions::password, &ReadOptions::ocrLanguage})
            if (before_.read.*option == after_.read.*option)
                recipe.read.*option = session_.recipe_.read.*option;
        session_.applyRecipe(std::move(recipe));
    }

    Session& session_;
    Recipe before_;
    Recipe after_;
    Merge merge_;
    int gesture_;
};

Session::Session(Recipe recipe, QObject* parent)
    : QObject(parent), recipe_(std::move(recipe)), findings_(std::make_shared<FindingIndex>()),
      runner_([](Pipeline& pipeline, const Recipe& asked, bool inspect, const Work& work) {
          return inspect ? pipeline.inspect(asked, work) : pipeline.run(asked, work);
      }),
      undo_(new QUndoStack(this)), restTimer_(new QTimer(this)), models_(std::make_shared<Models>()),
      endpoint_(std::make_unique<Endpoint>(*models_)) {
    restTimer_->setSingleShot(true);
    restTimer_->setInterval(restMilliseconds);
    connect(restTimer_, &QTimer::timeout, this, &Session::rest);
    connect(endpoint_.get(), &Endpoint::changed, this, &Session::run);
    connect(&opening_, &Job::failed, this, [this](const Error& error) { setFailure(error, lastOpening_); });
    for (Job* job : {&chunking_, &inspecting_, &figuring_})
        connect(job, &Job::failed, this, [this](const Error& error) {
            if (!endpoint_->takeFailure(error))
                setFailure(error);
        });

    questions_ = std::make_unique<QuestionList>(*undo_);
    project_ = std::make_unique<OpenProject>(*this);
    corpus_ = std::make_unique<Corpus>(*this);
    tuning_ = std::make_unique<Tuning>(*this);
}

Session::~Session() {
    // The stack would announce its clearing to parts that are already gone.
    undo_->disconnect();
}

void Session::open(Opening opening) {
    if (!opening.read) {
        opening.read = recipe_.read;
        opening.read->format = opening.read->encoding = opening.read->password = "";
    }
    lastOpening_ = opening;
    Recipe recipe = opening.path.empty() ? recipe_ : forRealDocuments(recipe_);
    recipe.read = *opening.read;
    try {
        recipe = withOwnSettings(*project_, opening.path, recipe);
    } catch (const Error& error) {
        opening_.cancel();
        return setFailure(error, opening);
    }
    const bool warm = hasChunks() && sameSlowStages(result_.recipe, recipe) && !awaitedDownload();
    opening_.start([this, opening, recipe, warm, runner = runner_,
                    services = corpus_->services()](const Work& work) -> Job::Finish {
        auto source = opening.source;
        if (!source)
            source = std::make_shared<Source>(loadSource(opening.path, recipe.read.maxFileMib));
        const auto pipeline = std::make_shared<Pipeline>(source, services);
        Result result = pipeline->clean(recipe, work);
        // Any consent that still holds may have been given for another project.
        if (warm && (opening.revision || result.text().size() < instantBytes))
            result = runner(*pipeline, opening.revision ? recipe : withoutEndpoint(recipe), false, work);

        result.recipe.retrieval = recipe.retrieval;
        return [this, pipeline, read = *opening.read, revision = opening.revision,
                outcome = Outcome(std::move(result), *pipeline)] {
            if (!revision && !isInProject(*outcome.result.source, *project_))
                endpoint_->withdraw();
            chunking_.cancel();
            discard(std::exchange(working_, pipeline));
            if (std::exchange(recipe_.read, read) != read)
                emit recipeChanged();
            if (sizesAreForSample_ && !outcome.result.source->path.empty()) {
                change(Tr::tr("default size"), [this](Recipe& now) { now = forRealDocuments(now); });
                sizesAreForSample_ = false;
            }
            setFailure({});
            publish(outcome, revision);
            run();
        };
    });
}

void Session::showAgain(const Result& result, const Pipeline& pipeline, const ReadOptions& read) {
    opening_.cancel();
    chunking_.cancel();
    discard(std::exchange(working_, std::make_shared<Pipeline>(pipeline)));
    if (std::exchange(recipe_.read, read) != read)
        emit recipeChanged();
    setFailure({});
    publish(Outcome(result, pipeline), false);
    run();
}

void Session::reload() {
    corpus_->forgetLostReaders();
    // An opening that is under way is the newer wish, unless it is itself a reload.
    if (source() && !source()->path.empty() && (!opening_.busy() || lastOpening_.revision))
        open({.path = source()->path, .read = recipe_.read, .revision = true});
}

bool Session::change(const QString& label, const std::function<void(Recipe&)>& edit, Merge merge) {
    Recipe after = recipe_;
    try {
        edit(after);
        validate(after);
    } catch (const Error& error) {
        emit refused(error);
        emit recipeChanged(); // the control that asked goes back to what holds
        return false;
    }
    if (after != recipe_)
        undo_->push(new RecipeChange(*this, label, std::move(after), merge));
    return true;
}

bool Session::setOption(std::string_view name, const std::string& value, Merge merge) {
    const Option& option = findOption(name);
    const auto edit = [&](Recipe& recipe) { option.set(recipe, value); };
    return change(qs(option.label).toLower(), edit, merge);
}

Recipe Session::forRealDocuments(Recipe recipe) const {
    if (sizesAreForSample_ && hasSampleSizes(recipe.chunk)) {
        recipe.chunk.size = ChunkOptions().size;
        recipe.chunk.overlap = ChunkOptions().overlap;
    }
    return recipe;
}

void Session::applyRecipe(Recipe recipe) {
    recipe_ = std::move(recipe);
    endpoint_->follow(recipe_);
    run();
    emit recipeChanged();
}

void Session::allowDownloads(const Recipe& recipe) {
    allowedDownloads_.insert({recipe.embedder.tokenizer, recipe.budget.tokenizer});
}

std::optional<std::string> Session::awaitedDownload() const {
    for (const std::string& name : {recipe_.embedder.tokenizer, recipe_.budget.tokenizer})
        if (!name.empty() && !allowedDownloads_.contains(name) && needsDownload(name))
            return name;
    return std::nullopt;
}

void Session::setRunner(Runner runner) {
    runner_ = std::move(runner);
    run();
}

void Session::run() {
    if (!working_)
        return;
    restTimer_->stop();
    inspecting_.cancel();
    if (const auto name = awaitedDownload()) {
        chunking_.cancel();
        emit downloadNeeded(qs(*name));
        return;
    }
    Recipe recipe;
    try {
        recipe = withOwnSettings(*project_, source() ? source()->path : lastOpening_.path, recipe_);
    } catch (const Error& error) {
        chunking_.cancel();
        return setFailure(error);
    }
    Job::Task task = [this, pipeline = working_, recipe, runner = runner_](const Work& work) -> Job::Finish {
        Result result = runner(*pipeline, recipe, false, work);
        return [this, outcome = Outcome(std::move(result), *pipeline)] {
            if (!failedOpening_)
                setFailure({});
            publish(outcome, true);
            if (!chunking_.busy())
                restTimer_->start();
        };
    };
    if (sameSlowStages(std::exchange(requested_, recipe), recipe))
        chunking_.queue(std::move(task));
    else
        chunking_.start(std::move(task));
}

void Session::rest() {
    inspecting_.start([this, from = snapshot_, recipe = result_.recipe, runner = runner_](const Work& work) {
        Pipeline pipeline = *from;
        Result result = runner(pipeline, recipe, true, work);
        return [this, outcome = Outcome(std::move(result), pipeline)] { publish(outcome, true); };
    });
    if (figures_ || figuring_.busy())
        return;
    figuring_.start([this, from = snapshot_, recipe = result_.recipe](const Work& work) {
        return [this, figures = Pipeline(*from).cleaningFigures(recipe, work)] {
            figures_ = figures;
            emit figuresChanged();
        };
    });
}

void Session::publish(const Outcome& outcome, bool revision) {
    Result before = std::exchange(result_, outcome.result);
    auto snapshotBefore = std::exchange(snapshot_, outcome.snapshot);
    findings_ = outcome.findings;
    const bool newText = before.cleaned != result_.cleaned;
    const bool newFigures = newText || before.tokenizer != result_.tokenizer;
    if (newFigures) {
        figuring_.cancel();
        figures_ = nullptr;
    }
    if (newText)
        followText(before, revision);
    // Manual cuts make an equal set anew on every run.
    if (!many_.empty() && (newText || !hasChunks() || (before.set != result_.set && *before.set != *result_.set)))
        many_.clear();
    if (!hasChunks() || result_.chunks().empty())
        selected_.reset();
    else if (before.set != result_.set || !selected_)
        selected_ = chunkAt(result_.chunks(), selectedOffset_);

    if (before.source != result_.source)
        emit sourceChanged(revision);
    if (newText)
        emit textChanged();
    emit resultChanged();
    emit selectionChanged();
    if (newFigures)
        emit figuresChanged();
    if (before.measured != result_.measured || newText)
        discard(std::move(before), std::move(snapshotBefore));
}

void Session::followText(const Result& before, bool revision) {
    for (std::size_t* offset : {&place_, &selectedOffset_}) {
        if (!revision || !before.cleaned || *offset == 0) {
            *offset = 0;
            continue;
        }
        const std::size_t end = std::min(*offset + 1, before.text().size());
        const std::size_t extracted = before.cleaned->map.toSource({std::min(*offset, end), end}).start;
        const std::size_t size = result_.extracted->text.size();
        const Span now = result_.cleaned->map.fromSource({std::min(extracted, size), std::min(extracted + 1, size)});
        *offset = codePointStart(result_.text(), std::min(now.start, result_.text().size()));
    }
}

Pipeline Session::pipeline() const {
    return *snapshot_;
}

std::function<Result(const Work&)> Session::inspection() const {
    return [from = snapshot_, result = result_, runner = runner_](const Work& work) {
        Pipeline pipeline = *from;
        return result.inspection ? result : runner(pipeline, result.recipe, true, work);
    };
}

void Session::select(std::size_t chunk, Reveal reveal) {
    if (!hasChunks() || chunk >= result_.chunks().size())
        return;
    const Span span = result_.chunks()[chunk].span;
    selectedOffset_ = span.start;
    const bool hadMany = !std::exchange(many_, {}).empty();
    if (std::exchange(selected_, chunk) != chunk || hadMany)
        emit selectionChanged();
    if (reveal == Reveal::Yes)
        emit revealRequested(span);
}

std::vector<std::size_t> Session::selectedChunks() const {
    return many_.empty() && selected_ ? std::vector{*selected_} : many_;
}

bool Session::isSelected(std::size_t chunk) const {
    return chunk == selected_ || std::ranges::binary_search(many_, chunk);
}

void Session::selectMany(std::vector<std::size_t> chunks, std::size_t current) {
    std::ranges::sort(chunks);
    if (chunks.empty() || !hasChunks() || chunks.back() >= result_.chunks().size())
        return;
    if (chunks.size() == 1)
        return select(chunks.front());
    selected_ = std::ranges::binary_search(chunks, current) ? current : chunks.front();
    many_ = std::move(chunks);
    const Span span = result_.chunks()[*selected_].span;
    selectedOffset_ = span.start;
    emit selectionChanged();
    emit revealRequested(span);
}

void Session::setPlace(std::size_t offset) {
    if (std::exchange(place_, offset) != offset)
        emit placeChanged();
}

bool Session::busy() const {
    return opening_.busy() || chunking_.busy() || restTimer_->isActive() || inspecting_.busy() || figuring_.busy();
}

void Session::setFailure(std::optional<Error> error, std::optional<Opening> opening) {
    if (!error && !failure_)
        return;
    failure_ = std::move(error);
    failedOpening_ = std::move(opening);
    emit failureChanged();
}

} // namespace chunkscope::ui
