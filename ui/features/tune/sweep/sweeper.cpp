#include "ui/features/tune/sweep/sweeper.h"

#include "core/export/tuning/tuning_report.h"
#include "core/platform/files.h"
#include "core/retrieval/tuning/saved_tuning.h"
#include "ui/session/base/post.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/endpoint.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/file_dialogs.h"

namespace chunkscope::ui {

namespace {

/// All of a plan but its retrieval, which `searchOf` gives on the job's thread.
SweepPlan planOf(const Tuning& tuning, const Grid& grid) {
    Session& session = tuning.session();
    return {.documents = tuning.tunables(),
            .recipe = session.project().sharedRecipe(),
            .grid = grid,
            .questions = session.questions().all(),
            .scorer = tuning.scorer()};
}

/// A sweep always compares within the token budget, since at a fixed k larger chunks always win.
SearchSettings searchOf(const Tuning& tuning) {
    SearchSettings search = tuning.retrieval();
    search.budget = tuning.budget();
    return search;
}

/// The plan's questions, without what its recipe masks in the documents.
std::vector<Question> maskedQuestions(SweepPlan plan, const Work& work) {
    MaskedValues values;
    for (const Member& member : runAll(plan.documents, plan.recipe, work))
        values += MaskedValues(member.result);
    for (Question& question : plan.questions)
        question.forEachText([&](std::string& text) { text = values.mask(text, plan.recipe.clean); });
    return plan.questions;
}

/// What a command line would name in order to sweep the same documents.
std::filesystem::path inputOf(const Session& session) {
    const OpenProject& project = session.project();
    if (!project.file().empty() && (session.corpus().coversAll() || project.documents().size() == 1))
        return project.file();
    if (session.corpus().coversAll())
        return project.project().folder;
    const ProjectDocument* shown = project.current();
    return shown != nullptr && !shown->path.empty() ? shown->path : std::filesystem::path(project.name());
}

} // namespace

Sweeper::Sweeper(Shell& shell)
    : QObject(&shell), shell_(shell), tuning_(shell.session().tuning()), remembered_(false, defaultTokenBudget, false) {
    Session& session = shell.session();
    shell.showProgressOf(job_, Tr::tr("Trying recipes"), [this] { remember(); });
    shell.showProgressOf(reporting_, Tr::tr("Writing the report"));
    for (Job* job : {&job_, &reporting_}) {
        shell.showFailuresOf(*job);
        connect(job, &Job::failed, &session.endpoint(), &Endpoint::takeFailure);
    }
    connect(&job_, &Job::busyChanged, this, &Sweeper::changed);
    connect(&session.project(), &OpenProject::replaced, this, &Sweeper::restore);
    connect(&tuning_, &Tuning::inputsChanged, this, [this, &session] {
        if (const std::tuple scope(session.corpus().coversAll(), tuning_.budget(), tuning_.atTopK());
            scope != remembered_) {
            scopeIsChosen_ = scopeIsChosen_ || std::get<0>(scope) != std::get<0>(remembered_);
            remember();
        }
        awaitsDocuments_ ? start() : checkWhetherOutdated();
    });
}

void Sweeper::start() {
    awaitsDocuments_ = tuning_.gathering();
    if (awaitsDocuments_) {
        emit changed();
        return shell_.say(Tr::tr("The sweep starts once every document has been read."));
    }
    Grid grid;
    if (!shell_.session().hasChunks() || !shell_.attempt(topicOf(job_), [&] { grid = chosenGrid(); }))
        return;
    SweepPlan plan = planOf(tuning_, grid);
    if (sweep_ && sweep_->partial)
        plan.earlier = sweep_;
    checking_.cancel();
    job_.start([this, plan, search = searchOf(tuning_)](const Work& work) mutable -> Job::Finish {
        plan.retrieval = search.load(work);
        const Sweep done = runSweep(std::move(plan), work, [&](const Sweep& partial) {
            post(*this, [this, partial, stop = work.stop] {
                if (!stop.stop_requested())
                    take(partial, std::nullopt);
            });
        });
        return [this, done, recommendation = recommend(done)] {
            take(done, recommendation);
            remember();
            checkWhetherOutdated();
        };
    });
}

void Sweeper::take(Sweep sweep, std::optional<Recommendation> recommendation) {
    sweep_ = std::move(sweep);
    recommendation_ = std::move(recommendation);
    outdated_ = false;
    emit changed();
}

void Sweeper::checkWhetherOutdated() {
    Session& session = shell_.session();
    // It reads every text, so it waits until the controls rest.
    if (!sweep_ || job_.busy() || !session.result().inspection)
        return;
    checking_.start([this, collection = tuning_.collection(), recipe = session.project().sharedRecipe(),
                     questions = session.questions().all(), budget = tuning_.budget()](const Work&) -> Job::Finish {
        return [this, now = fingerprintOf(collection, recipe, questions, budget)] {
            outdated_ = sweep_ && sweep_->fingerprint != now;
            emit changed();
        };
    });
}

void Sweeper::remember() {
    Session& session = shell_.session();
    remembered_ = {session.corpus().coversAll(), tuning_.budget(), tuning_.atTopK()};
    session.project().setTuning(
        tuningToJson({session.corpus().coversAll(), tuning_.budget(), tuning_.atTopK(), sweep_}));
}

void Sweeper::restore() {
    Session& session = shell_.session();
    job_.cancel();
    checking_.cancel();
    awaitsDocuments_ = false;
    outdated_ = false;
    const std::string json = session.project().tuning();
    const SavedTuning saved = tuningFromJson(json);
    scopeIsChosen_ = !json.empty();
    sweep_ = saved.sweep;
    recommendation_ = sweep_ ? recommend(*sweep_) : std::nullopt;
    if (scopeIsChosen_) {
        const QSignalBlocker untilAllIsSet(tuning_);
        tuning_.setBudget(saved.budget);
        tuning_.setAtTopK(saved.atTopK);
        session.corpus().setCoversAll(saved.allDocuments);
    }
    remembered_ = {session.corpus().coversAll(), tuning_.budget(), tuning_.atTopK()};
    if (sweep_)
        emit gridRestored(sweep_->grid);
    emit changed();
}

void Sweeper::apply(const ChunkOptions& options) {
    shell_.session().change(Tr::tr("recipe from the sweep"), [&](Recipe& recipe) { recipe.chunk = options; });
}

void Sweeper::saveReport() {
    const QString name = qs(shell_.session().project().name()) + "-tuning.html";
    chooseFileToSave(
        shell_, Tr::tr("Save Report"), Tr::tr("Web pages (*.html)"), name, [this](const std::filesystem::path& file) {
            Session& session = shell_.session();
            if (!sweep_ || sweep_->partial || outdated_)
                return shell_.say(Tr::tr("Run the sweep again before you save its report."));
            TuningReport report{planOf(tuning_, sweep_->grid), *sweep_, inputOf(session).string()};
            report.plan.recipe.chunk = sweep_->current.options;
            // The report's command needs the questions in a file.
            if (report.input != session.project().file() || session.project().modified())
                report.questionFile = std::filesystem::path(file).replace_extension(".questions.jsonl").string();
            reporting_.start([this, report, file, search = searchOf(tuning_)](const Work& work) mutable -> Job::Finish {
                report.plan.retrieval = search.load(work);
                const std::string page = tuningReportHtml(report, work);
                if (!report.questionFile.empty())
                    saveQuestions(maskedQuestions(report.plan, work), report.questionFile);
                writeFile(file, page);
                return [this, file, withQuestions = !report.questionFile.empty()] {
                    shell_.say((withQuestions ? Tr::tr("Saved %1, and its questions beside it.") : Tr::tr("Saved %1."))
                                   .arg(pathText(file.filename())));
                };
            });
        });
}

} // namespace chunkscope::ui
