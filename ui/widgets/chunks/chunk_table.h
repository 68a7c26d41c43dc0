#pragma once

#include "core/pipeline/result.h"
#include "ui/session/base/job.h"
#include "ui/widgets/row_table.h"

namespace chunkscope::ui {

class Session;

struct ChunkColumn {
    /// What a chunk is sorted by. It is called off the GUI thread, so it must hold copies of what it needs.
    using SortKey = std::function<double(const Result&, std::size_t chunk)>;

    QString title;
    QString tip;
    /// As for `dp`. 0: a share of what the others leave.
    int width = 0;
    std::function<Cell(const Result&, std::size_t chunk)> cell;
    /// Gives the key, on the GUI thread, before each sorting. Without it the column cannot be sorted.
    std::function<SortKey()> sortKey;
    /// Whether the column applies to a result. Without it, it always does.
    std::function<bool(const Result&)> shown;
    /// It is left out where the text would get too little of the table.
    bool givesWay = false;
};

/// Every chunk as a row. Sorting happens off the GUI thread. After a change that only an added column knows of, call
/// `update()`.
class ChunkTable : public RowTable {
public:
    explicit ChunkTable(Session& session);

    void addColumn(ChunkColumn column);

private:
    /// The chunk of each row and the row of each chunk. Empty for the order of the text.
    struct Order {
        std::vector<std::uint32_t> chunks;
        std::vector<std::uint32_t> rows;
    };

    void arrange();
    void present(Result result, std::shared_ptr<const Order> order);
    void markSelected();
    std::size_t chunkOf(std::size_t row) const { return order_ ? order_->chunks[row] : row; }

    Session& session_;
    std::vector<ChunkColumn> columns_;
    /// What `order_` was made for, which is a step behind the session's while sorting is under way.
    Result result_;
    std::shared_ptr<const Order> order_;
    int sortColumn_ = 0;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
    bool sortChanged_ = false;
    Job sorting_;
};

} // namespace chunkscope::ui
