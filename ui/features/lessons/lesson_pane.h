#pragma once

#include "ui/session/base/job.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QScrollArea;

namespace chunkscope::ui {

class LessonPlayer;
class ModelDownload;
class Shell;
class StepDisplay;

/// A step's title, its text with the live figures, and the buttons that go on. Hidden while no lesson plays.
class LessonPane : public QWidget {
public:
    LessonPane(Shell& shell, LessonPlayer& player, StepDisplay& display);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeHead(StepDisplay& display);
    std::vector<std::string> missingModels() const;
    void showStep();
    void showFigures();
    void fitText(int leastHeight);

    Shell& shell_;
    LessonPlayer& player_;
    ModelDownload* modelDownload_;
    QLabel* title_;
    QLabel* place_;
    QLabel* text_;
    QScrollArea* textArea_;
    QPushButton* download_ = nullptr;
    QPushButton* back_ = nullptr;
    QPushButton* next_ = nullptr;
    QPushButton* nextLesson_ = nullptr;
    Job figures_;
};

} // namespace chunkscope::ui
