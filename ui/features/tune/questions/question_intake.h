#pragma once

// How questions get into the window. QuestionIntake below takes them from a paste, a file or a chat model, and has
// evidence suggested for them. questions_tab.cpp pins passages by hand, and lists the questions below the text.

#include "core/retrieval/questions/questions.h"
#include "ui/session/base/job.h"

class QAction;

namespace chunkscope::ui {

class Shell;

class QuestionIntake : public QObject {
    Q_OBJECT

public:
    explicit QuestionIntake(Shell& shell);

    /// Each of these opens a dialog.
    QAction& pasteAction() const { return *paste_; }
    QAction& importAction() const { return *import_; }
    QAction& draftAction() const { return *draft_; }

    /// Looks for the evidence of every question that has none, once every document has been read.
    void suggest();
    bool isSuggesting() const { return suggesting_.busy() || awaitsDocuments_; }

signals:
    /// Questions were added that a person still has to confirm.
    void unconfirmedAdded();
    void suggestingChanged();

private:
    void askForPaste();
    void askForDrafts();
    void draft(const std::string& address, const std::string& model, std::size_t count);
    void add(std::vector<Question> questions);

    Shell& shell_;
    QAction* paste_;
    QAction* import_;
    QAction* draft_;
    bool awaitsDocuments_ = false;
    Job suggesting_;
    Job drafting_;
};

} // namespace chunkscope::ui
