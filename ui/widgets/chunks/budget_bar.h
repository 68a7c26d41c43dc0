#pragma once

#include "core/measure/budget.h"

#include <QWidget>

namespace chunkscope::ui {

/// The chat model's window as a bar: system prompt, retrieved chunks, what is free, and the output reserve.
class BudgetBar : public QWidget {
public:
    explicit BudgetBar(QWidget* parent = nullptr);

    void setBudget(const Budget& budget);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Budget budget_;
};

} // namespace chunkscope::ui
