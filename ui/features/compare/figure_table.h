#pragma once

#include "core/retrieval/scores/comparison.h"

#include <QWidget>

#include <array>

class QGridLayout;
class QLabel;

namespace chunkscope::ui {

/// A column for each figure, and under its name a row for each side and for its difference from A.
class FigureTable : public QWidget {
public:
    FigureTable();

    /// `ofB` and `ofC` are against A. `ofC` is empty where there are two sides.
    void present(const std::vector<Difference>& ofB, const std::vector<Difference>& ofC);

private:
    enum Row { Name, OfA, OfB, ChangeOfB, OfC, ChangeOfC, RowCount };
    using Column = std::array<QLabel*, RowCount>;

    void addColumn();

    QGridLayout* grid_;
    /// The first names the rows.
    std::vector<Column> columns_;
};

} // namespace chunkscope::ui
