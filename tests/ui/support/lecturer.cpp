#include "tests/ui/support/lecturer.h"

#include "core/pipeline/pipeline.h"
#include "tests/support/checks.h"
#include "ui/widgets/text/text_view.h"

#include <QAction>
#include <QLineEdit>
#include <QMenu>
#include <QTextDocumentFragment>

namespace chunkscope::test {

void Lecturer::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(window.windowHandle(), key, modifiers);
    settle();
}

void Lecturer::type(const QString& text) {
    for (const QChar letter : text)
        letter == '\n' ? QTest::keyClick(window.windowHandle(), Qt::Key_Return)
                       : QTest::keyClick(window.windowHandle(), letter.toLatin1());
    settle();
}

void Lecturer::start(const std::string& name) {
    const QString title = q(bundledLesson(name).title);
    for (QAction* entry : window.menus().menu(ui::Menu::Learn).actions())
        if (entry->objectName().endsWith(title))
            return trigger(entry->objectName());
    throw std::runtime_error("The menu lacks " + name);
}

void Lecturer::openLesson(const std::filesystem::path& file) {
    trigger("Open Lesson");
    chooseFile(file);
}

QString Lecturer::lessonText() {
    return QTextDocumentFragment::fromHtml(label("lesson-text")).toPlainText();
}

/// The Cleaning view has the edits' marks among its words, so only the first word is looked for.
bool Lecturer::showsWordsOf(const LessonStep& step) const {
    const ui::TextView* view = textView(q(step.view));
    if (view == nullptr)
        return true;
    const std::string words = step.view == "cleaning" ? step.show.substr(0, step.show.find(' ')) : step.show;
    return view->visibleSpan().of(view->text()).find(words) != std::string_view::npos;
}

QString Lecturer::whatDiffersFrom(const LessonStep& step) {
    const Result& result = session.result();
    const auto soon = [](const auto& holds) { return QTest::qWaitFor(holds, 60'000); };
    const QWidget* table = window.panels().table(step.query.empty() ? q(step.table) : "Query");
    const QWidget* section = window.panels().section(q(step.section));
    const std::vector<std::pair<const char*, bool>> checks{
        {"title", label("lesson-title") == q(step.title)},
        {"figures", !lessonText().contains(u'…') && !lessonText().contains('{')},
        {"recipe", result.recipe == step.recipe},
        {"document", result.source->bytes == step.document.load({})->bytes},
        {"view", currentView() == q(step.view)},
        {"table", (step.table.empty() && step.query.empty()) || (table != nullptr && table->isVisible())},
        {"query", find<QLineEdit>("query").text() == q(step.query)},
        {"side A", step.compare.empty() || find<ui::TextView>("text-A").text() ==
                                               Pipeline(result.source).clean(step.compare.front()).text()},
        {"selection", step.show.empty() ||
                          result.chunks().at(session.selected().value()).span.contains(result.text().find(step.show))},
        {"words in sight", soon([&] { return showsWordsOf(step); })},
        {"section",
         step.section.empty() || (section != nullptr && soon([&] { return !section->visibleRegion().isEmpty(); }))}};
    for (const auto& [what, holds] : checks)
        if (!holds)
            return q(step.title) + ": " + what;
    return {};
}

} // namespace chunkscope::test
