#include "ui/lessons/learn_menu.h"

#include "ui/lessons/lesson_pane.h"
#include "ui/state/qt_text.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/workbench.h"

namespace chunkscope::ui {

void installLearnMenu(Workbench& bench) {
    constexpr auto menu = Workbench::Menu::Learn;
    auto* pane = new LessonPane(bench);
    int count = 0;
    for (const QString& file : bundledLessons()) {
        const Lesson lesson = loadLesson(file, bench.viewNames());
        ++count;
        bench.addAction(menu, 100 + count, QString("&%1  ").arg(count) + plainMenuText(lesson.title), lesson.summary,
                        {}, [pane, lesson] { pane->play(lesson); });
    }
    bench.addAction(menu, 200, "&Open Lesson…", "Plays a lesson file of your own.", {}, [&bench, pane] {
        chooseFileToOpen(bench.window(), "Open Lesson", "Lessons (*.json);;All files (*)",
                         [&bench, pane](const auto& file) {
                             bench.attempt([&] { pane->play(loadLesson(pathText(file), bench.viewNames())); });
                         });
    });
}

} // namespace chunkscope::ui
