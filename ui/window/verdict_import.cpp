#include "ui/window/verdict_import.h"

#include "core/corpus/project/returned_review.h"
#include "ui/panels/banner.h"
#include "ui/state/open_project.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/workbench.h"

#include <QAction>

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;

void take(Workbench& bench, std::vector<ReturnedVerdict> verdicts, const QString& file, const QString& name = {}) {
    for (ReturnedVerdict& returned : verdicts) {
        if (returned.verdict.author.empty())
            returned.verdict.author = name.simplified().toStdString();
        if (!returned.verdict.author.empty())
            continue;
        bench.notify({.text = "Who gave the verdicts in " + file + "?",
                      .input = Notice::Input{"Reviewer"},
                      .actions = {{"Import", [&bench, verdicts, file](const QString& typed) {
                                       take(bench, verdicts, file, typed);
                                   }}}});
        return;
    }
    ImportSummary summary;
    OpenProject::of(bench.state()).change("imported verdicts", [&](Project& project) {
        summary = importVerdicts(project, verdicts);
    });
    bench.notify({.text = file + ": " + qs(summary.text()), .isError = !summary.strangers.empty()});
}

void read(Workbench& bench, Job& job, const fs::path& file, const std::string& encoding = {}) {
    job.start([&bench, &job, file, encoding](const Work&) -> Job::Finish {
        try {
            return [&bench, verdicts = readReturnedReview(file, encoding), file] {
                take(bench, verdicts, pathText(file.filename()));
            };
        } catch (const Error& error) {
            Notice notice = noticeOf(error);
            if (error.code() == ErrorCode::Encoding || error.code() == ErrorCode::Option) {
                notice.text = pathText(file.filename()) + ": " + qs(error.cause()) + " Which encoding was it saved in?";
                notice.input = {"Encoding", false, {"windows-1252", "windows-1250", "windows-1251", "macintosh"}};
                notice.actions = {{"Import", [&bench, &job, file](const QString& typed) {
                                       read(bench, job, file, typed.toStdString());
                                   }}};
            }
            return [&bench, notice] { bench.notify(notice); };
        }
    });
}

} // namespace

void installVerdictImport(Workbench& bench) {
    auto* job = new Job(&bench.window());
    bench.showProgressOf(*job, "Importing");
    QObject::connect(job, &Job::failed, job, [&bench](const Error& error) { bench.notify(noticeOf(error)); });
    QAction* action = bench.addAction(
        Workbench::Menu::File, 330, "&Import Verdicts…",
        "Takes in the file that a review page downloaded, or a filled-in spreadsheet.", {}, [&bench, job] {
            chooseFileToOpen(bench.window(), "Import Verdicts", "Reviews (*.json *.csv *.tsv *.txt);;All files (*)",
                             [&bench, job](const fs::path& file) { read(bench, *job, file); });
        });
    const OpenProject& project = OpenProject::of(bench.state());
    const auto enable = [action, &project] { action->setEnabled(!project.documents().empty()); };
    enable();
    QObject::connect(&project, &OpenProject::changed, action, enable);
    bench.addOpener([&bench, job, action](const fs::path& file) {
        const bool isReview = action->isEnabled() && file.native().ends_with(".review.json");
        if (isReview)
            read(bench, *job, file);
        return isReview;
    });
}

} // namespace chunkscope::ui
