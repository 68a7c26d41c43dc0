#pragma once

#include "ui/session/tuning.h"
#include "ui/widgets/row_table.h"

namespace chunkscope::ui {

/// For each question, whether its evidence is whole, its rank and its recall. Going to a row shows the evidence.
class QuestionsTable : public RowTable {
public:
    explicit QuestionsTable(Tuning& tuning);

    /// Indexes `Tuning::scored().questions`.
    std::optional<std::size_t> currentQuestion() const;
    /// The question need not have been scored yet.
    void setCurrentQuestion(std::size_t question);

    /// Called when the current question or its row has changed.
    std::function<void()> currentChanged;

private:
    const Question& questionIn(std::size_t row) const { return tuning_.scored().questions[order_[row]]; }
    const QuestionScore& scoreIn(std::size_t row) const { return tuning_.scored().evaluation.questions[order_[row]]; }
    const std::vector<EvidencePlace>& passagesIn(std::size_t row) const;
    Cell wholeCell(std::size_t row) const;
    double sortKey(std::size_t question) const;
    void arrange();
    void showEvidence(std::size_t row);

    Tuning& tuning_;
    /// The question of each row.
    std::vector<std::size_t> order_;
    std::optional<std::size_t> question_;
    /// Counts the visits to the current row, which go round its passages.
    std::size_t visits_ = 0;
    int sortedBy_ = 0;
    bool descending_ = false;
};

} // namespace chunkscope::ui
