#pragma once

#include "core/retrieval/questions/questions.h"

#include <QObject>

class QUndoStack;

namespace chunkscope::ui {

/// The user's questions and pinned passages. They stay when another document is opened. GUI thread only.
class QuestionList : public QObject {
    Q_OBJECT

public:
    explicit QuestionList(QUndoStack& undo) : undo_(undo) {}

    const std::vector<Question>& all() const { return questions_; }
    /// An edit by the user, as one step on the session's undo stack.
    void change(const QString& label, std::vector<Question> questions);
    /// Takes the questions of a project that was opened. Cannot be undone.
    void reset(std::vector<Question> questions);

signals:
    void changed();

private:
    QUndoStack& undo_;
    std::vector<Question> questions_;
};

} // namespace chunkscope::ui
