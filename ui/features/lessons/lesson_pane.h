#pragma once

#include "core/lessons/lesson.h"
#include "ui/session/base/job.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace chunkscope::ui {

class PassageFrame;
class Shell;

/// Plays a lesson above the views, and is hidden otherwise. Ending it puts the user's recipe and questions back.
class LessonPane : public QWidget {
public:
    explicit LessonPane(Shell& shell);

    void play(Lesson lesson);
    void end();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Playing {
        Lesson lesson;
        std::size_t step = 0;
        Recipe usersRecipe;
        std::vector<Question> usersQuestions;
        std::size_t usersBudget = 0;
        bool usersAtTopK = false;
        /// The step's view and place are set once its document has been chunked with its recipe.
        bool arriving = false;
    };

    const LessonStep& step() const { return playing_->lesson.steps[playing_->step]; }
    bool shows(const LessonDocument& document) const;
    void goTo(std::size_t index);
    void arrive();
    void showPassage();
    void showSection();
    void showFigures();
    void showText(const QString& rich);
    void showControls();

    Shell& shell_;
    std::optional<Playing> playing_;
    bool asking_ = false;
    PassageFrame& frame_;
    /// A side panel that was hidden, and is shown for this step.
    QWidget* borrowed_ = nullptr;
    QLabel* title_;
    QLabel* text_;
    QPushButton* back_;
    QPushButton* next_;
    std::array<QAction*, 3> actions_{};
    Job figures_;
};

} // namespace chunkscope::ui
