#include "ui/features/export/export.h"

#include "core/corpus/project/project_export.h"
#include "core/lessons/lesson_page.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"

#include <QAction>
#include <QDesktopServices>
#include <QLocale>
#include <QUrl>

namespace chunkscope::ui {

namespace {

using PageMaker = std::function<SharedPage(const Work&)>;

PageMaker makerOfShown(const Session& session) {
    const ProjectDocument* current = session.project().current();
    return [pipeline = session.pipeline(), recipe = session.result().recipe,
            review = current != nullptr ? current->review : Review()](const Work& work) {
        return sharedDocumentPage(pipeline, recipe, review, work);
    };
}

/// Throws an Error if the page would replace one of the lesson's documents.
PageMaker makerOfLesson(const Session& session, const std::filesystem::path& file) {
    for (const LessonStep& step : session.lesson()->steps)
        refuseToOverwrite(step.document.path, file);
    return [lesson = session.lesson(), services = session.corpus().services()](const Work& work) {
        // A step that has not been played yet may name a tokenizer that nobody has agreed to download.
        for (const LessonStep& step : lesson->steps) {
            std::vector<Recipe> recipes = step.compare;
            recipes.push_back(playable(step).recipe);
            for (const Recipe& recipe : recipes)
                if (needsDownload(recipe.embedder.tokenizer) || needsDownload(recipe.budget.tokenizer))
                    throw makeError(
                        ErrorCode::Tokenizer,
                        Tr::tr("The step \"%1\" needs a tokenizer that is not on this computer.").arg(qs(step.title)),
                        Tr::tr("Go to that step and allow the download."));
        }
        return sharedLesson(*lesson, services, work);
    };
}

Notice noticeOfShared(const SharedPage& page, const std::filesystem::path& file, const QString& topic) {
    const QString size = QLocale().formattedDataSize(std::ssize(page.html), 1, QLocale::DataSizeSIFormat);
    QString text = Tr::tr("Wrote %1 (%2). Anyone can open it in a browser, without Chunkscope or a network.")
                       .arg(pathText(file.filename()), size);
    for (const std::string& remark : page.remarks)
        text += '\n' + qs(remark);
    return {.text = text, .topic = topic, .actions = {{Tr::tr("Open in Browser"), [file](const QString&) {
                                                           QDesktopServices::openUrl(
                                                               QUrl::fromLocalFile(pathText(file)));
                                                       }}}};
}

void shareTo(Shell& shell, Job& job, const std::filesystem::path& file) {
    shell.attempt(topicOf(job), [&] {
        const Session& session = shell.session();
        prepareToExport(session.project(), file);
        const PageMaker make = session.lesson() ? makerOfLesson(session, file) : makerOfShown(session);
        job.start([&shell, make, file, topic = topicOf(job)](const Work& work) {
            AtomicFile output(file);
            const SharedPage page = make(work);
            output.write(page.html);
            work.throwIfStopped();
            output.commit();
            return [&shell, notice = noticeOfShared(page, file, topic)] { shell.notify(notice); };
        });
    });
}

void askWhereToShare(Shell& shell, Job& job) {
    const Session& session = shell.session();
    const QString stem = session.lesson() ? qs(session.lesson()->title).simplified().replace('/', '-')
                                          : pathText(std::filesystem::path(session.source()->name).stem());
    chooseFileToSave(shell, session.lesson() ? Tr::tr("Share the Lesson as Page") : Tr::tr("Share as Page"),
                     Tr::tr("Web page (*.html)"), stem + ".shared.html",
                     [&](const std::filesystem::path& file) { shareTo(shell, job, file); });
}

} // namespace

void installShareAction(Shell& shell) {
    auto* job = new Job(&shell);
    shell.showProgressOf(*job, Tr::tr("Making the page"));
    shell.showFailuresOf(*job);
    QAction* action = shell.menus().add(
        Menu::File, 340, Tr::tr("S&hare as Page…"),
        Tr::tr("Writes one HTML file in which anyone can try strategies, sizes and overlaps on this document, "
               "or on the lesson that is playing."),
        {}, [&shell, job] { askWhereToShare(shell, *job); });
    const auto enable = [action, job, &session = shell.session()] {
        action->setEnabled(session.hasChunks() && !session.result().chunks().empty() && !job->busy());
    };
    enable();
    QObject::connect(&shell.session(), &Session::resultChanged, action, enable);
    QObject::connect(job, &Job::busyChanged, action, enable);
}

} // namespace chunkscope::ui
