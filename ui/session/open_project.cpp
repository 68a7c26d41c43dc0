#include "ui/session/open_project.h"

#include "core/base/sha256.h"
#include "core/read/formats.h"
#include "core/review/reviewed.h"
#include "ui/session/base/preferences.h"
#include "ui/session/endpoint.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"

#include <QTimer>
#include <QUndoStack>

#include <utility>

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;

/// The read options of which a document can have its own.
struct OwnOption {
    std::string ReadOptions::* shared;
    std::string DocumentOptions::* own;
};

constexpr std::array ownOptions{OwnOption{&ReadOptions::format, &DocumentOptions::format},
                                OwnOption{&ReadOptions::encoding, &DocumentOptions::encoding},
                                OwnOption{&ReadOptions::password, &DocumentOptions::password},
                                OwnOption{&ReadOptions::ocrLanguage, &DocumentOptions::ocrLanguage}};

Recipe withOwnOptionsOf(Recipe recipe, const ReadOptions& read) {
    for (const OwnOption& option : ownOptions)
        recipe.read.*option.shared = read.*option.shared;
    return recipe;
}

/// Without the document's settings, which the session lays over each run and keeps out of its own recipe.
ReadOptions openingOptions(ReadOptions read, const DocumentOptions& options) {
    for (const auto& [shared, own] : ownOptions)
        if (!(options.*own).empty())
            read.*shared = options.*own;
    return read;
}

fs::path normal(const fs::path& path) {
    return path.empty() ? path : fs::absolute(path).lexically_normal();
}

/// Hashes are noted in the background and passwords are never saved, so neither is work.
bool sameWork(const ProjectDocument& a, const ProjectDocument& b) {
    DocumentOptions options = a.options;
    options.password = b.options.password;
    return a.id == b.id && a.review == b.review && options == b.options && a.leftOut == b.leftOut &&
           a.acceptedProblems == b.acceptedProblems;
}

} // namespace

/// Holds the other version of each document that a step changed.
class OpenProject::Change : public QUndoCommand {
public:
    Change(OpenProject& owner, const QString& label, std::vector<ProjectDocument> others)
        : QUndoCommand(label), owner_(owner), others_(std::move(others)) {}

    void redo() override {
        for (ProjectDocument& other : others_) {
            ProjectDocument* document = owner_.project_.find(other.id);
            if (document == nullptr)
                continue;
            const DocumentOptions before = document->options;
            std::swap(document->review, other.review);
            std::swap(document->leftOut, other.leftOut);
            std::swap(document->acceptedProblems, other.acceptedProblems);
            if (changesOptions(*document, other))
                std::swap(document->options, other.options);
            if (document->id != owner_.wanted_)
                continue;
            const bool isShown = document->id == owner_.current_;
            const bool otherSettings = before.settings != document->options.settings;
            if (openingOptions({}, before) != openingOptions({}, document->options) ||
                (otherSettings && (!isShown || owner_.session_.openingJob().busy())))
                owner_.open(*document, isShown);
            else if (otherSettings)
                owner_.session_.run();
        }
        owner_.publish();
        // Work that comes or goes in a document that is out of sight would look as if nothing had happened.
        if (std::exchange(done_, true) && others_.size() == 1 && others_[0].id != owner_.wanted_)
            owner_.show(others_[0].id);
    }

    void undo() override { redo(); }

private:
    /// A password that was given after a verdict must stay when the verdict is undone.
    bool changesOptions(const ProjectDocument& document, const ProjectDocument& other) {
        if (!done_ && document.options != other.options)
            withOptions_.insert(other.id);
        return withOptions_.contains(other.id);
    }

    OpenProject& owner_;
    std::vector<ProjectDocument> others_;
    std::set<std::string> withOptions_;
    bool done_ = false;
};

OpenProject::OpenProject(Session& session) : session_(session), recipeTimer_(new QTimer(this)) {
    project_.recipe = session.recipe();
    // An opening announces its read options before its source, so they are looked at a moment later.
    recipeTimer_->setSingleShot(true);
    connect(recipeTimer_, &QTimer::timeout, this, [this] { adoptReadOptions(seen_); });
    connect(&session, &Session::recipeChanged, recipeTimer_, [this] { recipeTimer_->start(0); });
    connect(&session, &Session::sourceChanged, this, &OpenProject::followSource);
    connect(&session, &Session::resultChanged, this, &OpenProject::goToPlace, Qt::QueuedConnection);
    connect(&session.questions(), &QuestionList::changed, this, &OpenProject::touched);
}

Recipe OpenProject::sharedRecipe() const {
    return withOwnOptionsOf(session_.recipe(), project_.recipe.read);
}

Project OpenProject::project() const {
    Project all = project_;
    all.recipe = sharedRecipe();
    all.questions = session_.questions().all();
    return all;
}

std::string OpenProject::name() const {
    if (!file_.empty())
        return file_.stem().string();
    return (project_.wholeFolder || documents().empty() ? project_.folder.filename()
                                                        : fs::path(documents()[0].id).stem())
        .string();
}

std::string OpenProject::reviewer() {
    return preference("reviewer", qEnvironmentVariable("USER")).toString().toStdString();
}

void OpenProject::followSource(bool revision) {
    const std::shared_ptr<const Source> source = session_.source();
    const fs::path path = normal(source->path);
    const auto known = std::ranges::find(project_.documents, path, &ProjectDocument::path);
    if (revision && current() == nullptr)
        return;
    if (!revision && known != project_.documents.end() && (!path.empty() || source == text_)) {
        current_ = wanted_ = known->id;
    } else if (!revision) {
        if (std::exchange(undoable_, false))
            session_.undoStack().clear();
        if (!std::exchange(file_, {}).empty())
            session_.questions().reset({});
        project_ = {.folder = path.parent_path(), .documents = {{source->name, path}}, .pinned = pinned()};
        project_.recipe.read.ocrLanguage = session_.recipe().read.ocrLanguage;
        saved_.reset();
        place_.reset();
        current_ = wanted_ = source->name;
        emit replaced();
    }
    text_ = path.empty() ? source : nullptr;
    // The text of a saved project that is typed on is no longer that of its file.
    project_.find(current_)->path = path;
    hashing_.start([this, source, id = current_](const Work&) {
        return [this, id, hash = sha256(source->bytes)] { noteHash(id, hash); };
    });
    adoptReadOptions(openingOptions(project_.recipe.read, current()->options));
    publish();
    emit currentChanged();
}

void OpenProject::adoptReadOptions(const ReadOptions& expected) {
    const ReadOptions read = session_.recipe().read;
    ProjectDocument* document = project_.find(current_);
    bool any = false;
    for (const auto& [shared, own] : ownOptions) {
        if (document == nullptr || read.*shared == expected.*shared)
            continue;
        const bool forAll = shared == &ReadOptions::ocrLanguage && (document->options.*own).empty();
        (forAll ? project_.recipe.read.*shared : document->options.*own) = read.*shared;
        any = true;
    }
    seen_ = read;
    if (any)
        emit changed();
    emit touched();
}

void OpenProject::open(const ProjectDocument& document, bool revision) {
    wanted_ = document.id;
    session_.open({.path = document.path,
                   .source = document.path.empty() ? text_ : nullptr,
                   .read = openingOptions(sharedRecipe().read, document.options),
                   .revision = revision});
}

void OpenProject::show(const std::string& id, std::optional<Span> place) {
    const ProjectDocument* document = find(id);
    if (document == nullptr)
        return;
    place_ = place;
    if (id == current_ && id == wanted_)
        goToPlace();
    else
        open(*document, id == current_);
    emit currentChanged();
}

bool OpenProject::showFile(const fs::path& file) {
    const auto found = std::ranges::find(project_.documents, normal(file), &ProjectDocument::path);
    if (found == project_.documents.end())
        return false;
    place_.reset();
    open(*found, found->id == current_);
    return true;
}

void OpenProject::goToPlace() {
    if (!place_ || current_ != wanted_ || !session_.selected())
        return;
    const Span place = *std::exchange(place_, std::nullopt);
    if (place.end > session_.result().text().size())
        return;
    session_.select(chunkAt(session_.result().chunks(), place.start), Session::Reveal::No);
    session_.reveal(place);
}

void OpenProject::change(const QString& label, const std::function<void(Project&)>& edit) {
    Project after = project();
    edit(after);
    std::erase_if(after.documents, [&](const ProjectDocument& document) {
        return find(document.id) == nullptr || *find(document.id) == document;
    });
    if (after.documents.empty())
        return;
    undoable_ = true;
    session_.undoStack().push(new Change(*this, label, std::move(after.documents)));
}

void OpenProject::changeReview(const QString& label, const std::function<void(Review&)>& edit) {
    if (current() != nullptr)
        change(label, [&](Project& project) { edit(project.find(current_)->review); });
}

void OpenProject::publish() {
    std::map<fs::path, Review> reviews;
    for (const ProjectDocument& document : documents())
        if (!document.review.empty())
            reviews[text_ && document.id == current_ ? fs::path() : document.path] = document.review;
    if (reviews != running_) {
        running_ = reviews;
        session_.setRunner([all = std::make_shared<const decltype(reviews)>(std::move(reviews))](
                               Pipeline& pipeline, const Recipe& recipe, bool inspect, const Work& work) {
            const auto found = all->find(normal(pipeline.clean(recipe, work).source->path));
            return runReviewed(pipeline, recipe, found != all->end() ? found->second : Review(), inspect, work);
        });
    }
    emit changed();
    emit touched();
}

void OpenProject::replace(Project project, const fs::path& file, bool unsaved, std::shared_ptr<const Source> text) {
    current_ = wanted_ = {};
    place_.reset();
    hashing_.cancel();
    session_.endpoint().withdraw();
    session_.setSizesAreForSample(false);
    // The document that is still shown keeps what it needs to be read.
    session_.change({}, [&](Recipe& recipe) { recipe = withOwnOptionsOf(project.recipe, ReadOptions(recipe.read)); });
    session_.questions().reset(project.questions);
    session_.undoStack().clear();
    undoable_ = false;
    project_ = std::move(project);
    file_ = normal(file);
    saved_ = unsaved ? std::optional(Project()) : file.empty() ? std::nullopt : std::optional(project_);
    text_ = std::move(text);
    emit replaced();
    emit pinnedChanged();
    publish();
    const auto first = std::ranges::find_if(documents(), hasKnownEnding, &ProjectDocument::id);
    if (!documents().empty())
        show((first != documents().end() ? *first : documents().front()).id);
}

void OpenProject::setAside() {
    emit aboutToSave();
    emit aboutToSetAside();
    aside_ = {project(), saved_, file_, text_};
}

void OpenProject::putBack() {
    Aside aside = std::exchange(aside_, std::nullopt).value();
    // With nothing to go back to, the document that is shown stays.
    if (aside.project.documents.empty()) {
        aside.project.documents = documents();
        aside.text = text_;
    }
    replace(std::move(aside.project), aside.file, false, aside.text);
    saved_ = std::move(aside.saved);
    emit wasPutBack();
    emit touched();
}

void OpenProject::refresh(Project project) {
    project_.documents = std::move(project.documents);
    session_.questions().reset(std::move(project.questions));
    publish();
    if (current() == nullptr && !documents().empty())
        show(documents().front().id);
}

void OpenProject::setTuning(std::string json) {
    project_.tuning = std::move(json);
    emit touched();
}

void OpenProject::setPinned(PinnedRecipes pinned) {
    project_.pinned = std::move(pinned);
    emit pinnedChanged();
    emit touched();
}

void OpenProject::noteHash(const std::string& id, const std::string& sha256) {
    if (ProjectDocument* document = project_.find(id))
        document->sha256 = sha256;
}

void OpenProject::markSaved(const Project& project, const fs::path& file) {
    saved_ = project;
    file_ = normal(file);
    project_.folder = project.folder;
    for (ProjectDocument& document : project_.documents)
        if (const ProjectDocument* written = project.find(document.id); written != nullptr && document.path.empty())
            document.path = written->path;
    emit touched();
}

bool OpenProject::modified() const {
    if (!saved_)
        return std::ranges::any_of(documents(), [](const ProjectDocument& document) {
            return !document.review.empty() || !document.options.metadata.empty() ||
                   !document.options.settings.empty() || document.leftOut || !document.acceptedProblems.empty();
        });
    Recipe recipe = sharedRecipe();
    recipe.read.password = saved_->recipe.read.password;
    recipe.read.cache = saved_->recipe.read.cache;
    // Looking at Compare pins the recipe as A, which is not yet work.
    const bool samePins = pinned().c == saved_->pinned.c &&
                          (pinned().a == saved_->pinned.a || (!saved_->pinned.a && pinned().a == sharedRecipe()));
    return !samePins || recipe != saved_->recipe || session_.questions().all() != saved_->questions ||
           project_.tuning != saved_->tuning ||
           !std::ranges::equal(documents(), saved_->documents, [](const auto& now, const auto& then) {
               return sameWork(now, then) && now.path == then.path;
           });
}

bool OpenProject::losesWorkOnClosing() const {
    return modified() || (!saved_ && !documents().empty() && !session_.questions().all().empty());
}

} // namespace chunkscope::ui
