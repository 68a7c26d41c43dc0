#include "ui/features/review/review.h"

#include "core/corpus/project/returned_review.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QPlainTextEdit>

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;

/// More would push the views out of the window.
constexpr qsizetype mostRowsInNotice = 5;

void take(Shell& shell, std::vector<ReturnedVerdict> verdicts, const QString& file, const QString& name = {}) {
    for (ReturnedVerdict& returned : verdicts) {
        if (returned.verdict.author.empty())
            returned.verdict.author = name.simplified().toStdString();
        if (!returned.verdict.author.empty())
            continue;
        shell.notify({.text = Tr::tr("Who gave the verdicts in %1?").arg(file),
                      .input = Notice::Input{Tr::tr("Reviewer")},
                      .actions = {{Tr::tr("Import"), [&shell, verdicts, file](const QString& typed) {
                                       take(shell, verdicts, file, typed);
                                   }}}});
        return;
    }
    ImportSummary summary;
    shell.session().project().change(Tr::tr("imported verdicts"),
                                     [&](Project& project) { summary = importVerdicts(project, verdicts); });
    shell.notify({.text = file + ": " + qs(summary.text()),
                  .isError = !summary.strangers.empty(),
                  .about = Notice::About::Project});
}

/// It stays open beside the spreadsheet while the rows are mended.
void showBadRows(Shell& shell, const QString& file, const QString& rows) {
    auto* dialog = new QDialog(&shell);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Rows to Mend in %1").arg(file));
    auto* list = new QPlainTextEdit(rows);
    list->setObjectName("bad-rows");
    list->setReadOnly(true);
    describeControl(*list, Tr::tr("Rows to mend"), Tr::tr("Each row that cannot be imported, with the reason."));
    (new QVBoxLayout(dialog))->addWidget(list);
    dialog->resize(dp(520), dp(360));
    dialog->show();
}

void read(Shell& shell, Job& job, const fs::path& file, const std::string& encoding = {}) {
    job.start([&shell, &job, file, encoding](const Work&) -> Job::Finish {
        try {
            return [&shell, verdicts = readReturnedReview(file, encoding), file] {
                take(shell, verdicts, pathText(file.filename()));
            };
        } catch (const Error& error) {
            Notice notice = noticeOf(error);
            if (error.code() == ErrorCode::Encoding || error.code() == ErrorCode::Option) {
                notice.text =
                    Tr::tr("%1: %2 Which encoding was it saved in?").arg(pathText(file.filename()), qs(error.cause()));
                notice.input = {
                    Tr::tr("Encoding"), false, {"windows-1252", "windows-1250", "windows-1251", "macintosh"}};
                notice.actions = {{Tr::tr("Import"), [&shell, &job, file](const QString& typed) {
                                       read(shell, job, file, typed.toStdString());
                                   }}};
            } else if (const QString cause = qs(error.cause()); cause.count('\n') > mostRowsInNotice) {
                const QString name = pathText(file.filename());
                notice.text = name + ": " + cause.section('\n', 0, 0) + ' ' + qs(error.remedy());
                notice.actions = {{Tr::tr("Show the Rows"), [&shell, name, cause](const QString&) {
                                       showBadRows(shell, name, cause.section('\n', 1));
                                   }}};
            }
            return [&shell, notice] { shell.notify(notice); };
        }
    });
}

} // namespace

void installVerdictImport(Shell& shell) {
    auto* job = new Job(&shell);
    shell.showProgressOf(*job, Tr::tr("Importing"));
    shell.showFailuresOf(*job);
    QAction* action = shell.menus().add(
        Menu::File, 330, Tr::tr("&Import Verdicts…"),
        Tr::tr("Takes in the file that a review page downloaded, or a filled-in spreadsheet."), {}, [&shell, job] {
            chooseFileToOpen(shell, Tr::tr("Import Verdicts"),
                             Tr::tr("Reviews (*.json *.csv *.tsv *.txt);;All files (*)"),
                             [&shell, job](const fs::path& file) { read(shell, *job, file); });
        });
    const OpenProject& project = shell.session().project();
    const auto enable = [action, &project] { action->setEnabled(!project.documents().empty()); };
    enable();
    QObject::connect(&project, &OpenProject::changed, action, enable);
    shell.addOpener([&shell, job, action](const fs::path& file) {
        const bool isReview = action->isEnabled() && file.native().ends_with(".review.json");
        if (isReview)
            read(shell, *job, file);
        return isReview;
    });
}

} // namespace chunkscope::ui
