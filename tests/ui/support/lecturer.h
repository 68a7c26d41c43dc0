#pragma once

#include "core/lessons/lesson.h"
#include "tests/ui/support/driver.h"

namespace chunkscope::test {

/// A user who plays lessons, mostly with the keyboard.
class Lecturer : public Driver {
public:
    using Driver::Driver;

    /// These settle. Keys go to the window, so shortcuts come before the widget with the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// A line break stands for Enter.
    void type(const QString& text);
    /// Picks a bundled lesson from the Learn menu.
    void start(const std::string& name);
    void openLesson(const std::filesystem::path& file);

    /// With its figures, as plain text.
    QString lessonText();
    /// The first thing on screen that is not as the step asks; empty if there is none.
    QString whatDiffersFrom(const LessonStep& step);

private:
    bool showsWordsOf(const LessonStep& step) const;
};

} // namespace chunkscope::test
