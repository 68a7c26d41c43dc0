#include "ui/window/export_actions.h"

#include "core/base/wording.h"
#include "core/corpus/project/project_export.h"
#include "core/review/reviewed.h"
#include "ui/panels/banner.h"
#include "ui/panels/controls.h"
#include "ui/state/open_project.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/review_export_dialog.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QDesktopServices>
#include <QToolButton>
#include <QUrl>

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostRemarks = 4;

using Writing = std::function<ExportSummary(const Work&)>;

QString filterOf(const ExportFormatInfo& format) {
    return qs(format.label) + " (*." + qs(format.name) + ")";
}

Writing writingOfShown(State& state, const fs::path& file, const ExportOptions& options) {
    const ProjectDocument* current = OpenProject::of(state).current();
    // The shown result may not yet have the newest verdicts.
    return [file, options, shown = state.pipeline(), recipe = state.result().recipe,
            document = current != nullptr ? *current : ProjectDocument()](const Work& work) {
        Pipeline pipeline = shown;
        const Result result = runReviewed(pipeline, recipe, document.review, true, work);
        AtomicFile output(file);
        ExportSummary summary = exportChunks(
            result, recordOptionsFor(document), options, [&](std::string_view bytes) { output.write(bytes); }, work);
        work.throwIfStopped();
        output.commit();
        return summary;
    };
}

Writing writingOfAll(State& state, const fs::path& target, const ExportOptions& options) {
    return [target, options, project = OpenProject::of(state).project(),
            name = OpenProject::of(state).name()](const Work& work) {
        CorpusExport corpus(target, name, project.recipe, options);
        std::vector<std::string> failed;
        for (const DocumentReport& report : addProject(corpus, project, {}, target, work))
            if (report.status != Status::Ready)
                failed.push_back(report.name);
        work.throwIfStopped();
        ExportSummary summary = corpus.finish();
        if (!failed.empty())
            summary.warnings.insert(summary.warnings.begin(), counted(failed.size(), "document") + " gave no chunks: " +
                                                                  excerpt(joined(failed, ", "), 100) + ".");
        return summary;
    };
}

void report(Workbench& bench, const ExportSummary& summary, const fs::path& target, const ReviewExport& choice) {
    std::vector<std::string> remarks = summary.remarks();
    if (remarks.size() > mostRemarks) {
        const std::size_t more = remarks.size() - (mostRemarks - 1);
        remarks.resize(mostRemarks - 1);
        remarks.push_back("There are " + counted(more, "more such remark") + ".");
    }
    Notice notice{.text = "Exported " + number(summary.written, "chunk") + " to " + pathText(target.filename()) + ".",
                  .topic = "export"};
    // One document's name need not lead every remark.
    const auto& source = bench.state().source();
    const std::string named = choice.allDocuments || !source ? "" : source->name + ": ";
    for (const std::string& remark : remarks)
        notice.text += '\n' + qs(remark.starts_with(named) ? remark.substr(named.size()) : remark);
    if (choice.options.format == ExportFormat::Html) {
        const QUrl page = QUrl::fromLocalFile(pathText(choice.allDocuments ? target / "index.html" : target));
        notice.actions.push_back({"Open in Browser", [page](const QString&) { QDesktopServices::openUrl(page); }});
    }
    if (remarks.empty() && notice.actions.empty())
        bench.say(notice.text);
    else
        bench.notify(std::move(notice));
}

void exportTo(Workbench& bench, Job& job, const fs::path& target, const ReviewExport& choice) {
    bench.dismiss("export");
    bench.attempt([&] {
        State& state = bench.state();
        OpenProject& project = OpenProject::of(state);
        emit project.aboutToSave();
        refuseToOverwrite(project.file(), target);
        for (const ProjectDocument& document : project.documents())
            refuseToOverwrite(document.path, target);
        const Writing write = (choice.allDocuments ? writingOfAll : writingOfShown)(state, target, choice.options);
        job.start([&bench, write, target, choice](const Work& work) {
            return [&bench, summary = write(work), target, choice] { report(bench, summary, target, choice); };
        });
    });
}

QString stemOfShown(const State& state) {
    return pathText(fs::path(state.source()->name).stem());
}

void exportChosenFormat(Workbench& bench, Job& job) {
    QStringList filters;
    for (const ExportFormatInfo& format : allExportFormats())
        filters << filterOf(format);
    chooseFileToSave(bench.window(), "Export Chunks", filters.join(";;"), stemOfShown(bench.state()) + ".chunks.jsonl",
                     [&](const fs::path& file) { exportTo(bench, job, file, {usualOptions(exportFormatOf(file))}); });
}

void exportForReview(Workbench& bench, Job& job) {
    const OpenProject& project = OpenProject::of(bench.state());
    askForReviewExport(bench.window(), bench.state().result(), project.documents().size(),
                       [&](const ReviewExport& choice) {
                           const ExportFormatInfo& format = describe(choice.options.format);
                           const QString stem = choice.allDocuments ? qs(project.name()) : stemOfShown(bench.state());
                           const auto chosen = [&bench, &job, choice](const fs::path& target) {
                               exportTo(bench, job, target, choice);
                           };
                           if (choice.allDocuments && format.format == ExportFormat::Html)
                               chooseFolder(bench.window(), "Folder for the Review Pages", chosen);
                           else
                               chooseFileToSave(bench.window(), "Export for Review", filterOf(format),
                                                stem + ".review." + qs(format.name), chosen);
                       });
}

} // namespace

void installExportActions(Workbench& bench) {
    auto* job = new Job(&bench.window());
    bench.showProgressOf(*job, "Exporting");
    QObject::connect(job, &Job::failed, job, [&bench](const Error& error) { bench.notify(noticeOf(error)); });
    QAction* plain = bench.addAction(Workbench::Menu::File, 300, "&Export…",
                                     "Writes the chunks as JSON Lines, CSV, Markdown or a review page.",
                                     QKeySequence("Ctrl+E"), [&bench, job] { exportChosenFormat(bench, *job); });
    keepShortcut(*plain);
    QAction* forReview = bench.addAction(Workbench::Menu::File, 320, "Export for Revie&w…",
                                         "Writes a page or a spreadsheet in which someone else can give verdicts.", {},
                                         [&bench, job] { exportForReview(bench, *job); });
    const auto enable = [plain, forReview, job, &state = bench.state()] {
        plain->setEnabled(state.hasChunks() && !state.result().chunks().empty() && !job->busy());
        forReview->setEnabled(plain->isEnabled());
    };
    enable();
    QObject::connect(&bench.state(), &State::resultChanged, plain, enable);
    QObject::connect(job, &Job::busyChanged, plain, enable);
    bench.addTool(Workbench::Side::Left, makeToolButton(*plain));
}

} // namespace chunkscope::ui
