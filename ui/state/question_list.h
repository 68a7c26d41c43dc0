#pragma once

#include "core/retrieval/questions/questions.h"

#include <QObject>

namespace chunkscope::ui {

class State;

/// The user's questions and pinned passages. They stay when another document is opened. GUI thread only.
class QuestionList : public QObject {
    Q_OBJECT

public:
    /// The state's one list, which is made on first use.
    static QuestionList& of(State& state);

    const std::vector<Question>& all() const { return questions_; }
    /// An edit by the user, as one step on the state's undo stack.
    void change(const QString& label, std::vector<Question> questions);
    /// Takes the questions of a project that was opened. Cannot be undone.
    void reset(std::vector<Question> questions);

signals:
    void changed();

private:
    explicit QuestionList(State& state);

    State& state_;
    std::vector<Question> questions_;
};

} // namespace chunkscope::ui
