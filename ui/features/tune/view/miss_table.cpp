#include "ui/features/tune/view/miss_table.h"

#include "core/base/wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>
#include <QTableView>

namespace chunkscope::ui {

namespace {

constexpr std::size_t charactersInCell = 300;

} // namespace

MissTable::MissTable(Tuning& tuning) : RowTable(Tr::tr("Questions and misses")), tuning_(tuning) {
    addColumn({Tr::tr("Question"), Tr::tr("Evidence without a question is a fact that should stay whole."), 0,
               [this](std::size_t row) {
                   const Question& question = questions()[order_[row]];
                   const QString text =
                       qs(excerpt(question.question.empty() ? joined(question.evidence, " | ") : question.question,
                                  charactersInCell));
                   return Cell{text, text, question.question.empty() ? theme().muted : QColor()};
               }});
    addColumn({Tr::tr("Document"), Tr::tr("The document that holds the evidence."), 120,
               [this](std::size_t row) { return documentCell(order_[row]); }, false, true});
    addColumn({Tr::tr("Rank"), Tr::tr("The place of the best hit that returns any of the evidence. 1 is the best."), 48,
               [this](std::size_t row) {
                   const std::size_t question = order_[row];
                   const auto rank =
                       isScored(question) ? tuning_.scored().evaluation.questions[question].rank : std::nullopt;
                   return Cell{rank ? number(*rank) : "–"};
               },
               false, true});
    addColumn({Tr::tr("Found, or why not"),
               Tr::tr("Select a question to see what was retrieved instead, and what would find it."), 204,
               [this](std::size_t row) { return outcomeCell(order_[row]); }});
    picked = [this](std::size_t row) {
        question_ = order_[row];
        changed();
    };
    // Letters confirm and reject passages here, and must never reach the review's shortcuts.
    keepLetters(*findChild<QTableView*>());
    connect(&tuning, &Tuning::scoresChanged, this, &MissTable::arrange);
    connect(&tuning.session().questions(), &QuestionList::changed, this, &MissTable::arrange);
}

const std::vector<Question>& MissTable::questions() const {
    return tuning_.session().questions().all();
}

bool MissTable::isScored(std::size_t question) const {
    const Tuning::Scored& scored = tuning_.scored();
    return question < scored.questions.size() && scored.questions[question] == questions()[question];
}

bool MissTable::passes(std::size_t question, Filter filter) const {
    if (filter == Filter::ToConfirm)
        return !questions()[question].confirmed && !questions()[question].unanswerable;
    return filter == Filter::All || (isScored(question) && tuning_.scored().evaluation.questions[question].isMissed());
}

std::size_t MissTable::count(Filter filter) const {
    std::size_t passing = 0;
    for (std::size_t question = 0; question < questions().size(); ++question)
        passing += passes(question, filter) ? 1 : 0;
    return passing;
}

Cell MissTable::documentCell(std::size_t question) const {
    QString name = qs(questions()[question].docId);
    if (const Tuning::Scored& scored = tuning_.scored(); isScored(question))
        if (const auto& places = (*scored.evaluation.evidence)[question]; !places.empty() && places.front().counts())
            name = qs(scored.collection[places.front().document].docId);
    return {name.section('/', -1), name};
}

Cell MissTable::outcomeCell(std::size_t question) const {
    const Tuning::Scored& scored = tuning_.scored();
    const Question& asked = questions()[question];
    if (!isScored(question) || (!scored.missing.isEmpty() && !asked.evidence.empty()))
        return {"–", scored.missing, theme().muted};
    const QuestionScore& score = scored.evaluation.questions[question];
    const QString reason = question < scored.diagnoses.size() ? qs(scored.diagnoses[question].summary) : QString();
    if (score.isFound())
        return {asked.confirmed ? Tr::tr("Found") : Tr::tr("Found, not yet confirmed"), {}, theme().muted};
    if (score.isMissed())
        return {reason.isEmpty() ? Tr::tr("Missed") : reason, reason, theme().warning};
    if (score.passages > 0)
        return {score.whole == score.passages ? Tr::tr("Whole in one chunk") : Tr::tr("Cut in two"), {}, theme().muted};
    return {reason, reason, theme().muted};
}

void MissTable::setFilter(Filter filter) {
    filter_ = filter;
    question_.reset();
    arrange();
    scrollToTop();
}

void MissTable::arrange() {
    if (question_ >= questions().size())
        question_.reset();
    order_.clear();
    // The question that is being looked at stays, also when a change has just made it leave the filter.
    for (std::size_t question = 0; question < questions().size(); ++question)
        if (passes(question, filter_) || question == question_)
            order_.push_back(question);
    if (!question_ && filter_ != Filter::All && !order_.empty())
        question_ = order_.front();
    setRowCount(order_.size());
    const auto place = std::find(order_.begin(), order_.end(), question_);
    if (const auto row = place == order_.end() ? std::nullopt : std::optional<std::size_t>(place - order_.begin());
        row != currentRow())
        setCurrentRow(row);
    changed();
}

void MissTable::goToNextUnconfirmed() {
    const std::size_t all = questions().size();
    for (std::size_t step = 1; step <= all; ++step)
        if (const std::size_t next = (question_.value_or(all - 1) + step) % all; passes(next, Filter::ToConfirm)) {
            question_ = next;
            return arrange();
        }
    setFilter(Filter::All);
}

void MissTable::takeFocus() {
    findChild<QTableView*>()->setFocus();
}

bool MissTable::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const auto& press = static_cast<const QKeyEvent&>(*event);
        // A key that is held down must not confirm one question after another.
        if (!press.isAutoRepeat() && !press.modifiers().testFlag(Qt::ControlModifier) && keyPressed(press.key()))
            return true;
    }
    return RowTable::eventFilter(watched, event);
}

} // namespace chunkscope::ui
