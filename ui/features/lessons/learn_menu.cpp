#include "ui/features/lessons/lessons.h"

#include "core/corpus/own_files.h"
#include "ui/features/lessons/lesson_player.h"
#include "ui/session/base/job.h"
#include "ui/session/base/qt_text.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"

#include <QAction>
#include <QCollator>
#include <QDir>
#include <QKeyEvent>

namespace chunkscope::ui {

namespace {

/// A lesson among the others in its folder.
struct FolderCourse {
    Course course;
    std::size_t chosen = 0;
    /// Why the first that is left out could not be read.
    std::optional<Error> leftOut;
};

/// In the order of the files' names, with "2" before "10".
FolderCourse courseAround(const std::filesystem::path& file, const std::vector<std::string>& views, const Work& work) {
    const QFileInfo chosen(pathText(file));
    QStringList names = chosen.dir().entryList({"*.json"}, QDir::Files);
    if (!names.contains(chosen.fileName()))
        names << chosen.fileName();
    QCollator byNumbers(QLocale::English);
    byNumbers.setNumericMode(true);
    std::sort(names.begin(), names.end(), byNumbers);

    FolderCourse found;
    for (const QString& name : names) {
        work.throwIfStopped();
        if (name == chosen.fileName()) {
            found.chosen = found.course.size();
            found.course.push_back(loadLesson(file, views));
            continue;
        }
        try {
            if (const auto other = file.parent_path() / toPath(name); ownKindOf(other) == OwnKind::Lesson)
                found.course.push_back(loadLesson(other, views));
        } catch (const Error& error) {
            found.leftOut = found.leftOut.value_or(error);
        }
    }
    return found;
}

/// A lesson's key in the menu is its number, and from 10 on the first letter of its title that is free.
QString menuText(int number, const QString& title, QString& lettersTaken) {
    QString text = QString("%1  %2").arg(number).arg(plainMenuText(title));
    if (number < 10)
        return '&' + text;
    const auto free = std::ranges::find_if(
        std::as_const(text), [&](QChar each) { return each.isLetter() && !lettersTaken.contains(each.toLower()); });
    lettersTaken += free->toLower();
    return text.insert(free - text.cbegin(), '&');
}

void addBundledLessons(Shell& shell, LessonPlayer& player) {
    Course course;
    for (const std::string& name : bundledLessons())
        course.push_back(bundledLesson(name));
    const auto shared = std::make_shared<const Course>(std::move(course));
    // The keys of the menu's other entries.
    QString lettersTaken = "toapne";
    for (int i = 0; i < std::ssize(*shared); ++i) {
        const Lesson& lesson = (*shared)[i];
        shell.menus().add(Menu::Learn, 101 + i, menuText(i + 1, qs(lesson.title), lettersTaken), qs(lesson.summary), {},
                          [&player, shared, i] { player.play(*shared, i); });
    }
    const Lesson tour = bundledLesson(tourLesson);
    shell.menus().add(ActionId::TakeTour, Menu::Learn, 100, Tr::tr("Take the &Tour"), qs(tour.summary), {},
                      [&player, tour] { player.play({tour}, 0); });
}

void addOpenLesson(Shell& shell, LessonPlayer& player) {
    auto* job = new Job(&shell);
    shell.showFailuresOf(*job);
    std::vector<std::string> views;
    for (const QString& name : shell.views().names())
        views.push_back(name.toStdString());
    const auto open = [&shell, &player, job, views](const std::filesystem::path& file) {
        job->start([&shell, &player, views, file](const Work& work) -> Job::Finish {
            return [&shell, &player, found = courseAround(file, views, work)] {
                player.play(found.course, found.chosen);
                if (found.leftOut)
                    shell.notify({.text = Tr::tr("Another lesson in this folder is left out. %1")
                                              .arg(messageText(found.leftOut->what())),
                                  .about = Notice::About::Project});
            };
        });
    };
    shell.menus().add(
        Menu::Learn, 200, Tr::tr("&Open Lesson…"),
        Tr::tr("Plays a lesson file of your own. The other lessons in its folder follow it."), {}, [&shell, open] {
            chooseFileToOpen(shell, Tr::tr("Open Lesson"), Tr::tr("Lessons (*.json);;All files (*)"), open);
        });
}

/// What Page Down and Page Up do in a presentation without a lesson. They must not reach the slider that has the focus.
void turnPage(Shell& shell, Qt::Key key) {
    QWidget* view = &shell.views();
    while (view->focusProxy() != nullptr)
        view = view->focusProxy();
    QKeyEvent press(QEvent::KeyPress, key, Qt::NoModifier);
    // Sent to the widget's own handler, since the application would take it for this shortcut again.
    static_cast<QObject*>(view)->event(&press);
}

void addStepKeys(Shell& shell, LessonPlayer& player) {
    QAction* previous =
        shell.menus().add(Menu::Learn, 300, Tr::tr("&Previous Step"), Tr::tr("Goes to the lesson's step before."), {},
                          [&] { player.isPlaying() ? player.previous() : turnPage(shell, Qt::Key_PageUp); });
    QAction* next =
        shell.menus().add(Menu::Learn, 310, Tr::tr("&Next Step"), Tr::tr("Goes to the lesson's next step."), {},
                          [&] { player.isPlaying() ? player.next() : turnPage(shell, Qt::Key_PageDown); });
    previous->setShortcuts({QKeySequence(Qt::Key_PageUp), QKeySequence("Alt+Left")});
    next->setShortcuts({QKeySequence(Qt::Key_PageDown), QKeySequence("Alt+Right")});
    QAction* end =
        shell.menus().add(Menu::Learn, 320, Tr::tr("&End Lesson"),
                          Tr::tr("Ends the lesson, and puts your own work back."), {}, [&player] { player.end(); });
    const auto enable = [&player, previous, next, end] {
        for (QAction* action : {previous, next})
            action->setEnabled(player.isPlaying() || player.isPresenting());
        end->setEnabled(player.isPlaying());
    };
    enable();
    QObject::connect(&player, &LessonPlayer::changed, end, enable);
}

} // namespace

void installLearnMenu(Shell& shell, LessonPlayer& player) {
    addBundledLessons(shell, player);
    addOpenLesson(shell, player);
    addStepKeys(shell, player);
}

} // namespace chunkscope::ui
