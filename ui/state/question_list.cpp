#include "ui/state/question_list.h"

#include "ui/state/state.h"

#include <QUndoStack>

namespace chunkscope::ui {

namespace {

class Exchange : public QUndoCommand {
public:
    Exchange(const QString& label, QuestionList& list, std::vector<Question> other)
        : QUndoCommand(label), list_(list), other_(std::move(other)) {}

    void redo() override { list_.reset(std::exchange(other_, list_.all())); }
    void undo() override { redo(); }

private:
    QuestionList& list_;
    std::vector<Question> other_;
};

} // namespace

QuestionList::QuestionList(State& state) : QObject(&state), state_(state) {}

QuestionList& QuestionList::of(State& state) {
    auto* list = state.findChild<QuestionList*>();
    return list != nullptr ? *list : *new QuestionList(state);
}

void QuestionList::change(const QString& label, std::vector<Question> questions) {
    if (questions != questions_)
        state_.undoStack().push(new Exchange(label, *this, std::move(questions)));
}

void QuestionList::reset(std::vector<Question> questions) {
    questions_ = std::move(questions);
    emit changed();
}

} // namespace chunkscope::ui
