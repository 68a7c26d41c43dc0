#pragma once

#include <QColor>
#include <QWidget>

#include <functional>
#include <optional>
#include <vector>

class QScrollBar;
class QTableView;

namespace chunkscope::ui {

/// What one cell shows. Its texts are plain.
struct Cell {
    QString text;
    QString tip;
    /// The text's colour, and that of a square before it, if they are valid.
    QColor color;
    QColor swatch;
};

/// A read-only table that asks only for the rows in sight. QTableView alone keeps something for every row, so here it
/// is given just one screenful, and a million rows cost what ten do.
class RowTable : public QWidget {
public:
    struct Column {
        QString title;
        QString tip;
        /// As for `dp`. 0: a share of what the others leave.
        int width = 0;
        std::function<Cell(std::size_t row)> cell;
        bool sortable = false;
        /// It is left out where the columns of width 0, which hold the text, would get too little of the table.
        bool givesWay = false;
    };

    /// `name` is its object name, accessible name and first window title.
    explicit RowTable(const QString& name, QWidget* parent = nullptr);

    void addColumn(Column column);
    void setColumnTitle(int column, const QString& title);
    void setColumnVisible(int column, bool visible);

    /// Also shows the cells anew: call it whenever they have changed.
    void setRowCount(std::size_t rows);
    std::size_t rowCount() const { return rows_; }
    Cell cell(std::size_t row, int column) const { return columns_[static_cast<std::size_t>(column)].cell(row); }

    enum class Scroll { No, Yes };
    /// Marks a row and scrolls to it, without calling `picked`.
    void setCurrentRow(std::optional<std::size_t> row, Scroll scroll = Scroll::Yes);
    std::optional<std::size_t> currentRow() const { return current_; }
    void scrollToTop();

    /// Called when the user goes to a row, by mouse or keys.
    std::function<void(std::size_t row)> picked;
    /// Set these two to let the user pick several rows, with Shift, Ctrl and Ctrl+A. The owner keeps the selection.
    std::function<void(const std::vector<std::size_t>& rows, std::size_t current)> pickedMany;
    std::function<bool(std::size_t row)> isPicked;
    /// Called on a double click or Enter.
    std::function<void(std::size_t row)> activated;
    /// Called when the user clicks a sortable column's title. The owner puts its rows in that order.
    std::function<void(int column, Qt::SortOrder order)> sorted;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Page;

    void fitColumns();
    void showPage();
    void pick(std::size_t row, Qt::KeyboardModifiers modifiers);
    void pickRange(std::size_t from, std::size_t to, std::size_t current);
    bool handleKey(int key, Qt::KeyboardModifiers modifiers = {});
    void sortBy(int column);
    int rowsInSight() const;

    std::vector<Column> columns_;
    std::vector<bool> wanted_;
    std::size_t rows_ = 0;
    std::optional<std::size_t> current_;
    /// Where a range that Shift extends begins. None: at the current row.
    std::optional<std::size_t> anchor_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
    QTableView* view_;
    QScrollBar* bar_;
    Page* page_;
};

} // namespace chunkscope::ui
