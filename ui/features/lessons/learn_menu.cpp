#include "ui/features/lessons/lessons.h"

#include "ui/features/lessons/lesson_pane.h"
#include "ui/session/base/qt_text.h"
#include "ui/shell/shell.h"
#include "ui/widgets/file_dialogs.h"

namespace chunkscope::ui {

namespace {

std::vector<std::string> viewNames(const Shell& shell) {
    std::vector<std::string> names;
    for (const QString& name : shell.views().names())
        names.push_back(name.toStdString());
    return names;
}

} // namespace

void installLearnMenu(Shell& shell) {
    constexpr auto menu = Menu::Learn;
    auto* pane = new LessonPane(shell);
    const Lesson tour = bundledLesson(tourLesson);
    shell.menus().add(ActionId::TakeTour, menu, 0, Tr::tr("Take the &Tour"), qs(tour.summary), {},
                      [pane, tour] { pane->play(tour); });
    int count = 0;
    for (const std::string& name : bundledLessons()) {
        const Lesson lesson = bundledLesson(name);
        ++count;
        shell.menus().add(menu, 100 + count, QString("&%1  ").arg(count) + plainMenuText(qs(lesson.title)),
                          qs(lesson.summary), {}, [pane, lesson] { pane->play(lesson); });
    }
    shell.menus().add(
        menu, 200, Tr::tr("&Open Lesson…"), Tr::tr("Plays a lesson file of your own."), {}, [&shell, pane] {
            chooseFileToOpen(shell, Tr::tr("Open Lesson"), Tr::tr("Lessons (*.json);;All files (*)"),
                             [&shell, pane](const auto& file) {
                                 shell.attempt("lesson-file", [&] { pane->play(loadLesson(file, viewNames(shell))); });
                             });
        });
}

} // namespace chunkscope::ui
