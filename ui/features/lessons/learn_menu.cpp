#include "ui/features/lessons/lessons.h"

#include "ui/features/lessons/lesson_pane.h"
#include "ui/session/base/qt_text.h"
#include "ui/shell/shell.h"
#include "ui/widgets/file_dialogs.h"

namespace chunkscope::ui {

void installLearnMenu(Shell& shell) {
    constexpr auto menu = Menu::Learn;
    auto* pane = new LessonPane(shell);
    int count = 0;
    for (const QString& file : bundledLessons()) {
        const Lesson lesson = loadLesson(file, shell.views().names());
        ++count;
        shell.menus().add(menu, 100 + count, QString("&%1  ").arg(count) + plainMenuText(lesson.title), lesson.summary,
                          {}, [pane, lesson] { pane->play(lesson); });
    }
    shell.menus().add(
        menu, 200, Tr::tr("&Open Lesson…"), Tr::tr("Plays a lesson file of your own."), {}, [&shell, pane] {
            chooseFileToOpen(shell, Tr::tr("Open Lesson"), Tr::tr("Lessons (*.json);;All files (*)"),
                             [&shell, pane](const auto& file) {
                                 shell.attempt("lesson-file",
                                               [&] { pane->play(loadLesson(pathText(file), shell.views().names())); });
                             });
        });
}

} // namespace chunkscope::ui
