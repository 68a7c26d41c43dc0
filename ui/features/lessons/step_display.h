#pragma once

#include "ui/shell/ids.h"

#include <QObject>

namespace chunkscope::ui {

class LessonPlayer;
class PassageFrame;
class Shell;

/// Arranges the window as a step asks: its view, table, section, query and passage. A part that is switched off, as
/// all are in a presentation, is borrowed: it shows for as long as the step needs it.
class StepDisplay : public QObject {
public:
    StepDisplay(Shell& shell, LessonPlayer& player);

    /// Shows the part until the next step, unless it is switched on anyway.
    void borrow(Part part);
    void returnParts();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void arrange();
    void borrowParts();
    void showTable();
    void showSection();
    void showPassage();
    void framePassage();

    Shell& shell_;
    LessonPlayer& player_;
    PassageFrame& frame_;
    std::vector<Part> borrowed_;
    bool awaitsInspection_ = false;
};

} // namespace chunkscope::ui
