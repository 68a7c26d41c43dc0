#include "ui/features/tune/questions/questions_table.h"

#include "core/base/wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/theme.h"

#include <numeric>

namespace chunkscope::ui {

namespace {

enum ColumnNumber { Number, Asked, Quoted, Whole, Rank, Recall };

constexpr std::size_t charactersOfQuestion = 300;

} // namespace

QuestionsTable::QuestionsTable(Tuning& tuning) : RowTable(Tr::tr("Questions")), tuning_(tuning) {
    addColumn(
        {"#", Tr::tr("The question's place in the list."), 44,
         [this](std::size_t row) { return Cell{.text = QString::number(order_[row] + 1), .color = theme().muted}; },
         true});
    addColumn({Tr::tr("Question"), Tr::tr("Evidence without a question is a fact that should stay whole."), 0,
               [this](std::size_t row) {
                   const std::string& question = questionIn(row).question;
                   return question.empty() ? Cell{.text = Tr::tr("No question: keep it whole"), .color = theme().muted}
                                           : Cell{qs(excerpt(question, charactersOfQuestion))};
               }});
    addColumn({Tr::tr("Evidence"), Tr::tr("The passages that answer it. Click a row again for its next passage."), 0,
               [this](std::size_t row) {
                   return Cell{qs(excerpt(joined(questionIn(row).evidence, " | "), charactersOfQuestion))};
               }});
    addColumn({Tr::tr("Whole"), Tr::tr("Whether each passage lies whole in one chunk."), 96,
               [this](std::size_t row) { return wholeCell(row); }, true});
    addColumn({Tr::tr("Rank"), Tr::tr("The place of the best chunk that holds any of the evidence."), 60,
               [this](std::size_t row) {
                   const QuestionScore& score = scoreIn(row);
                   if (score.asked && !score.rank)
                       return Cell{Tr::tr("none"), Tr::tr("No chunk with evidence has a word of the question."),
                                   theme().warning};
                   return Cell{score.rank ? number(*score.rank) : "–"};
               },
               true, true});
    addColumn({Tr::tr("Recall"), Tr::tr("The share of the evidence that is retrieved."), 66,
               [this](std::size_t row) {
                   const QuestionScore& score = scoreIn(row);
                   return Cell{score.asked ? QString("%1%").arg(static_cast<int>(100 * score.recall)) : "–"};
               },
               true, true});
    picked = [this](std::size_t row) { showEvidence(row); };
    sorted = [this](int column, Qt::SortOrder order) {
        sortedBy_ = column;
        descending_ = order == Qt::DescendingOrder;
        question_.reset();
        arrange();
        scrollToTop();
    };
    connect(&tuning, &Tuning::scoresChanged, this, &QuestionsTable::arrange);
}

const std::vector<EvidencePlace>& QuestionsTable::passagesIn(std::size_t row) const {
    return (*tuning_.scored().evaluation.evidence)[order_[row]];
}

Cell QuestionsTable::wholeCell(std::size_t row) const {
    const std::vector<EvidencePlace>& passages = passagesIn(row);
    if (passages.empty())
        return {questionIn(row).unanswerable ? Tr::tr("no answer") : Tr::tr("no evidence"), {}, theme().muted};
    QStringList notes;
    EvidencePlace::State worst = EvidencePlace::State::Found;
    for (std::size_t i = 0; i < passages.size(); ++i) {
        worst = std::max(worst, passages[i].state);
        if (passages[i].state != EvidencePlace::State::Found)
            notes << qs(explain(passages[i], questionIn(row), i));
    }
    const QString tip = notes.join('\n');
    if (worst == EvidencePlace::State::Elsewhere)
        return {Tr::tr("other document"), tip, theme().muted};
    if (worst >= EvidencePlace::State::Removed)
        return {worst == EvidencePlace::State::Removed ? Tr::tr("▲ removed in cleaning") : Tr::tr("▲ not found"), tip,
                theme().danger};
    const QuestionScore& score = scoreIn(row);
    const QString doubt = notes.isEmpty() ? "" : " ?";
    if (score.whole == score.passages)
        return {Tr::tr("✓ whole%1").arg(doubt), tip};
    return {(score.whole == 0 ? Tr::tr("△ cut") : Tr::tr("△ %1 of %2").arg(score.whole).arg(score.passages)) + doubt,
            tip, theme().warning};
}

double QuestionsTable::sortKey(std::size_t question) const {
    const QuestionScore& score = tuning_.scored().evaluation.questions[question];
    switch (sortedBy_) {
    case Whole:
        return score.passages == 0 || score.passages < score.isWhole.size()
                   ? -1.0
                   : static_cast<double>(score.whole) / static_cast<double>(score.passages);
    case Rank:
        return static_cast<double>(score.rank.value_or(SIZE_MAX));
    case Recall:
        return score.asked ? score.recall : 2;
    default:
        return static_cast<double>(question);
    }
}

void QuestionsTable::arrange() {
    const auto before = currentRow();
    order_.resize(tuning_.scored().questions.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::stable_sort(order_.begin(), order_.end(), [this](std::size_t a, std::size_t b) {
        return descending_ ? sortKey(a) > sortKey(b) : sortKey(a) < sortKey(b);
    });
    setRowCount(order_.size());
    const auto place = std::find(order_.begin(), order_.end(), question_);
    const auto row = place == order_.end() ? std::nullopt : std::optional<std::size_t>(place - order_.begin());
    if (row != before)
        setCurrentRow(row);
    currentChanged();
}

std::optional<std::size_t> QuestionsTable::currentQuestion() const {
    return question_ < order_.size() ? question_ : std::nullopt;
}

void QuestionsTable::setCurrentQuestion(std::size_t question) {
    question_ = question;
    arrange();
}

void QuestionsTable::showEvidence(std::size_t row) {
    visits_ = std::exchange(question_, order_[row]) == order_[row] ? visits_ + 1 : 0;
    currentChanged();
    std::vector<EvidencePlace> placed = passagesIn(row);
    std::erase_if(placed, [](const EvidencePlace& passage) { return passage.span.empty(); });
    if (placed.empty())
        return;
    const EvidencePlace& passage = placed[visits_ % placed.size()];
    tuning_.visit(tuning_.scored().collection[passage.document], passage.span);
}

} // namespace chunkscope::ui
