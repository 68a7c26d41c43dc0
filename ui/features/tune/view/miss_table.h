#pragma once

// The Tune view. tune_view.cpp puts the advice and the charts above the MissTable of this file, and question_panel.h is
// the side panel for the question that is selected there.

#include "ui/session/tuning.h"
#include "ui/widgets/row_table.h"

namespace chunkscope::ui {

/// The questions of the project, each with its document, its rank, and why it was missed.
class MissTable : public RowTable {
public:
    enum class Filter { All, Missed, ToConfirm };

    explicit MissTable(Tuning& tuning);

    void setFilter(Filter filter);
    Filter filter() const { return filter_; }
    /// How many questions pass a filter.
    std::size_t count(Filter filter) const;

    /// Indexes the session's questions.
    std::optional<std::size_t> currentQuestion() const { return question_; }
    /// Goes to the next question that waits for a person, if there is one.
    void goToNextUnconfirmed();
    void takeFocus();

    /// Called when the rows or the current question may have changed.
    std::function<void()> changed;
    /// Gets each key that is pressed in the table, and says whether it was one of its own.
    std::function<bool(int key)> keyPressed;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const std::vector<Question>& questions() const;
    /// Whether the scores are those of the question as it now is.
    bool isScored(std::size_t question) const;
    bool passes(std::size_t question, Filter filter) const;
    Cell documentCell(std::size_t question) const;
    Cell outcomeCell(std::size_t question) const;
    void arrange();

    Tuning& tuning_;
    Filter filter_ = Filter::All;
    /// The question of each row.
    std::vector<std::size_t> order_;
    std::optional<std::size_t> question_;
};

} // namespace chunkscope::ui
