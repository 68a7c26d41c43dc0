#include "ui/widgets/row_table.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTableView>

#include <numeric>

namespace chunkscope::ui {

namespace {

constexpr int padding = 8;
/// Of the table's width, for the columns that hold text.
constexpr double leastTextShare = 0.45;

} // namespace

/// The rows in sight, as a model for the view and for screen readers, and their painter.
class RowTable::Page : public QAbstractTableModel {
public:
    class Painter : public QStyledItemDelegate {
    public:
        explicit Painter(RowTable& table) : QStyledItemDelegate(&table), table_(table) {}

        void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
            const std::size_t row = table_.page_->rowOf(index);
            if (row >= table_.rows_)
                return;
            const Cell cell = table_.cell(row, index.column());
            if (row == table_.current_ || (table_.isPicked && table_.isPicked(row))) {
                painter->fillRect(option.rect, theme().highlight);
                if (index.column() == 0 && row == table_.current_ && table_.view_->hasFocus())
                    painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), theme().accent);
            }
            QRect box = option.rect.adjusted(padding, 0, -2, 0);
            if (cell.swatch.isValid()) {
                painter->fillRect(box.left(), box.center().y() - 4, 10, 10, cell.swatch);
                box.adjust(15, 0, 0, 0);
            }
            painter->setPen(cell.color.isValid() ? cell.color : theme().text);
            painter->drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                              option.fontMetrics.elidedText(cell.text, Qt::ElideRight, box.width()));
        }

    private:
        RowTable& table_;
    };

    explicit Page(RowTable& table) : QAbstractTableModel(&table), table_(table) {}

    std::size_t rowOf(const QModelIndex& index) const {
        return static_cast<std::size_t>(table_.bar_->value()) + index.row();
    }
    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : columns_; }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid() || rowOf(index) >= table_.rows_ || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
            return {};
        const Cell cell = table_.cell(rowOf(index), index.column());
        return role == Qt::DisplayRole ? cell.text : plainTip(cell.tip.isEmpty() ? cell.text : cell.tip);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= columns_)
            return {};
        const Column& column = table_.columns_[static_cast<std::size_t>(section)];
        const char* arrow = section != table_.sortColumn_ ? "" : table_.sortOrder_ == Qt::AscendingOrder ? " ↑" : " ↓";
        if (role == Qt::DisplayRole)
            return QString(' ' + column.title + arrow);
        if (role == Qt::ForegroundRole)
            return QBrush(theme().muted);
        return role == Qt::ToolTipRole ? plainTip(column.tip) : QVariant();
    }

    void addColumn() {
        beginInsertColumns({}, columns_, columns_);
        ++columns_;
        endInsertColumns();
    }

    void show(int rows) {
        if (rows > rows_) {
            beginInsertRows({}, rows_, rows - 1);
            rows_ = rows;
            endInsertRows();
        } else if (rows < rows_) {
            beginRemoveRows({}, rows, rows_ - 1);
            rows_ = rows;
            endRemoveRows();
        }
        if (rows_ > 0 && columns_ > 0)
            emit dataChanged(index(0, 0), index(rows_ - 1, columns_ - 1));
    }

private:
    RowTable& table_;
    int rows_ = 0;
    int columns_ = 0;
};

RowTable::RowTable(const QString& name, QWidget* parent)
    : QWidget(parent), view_(new QTableView), bar_(new QScrollBar), page_(new Page(*this)) {
    setObjectName(name);
    setWindowTitle(name);
    setFocusProxy(view_);
    view_->setAccessibleName(name);
    view_->setModel(page_);
    view_->setItemDelegate(new Page::Painter(*this));
    view_->setFrameShape(QFrame::NoFrame);
    view_->setShowGrid(false);
    view_->setAutoScroll(false);
    view_->setTabKeyNavigation(false);
    view_->setSelectionBehavior(QAbstractItemView::SelectRows);
    view_->setSelectionMode(QAbstractItemView::NoSelection);
    view_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view_->verticalHeader()->hide();
    // Qt's own least height follows the font, and would keep the rows tall after a presentation.
    view_->verticalHeader()->setMinimumSectionSize(1);
    view_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    QHeaderView* header = view_->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setHighlightSections(false);
    header->setMinimumSectionSize(dp(44));
    view_->installEventFilter(this);
    view_->viewport()->installEventFilter(this);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(view_);
    row->addWidget(bar_);

    connect(bar_, &QScrollBar::valueChanged, this, &RowTable::showPage);
    connect(header, &QHeaderView::sectionClicked, this, &RowTable::sortBy);
    connect(view_, &QTableView::pressed, this,
            [this](const QModelIndex& index) { pick(page_->rowOf(index), QGuiApplication::keyboardModifiers()); });
    connect(view_, &QTableView::doubleClicked, this, [this] { handleKey(Qt::Key_Return); });
}

void RowTable::addColumn(Column column) {
    const int index = static_cast<int>(columns_.size());
    columns_.push_back(std::move(column));
    wanted_.push_back(true);
    page_->addColumn();
    if (columns_.back().width == 0)
        view_->horizontalHeader()->setSectionResizeMode(index, QHeaderView::Stretch);
    else
        view_->setColumnWidth(index, dp(columns_.back().width));
}

void RowTable::setColumnTitle(int column, const QString& title) {
    if (std::exchange(columns_[static_cast<std::size_t>(column)].title, title) != title)
        emit page_->headerDataChanged(Qt::Horizontal, column, column);
}

void RowTable::setColumnVisible(int column, bool visible) {
    wanted_[static_cast<std::size_t>(column)] = visible;
    fitColumns();
}

void RowTable::fitColumns() {
    int room = qRound(width() * (1 - leastTextShare));
    for (std::size_t i = 0; i < columns_.size(); ++i)
        room -= wanted_[i] && !columns_[i].givesWay ? dp(columns_[i].width) : 0;
    // The last columns are the last to give way.
    for (std::size_t i = columns_.size(); i-- > 0;) {
        const int needed = columns_[i].givesWay ? dp(columns_[i].width) : 0;
        const bool shown = wanted_[i] && (!columns_[i].givesWay || needed <= room);
        room -= shown ? needed : 0;
        view_->setColumnHidden(static_cast<int>(i), !shown);
    }
}

void RowTable::setRowCount(std::size_t rows) {
    rows_ = rows;
    if (current_ >= rows)
        current_.reset();
    bar_->setPageStep(rowsInSight());
    bar_->setRange(0, std::max(0, static_cast<int>(rows) - rowsInSight()));
    showPage();
}

int RowTable::rowsInSight() const {
    return std::max(1, view_->viewport()->height() / view_->verticalHeader()->defaultSectionSize());
}

void RowTable::setCurrentRow(std::optional<std::size_t> row, Scroll scroll) {
    current_ = row;
    if (row && scroll == Scroll::Yes)
        bar_->setValue(std::clamp(bar_->value(), static_cast<int>(*row) - rowsInSight() + 1, static_cast<int>(*row)));
    showPage();
}

void RowTable::scrollToTop() {
    bar_->setValue(0);
}

void RowTable::showPage() {
    page_->show(std::clamp(static_cast<int>(rows_) - bar_->value(), 0, rowsInSight() + 1));
    view_->setCurrentIndex(current_ ? page_->index(static_cast<int>(*current_) - bar_->value(), 0) : QModelIndex());
}

void RowTable::pick(std::size_t row, Qt::KeyboardModifiers modifiers) {
    if (pickedMany && modifiers.testFlag(Qt::ShiftModifier)) {
        // The selection may have been made elsewhere since the anchor was set.
        if (!anchor_ || *anchor_ >= rows_ || !isPicked(*anchor_))
            anchor_ = current_.value_or(row);
        return pickRange(std::min(*anchor_, row), std::max(*anchor_, row) + 1, row);
    }
    anchor_ = row;
    if (pickedMany && modifiers.testFlag(Qt::ControlModifier)) {
        std::vector<std::size_t> rows;
        for (std::size_t each = 0; each < rows_; ++each)
            if (isPicked(each) != (each == row))
                rows.push_back(each);
        // A row that is taken out hands over to its neighbour, so that the table stays where it is.
        if (!rows.empty())
            pickedMany(rows, *std::lower_bound(rows.begin(), rows.end() - 1, row));
        return;
    }
    setCurrentRow(row);
    if (picked)
        picked(row);
}

void RowTable::pickRange(std::size_t from, std::size_t to, std::size_t current) {
    std::vector<std::size_t> rows(to - from);
    std::iota(rows.begin(), rows.end(), from);
    pickedMany(rows, current);
}

void RowTable::sortBy(int column) {
    if (!columns_[static_cast<std::size_t>(column)].sortable || !sorted)
        return;
    const bool again = std::exchange(sortColumn_, column) == column;
    sortOrder_ = again && sortOrder_ == Qt::AscendingOrder ? Qt::DescendingOrder : Qt::AscendingOrder;
    emit page_->headerDataChanged(Qt::Horizontal, 0, static_cast<int>(columns_.size()) - 1);
    sorted(column, sortOrder_);
}

bool RowTable::handleKey(int key, Qt::KeyboardModifiers modifiers) {
    const int last = static_cast<int>(rows_) - 1;
    const int here = current_ ? static_cast<int>(*current_) : -1;
    const std::map<int, int> targets{{Qt::Key_Up, here - 1},
                                     {Qt::Key_Down, here + 1},
                                     {Qt::Key_PageUp, here - rowsInSight()},
                                     {Qt::Key_PageDown, here + rowsInSight()},
                                     {Qt::Key_Home, 0},
                                     {Qt::Key_End, last}};
    const auto nextSortable = [this] {
        const int count = static_cast<int>(columns_.size());
        for (int step = 1; step < count; ++step)
            if (const int column = (std::max(0, sortColumn_) + step) % count;
                columns_[static_cast<std::size_t>(column)].sortable && !view_->isColumnHidden(column))
                return column;
        return 0;
    };
    if (const auto target = targets.find(key); target != targets.end() && last >= 0)
        pick(static_cast<std::size_t>(std::clamp(target->second, 0, last)), modifiers & Qt::ShiftModifier);
    else if (key == Qt::Key_A && modifiers == Qt::ControlModifier && pickedMany && rows_ > 0)
        pickRange(0, rows_, current_.value_or(0));
    else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && current_ && activated)
        activated(*current_);
    else if (key == Qt::Key_S && sorted)
        sortBy(nextSortable());
    else if (key == Qt::Key_R && sorted)
        sortBy(std::max(0, sortColumn_));
    else
        return false;
    return true;
}

bool RowTable::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress)
        return handleKey(static_cast<QKeyEvent*>(event)->key(), static_cast<QKeyEvent*>(event)->modifiers());
    if (event->type() == QEvent::ShortcutOverride && pickedMany &&
        static_cast<QKeyEvent*>(event)->matches(QKeySequence::SelectAll)) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::Wheel && static_cast<QWheelEvent*>(event)->angleDelta().y() != 0) {
        QCoreApplication::sendEvent(bar_, event);
        return true;
    }
    if (event->type() == QEvent::Resize && watched != view_)
        setRowCount(rows_);
    if (event->type() == QEvent::Resize && watched == view_)
        fitColumns();
    return false;
}

} // namespace chunkscope::ui
