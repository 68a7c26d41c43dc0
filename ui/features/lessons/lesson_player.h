#pragma once

#include "core/lessons/lesson.h"
#include "ui/session/users_work.h"
#include "ui/shell/ids.h"

#include <QObject>

class QTimer;

namespace chunkscope::ui {

class Shell;

/// Lessons that follow each other.
using Course = std::vector<Lesson>;

/// Goes through the steps of a course, and gives the session each step's document, recipe and questions. The user's
/// project is set aside meanwhile. It comes back at the end, and before the user opens something or closes the window.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    explicit LessonPlayer(Shell& shell);

    void play(Course course, std::size_t lesson);
    void end();

    // These do nothing where there is no step to go to.

    /// After a lesson's last step, a presentation goes on to the next lesson, and the ordinary window ends the lesson.
    void next();
    /// In a presentation, also to the last step of the lesson before.
    void previous();
    void nextLesson();
    /// Plays the step afresh, as after its model has been downloaded.
    void repeat();

    /// A presentation is never ended by one click too many, which would put the user's own work on the projector.
    void setPresenting(bool presenting);
    bool isPresenting() const { return presenting_; }

    bool isPlaying() const { return usersWork_.has_value(); }
    /// Whether the step's document has been chunked with its recipe.
    bool hasArrived() const { return isPlaying() && arrived_; }
    bool hasPrevious() const;

    // These need `isPlaying`.

    const Lesson& lesson() const { return course_[lesson_]; }
    /// Null after the last.
    const Lesson* followingLesson() const { return lesson_ + 1 < course_.size() ? &course_[lesson_ + 1] : nullptr; }
    std::size_t stepIndex() const { return index_; }
    bool isAtLastStep() const { return index_ + 1 == lesson().steps.size(); }
    /// As it plays on this computer.
    const LessonStep& step() const { return step_; }

signals:
    /// Another step has begun, the lesson has ended, or a presentation has begun or ended.
    void changed();
    void arrived();

private:
    void goTo(std::size_t lesson, std::size_t index);
    bool showsStepsDocument() const;
    void checkArrival();

    Shell& shell_;
    Course course_;
    std::size_t lesson_ = 0;
    std::size_t index_ = 0;
    LessonStep step_;
    bool arrived_ = false;
    bool presenting_ = false;
    std::optional<UsersWork> usersWork_;
    ViewId usersView_;
    QTimer* arrivalTimer_;
};

} // namespace chunkscope::ui
