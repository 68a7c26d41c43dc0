#pragma once

#include "ui/features/review/judging.h"

#include <QPointer>
#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace chunkscope::ui {

/// Accept, Flag and Exclude for the selected chunks, your note on them, and what others have said.
class VerdictBox : public QWidget {
public:
    /// `name` begins the object names of its parts.
    VerdictBox(Session& session, Judging& judging, const QString& name);

    /// Shows the verdicts of what is now selected.
    void follow();
    void editNote();
    /// Hands in a note that is being typed.
    void keepNote();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void click(Judgement judgement);
    void showOthers(bool hasOwn);

    Session& session_;
    Judging& judging_;
    std::map<Judgement, QPushButton*> buttons_;
    QLineEdit* note_;
    QLabel* others_;
    /// The chunks whose note is being typed.
    std::optional<Judging::Target> noted_;
    QPointer<QWidget> returnTo_;
};

} // namespace chunkscope::ui
