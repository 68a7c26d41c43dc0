#pragma once

#include <QPointer>
#include <QWidget>

#include <functional>
#include <vector>

class QLabel;
class QProgressBar;
class QPushButton;
class QTimer;

namespace chunkscope::ui {

class Job;
class Shell;

/// The recipe at the left, always. At the right, what the document is or else a passing message, the reader's warnings,
/// and the progress of slow jobs with Cancel.
class StatusBar : public QWidget {
public:
    explicit StatusBar(Shell& shell);

    void say(const QString& text);
    void watch(Job& job, const QString& activity, std::function<void()> cancelled);

private:
    struct Watched {
        QPointer<Job> job;
        QString activity;
        std::function<void()> cancelled;
        /// For how many ticks of the timer it has been busy.
        int ticks = 0;
    };

    void describeRecipe();
    void describeDocument();
    QString warningText() const;
    Watched* slowJob();
    void showProgress();

    Shell& shell_;
    QLabel* recipe_;
    QLabel* summary_;
    QPushButton* warnings_;
    QLabel* message_;
    QLabel* activity_;
    QProgressBar* progress_;
    QPushButton* cancel_;
    QTimer* messageTimer_;
    QTimer* progressTimer_;
    std::vector<Watched> watched_;
};

} // namespace chunkscope::ui
