#pragma once

#include "core/retrieval/tuning/recommendation.h"

#include <QTableWidget>

namespace chunkscope::ui {

/// Every recipe of a sweep: a row for each strategy and overlap, and a column for each size. A cell shows recall, or
/// without questions the count of findings, and a stronger colour is better. A click or Enter picks its recipe.
class SweepGrid : public QTableWidget {
public:
    SweepGrid();

    /// `price` is per million tokens, or 0.
    void present(const Sweep& sweep, const std::optional<Recommendation>& recommendation, const ChunkOptions& current,
                 double price);

    std::function<void(const ChunkOptions&)> picked;

private:
    std::vector<ChunkOptions> recipes_;
};

} // namespace chunkscope::ui
