#include "ui/features/lessons/lesson_player.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"

#include <QTimer>

namespace chunkscope::ui {

namespace {

PinnedRecipes pinnedOf(const LessonStep& step) {
    PinnedRecipes pinned;
    if (!step.compare.empty())
        pinned.a = step.compare.front();
    if (step.compare.size() > 1)
        pinned.c = step.compare.back();
    return pinned;
}

Project projectOf(const LessonStep& step) {
    const auto& [path, source] = step.document;
    return {.folder = path.parent_path(),
            .recipe = step.recipe,
            .documents = {{source ? source->name : pathText(path.filename()).toStdString(), path}},
            .questions = step.questions,
            .pinned = pinnedOf(step)};
}

} // namespace

LessonPlayer::LessonPlayer(Shell& shell) : QObject(&shell), shell_(shell), arrivalTimer_(new QTimer(this)) {
    // A moment later, the job that made the result is no longer busy, and the views have taken the result.
    arrivalTimer_->setSingleShot(true);
    connect(&shell.session(), &Session::resultChanged, this, [this] { arrivalTimer_->start(0); });
    connect(arrivalTimer_, &QTimer::timeout, this, &LessonPlayer::checkArrival);
    shell.addBusyCheck([this] { return arrivalTimer_->isActive(); });
    // Whoever is asked next then sees the user's own work, and can offer to save it.
    connect(&shell, &Shell::aboutToAskVetoes, this, &LessonPlayer::end);
}

void LessonPlayer::play(Course course, std::size_t lesson) {
    if (!isPlaying()) {
        usersView_ = shell_.views().current().id;
        usersWork_.emplace(shell_.session());
    }
    course_ = std::move(course);
    arrived_ = false;
    goTo(lesson, 0);
}

void LessonPlayer::end() {
    if (!isPlaying())
        return;
    shell_.session().setLesson(nullptr);
    std::exchange(usersWork_, std::nullopt)->putBack();
    shell_.views().showView(usersView_);
    emit changed();
}

void LessonPlayer::next() {
    if (isPlaying() && !isAtLastStep())
        goTo(lesson_, index_ + 1);
    else if (presenting_)
        nextLesson();
    else
        end();
}

bool LessonPlayer::hasPrevious() const {
    return isPlaying() && (index_ > 0 || (presenting_ && lesson_ > 0));
}

void LessonPlayer::previous() {
    if (hasPrevious() && index_ > 0)
        goTo(lesson_, index_ - 1);
    else if (hasPrevious())
        goTo(lesson_ - 1, course_[lesson_ - 1].steps.size() - 1);
}

void LessonPlayer::nextLesson() {
    if (isPlaying() && followingLesson() != nullptr)
        goTo(lesson_ + 1, 0);
}

void LessonPlayer::repeat() {
    if (isPlaying())
        goTo(lesson_, index_);
}

void LessonPlayer::setPresenting(bool presenting) {
    presenting_ = presenting;
    emit changed();
}

bool LessonPlayer::showsStepsDocument() const {
    const auto& source = shell_.session().source();
    return source && step_.document == (source->path.empty() ? LessonDocument{.source = source}
                                                             : LessonDocument{.path = source->path});
}

void LessonPlayer::goTo(std::size_t lesson, std::size_t index) {
    Session& session = shell_.session();
    const bool sameLesson = std::exchange(arrived_, false) && lesson == lesson_;
    lesson_ = lesson;
    index_ = index;
    step_ = playable(course_.at(lesson).steps.at(index));
    step_.recipe.read.cache = session.recipe().read.cache;

    if (!sameLesson)
        session.setLesson(std::make_shared<const Lesson>(course_[lesson]));

    if (sameLesson && showsStepsDocument()) {
        session.change(Tr::tr("the lesson's step"), [this](Recipe& recipe) { recipe = step_.recipe; });
        session.questions().reset(step_.questions);
        session.project().setPinned(pinnedOf(step_));
        session.run();
    } else {
        session.project().replace(projectOf(step_), {}, false, step_.document.source);
        // The document before stays until this one is read. The step's recipe might show what was masked in it.
        session.chunkingJob().cancel();
    }
    session.tuning().setBudget(step_.budget > 0 ? step_.budget : defaultTokenBudget);
    session.tuning().setAtTopK(step_.budget == 0);
    emit changed();
}

void LessonPlayer::checkArrival() {
    Session& session = shell_.session();
    if (!isPlaying() || arrived_ || session.openingJob().busy() || session.chunkingJob().busy() ||
        session.project().current() == nullptr || !session.hasChunks())
        return;
    arrived_ = true;
    emit arrived();
}

} // namespace chunkscope::ui
