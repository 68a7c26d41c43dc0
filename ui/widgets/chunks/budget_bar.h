#pragma once

#include "core/measure/budget.h"

#include <QWidget>

namespace chunkscope::ui {

/// The chat model's window as a bar: system prompt, retrieved chunks, what is free, and the output reserve. Each part
/// has its name and its tokens written on it where they fit.
class BudgetBar : public QWidget {
public:
    /// From left to right. `Over` is what the retrieved chunks take beyond the room that there is.
    enum class Part { System, Retrieved, Over, Free, Output };

    explicit BudgetBar(QWidget* parent = nullptr);

    void setBudget(const Budget& budget);

    static QColor colorOf(Part part);
    static std::size_t tokensOf(Part part, const Budget& budget);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Budget budget_;
};

} // namespace chunkscope::ui
