#include "ui/session/question_list.h"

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

void QuestionList::change(const QString& label, std::vector<Question> questions) {
    if (questions != questions_)
        undo_.push(new Exchange(label, *this, std::move(questions)));
}

void QuestionList::reset(std::vector<Question> questions) {
    questions_ = std::move(questions);
    emit changed();
}

} // namespace chunkscope::ui
