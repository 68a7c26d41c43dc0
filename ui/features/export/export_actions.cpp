#include "ui/features/export/export.h"

#include "core/base/wording.h"
#include "core/corpus/project/project_export.h"
#include "core/review/reviewed.h"
#include "ui/features/export/review_export_dialog.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/endpoint.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QAction>
#include <QDesktopServices>
#include <QFileInfo>
#include <QToolButton>
#include <QUrl>

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostRemarks = 4;

using Writing = std::function<ExportSummary(const Work&)>;

QString filterOf(const ExportFormatInfo& format) {
    return qs(format.label) + " (*." + qs(format.ending) + ")";
}

Writing writingOfShown(Session& session, const fs::path& file, const ExportOptions& options) {
    const ProjectDocument* current = session.project().current();
    // The shown result may not yet have the newest verdicts.
    return [file, options, shown = session.pipeline(), recipe = session.result().recipe,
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

Writing writingOfAll(Session& session, const fs::path& target, const ExportOptions& options) {
    return [target, options, project = session.project().project(), name = session.project().name(),
            services = session.corpus().services()](const Work& work) mutable {
        const Recipe recipe = project.recipe;
        CorpusExport corpus(target, name, recipe, options);
        project.recipe = withoutEndpoint(project.recipe);
        std::vector<std::string> failed;
        for (const DocumentReport& report : addProject(corpus, project, {}, target, work, services))
            if (report.status != Status::Ready)
                failed.push_back(report.name);
        work.throwIfStopped();
        ExportSummary summary = corpus.finish();
        if (!failed.empty())
            summary.warnings.insert(summary.warnings.begin(),
                                    Tr::tr("%Ln document(s) gave no chunks: %1.", nullptr, failed.size())
                                        .arg(qs(excerpt(joined(failed, ", "), 100)))
                                        .toStdString());
        return summary;
    };
}

void report(Shell& shell, const ExportSummary& summary, const fs::path& target, const ReviewExport& choice,
            const QString& topic) {
    std::vector<std::string> remarks = summary.remarks();
    if (remarks.size() > mostRemarks) {
        const std::size_t more = remarks.size() - (mostRemarks - 1);
        remarks.resize(mostRemarks - 1);
        remarks.push_back(Tr::tr("There are %Ln more such remark(s).", nullptr, more).toStdString());
    }
    Notice notice{.text = Tr::tr("Exported %1 to %2.").arg(chunksText(summary.written), pathText(target.filename())),
                  .topic = topic};
    // One document's name need not lead every remark.
    const auto& source = shell.session().source();
    const std::string named = choice.allDocuments || !source ? "" : source->name + ": ";
    for (const std::string& remark : remarks)
        notice.text += '\n' + qs(remark.starts_with(named) ? remark.substr(named.size()) : remark);
    if (choice.options.format == ExportFormat::Html) {
        const QUrl page = QUrl::fromLocalFile(pathText(QFileInfo(target).isDir() ? target / "index.html" : target));
        notice.actions.push_back(
            {Tr::tr("Open in Browser"), [page](const QString&) { QDesktopServices::openUrl(page); }});
    }
    if (remarks.empty() && notice.actions.empty())
        shell.say(notice.text);
    else
        shell.notify(std::move(notice));
}

void exportTo(Shell& shell, Job& job, const fs::path& target, const ReviewExport& choice) {
    shell.attempt(topicOf(job), [&] {
        Session& session = shell.session();
        prepareToExport(session.project(), target);
        const Writing write = (choice.allDocuments ? writingOfAll : writingOfShown)(session, target, choice.options);
        job.start([&shell, write, target, choice, topic = topicOf(job)](const Work& work) {
            return [&shell, summary = write(work), target, choice, topic] {
                report(shell, summary, target, choice, topic);
            };
        });
    });
}

QString stemOfShown(const Session& session) {
    return pathText(fs::path(session.source()->name).stem());
}

void exportChosenFormat(Shell& shell, Job& job) {
    QStringList filters;
    for (const ExportFormatInfo& format : allExportFormats())
        // The ending alone chooses the format here, and the review sheet shares that of CSV.
        if (format.format != ExportFormat::Sheet)
            filters << filterOf(format);
    chooseFileToSave(shell, Tr::tr("Export Chunks"), filters.join(";;"), stemOfShown(shell.session()) + ".chunks.jsonl",
                     [&](const fs::path& file) { exportTo(shell, job, file, {usualOptions(exportFormatOf(file))}); });
}

/// `message` outlives the dialog, so that a second export need not have it typed again.
void exportForReview(Shell& shell, Job& job, QString& message) {
    const OpenProject& project = shell.session().project();
    askForReviewExport(shell, shell.session().result(), project.documents().size(), message,
                       [&](const ReviewExport& choice) {
                           const ExportFormatInfo& format = describe(choice.options.format);
                           const QString stem = choice.allDocuments ? qs(project.name()) : stemOfShown(shell.session());
                           const auto chosen = [&shell, &job, choice](const fs::path& target) {
                               exportTo(shell, job, target, choice);
                           };
                           if (choice.pageForEach)
                               chooseFolder(shell, Tr::tr("Folder for the Review Pages"), chosen);
                           else
                               chooseFileToSave(shell, Tr::tr("Export for Review"), filterOf(format),
                                                stem + ".review." + qs(format.ending), chosen);
                       });
}

} // namespace

void prepareToExport(OpenProject& project, const fs::path& target) {
    emit project.aboutToSave();
    refuseToOverwrite(project.file(), target);
    for (const ProjectDocument& document : project.documents())
        refuseToOverwrite(document.path, target);
}

void installExportActions(Shell& shell) {
    auto* job = new Job(&shell);
    shell.showProgressOf(*job, Tr::tr("Exporting"));
    shell.showFailuresOf(*job);
    QAction* plain = shell.menus().add(Menu::File, 300, Tr::tr("&Export…"),
                                       Tr::tr("Writes the chunks as JSON Lines, CSV, Markdown or a review page."),
                                       QKeySequence("Ctrl+E"), [&shell, job] { exportChosenFormat(shell, *job); });
    keepShortcut(*plain);
    QAction* forReview = shell.menus().add(
        Menu::File, 320, Tr::tr("Export for Revie&w…"),
        Tr::tr("Writes a page or a spreadsheet in which someone else can give verdicts."), {},
        [&shell, job, message = std::make_shared<QString>()] { exportForReview(shell, *job, *message); });
    const auto enable = [plain, forReview, job, &session = shell.session()] {
        plain->setEnabled(session.hasChunks() && !session.result().chunks().empty() && !job->busy());
        forReview->setEnabled(plain->isEnabled());
    };
    enable();
    QObject::connect(&shell.session(), &Session::resultChanged, plain, enable);
    QObject::connect(job, &Job::busyChanged, plain, enable);
    shell.addTool(Side::Left, 200, makeToolButton(*plain));
}

} // namespace chunkscope::ui
