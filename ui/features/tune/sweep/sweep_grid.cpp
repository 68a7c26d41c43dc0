#include "ui/features/tune/sweep/sweep_grid.h"

#include "core/retrieval/tuning/charts.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>

namespace chunkscope::ui {

namespace {

/// Higher is better.
double meritOf(const Trial& trial) {
    const Scores& scores = trial.evaluation.scores;
    return scores.asked > 0      ? scores.recall
           : scores.passages > 0 ? scores.intact
                                 : -static_cast<double>(trial.statistics.findingCount());
}

QString figureOf(const Trial& trial) {
    const Scores& scores = trial.evaluation.scores;
    const QString figure = scores.asked > 0 ? QString("%1%").arg(qRound(100 * scores.recall))
                           : scores.passages > 0
                               ? Tr::tr("%1% whole").arg(qRound(100 * scores.intact))
                               : Tr::tr("%Ln finding(s)", nullptr, static_cast<int>(trial.statistics.findingCount()));
    return trial.evaluation.isEstimate() ? "≈ " + figure : figure;
}

} // namespace

SweepGrid::SweepGrid() {
    setObjectName("sweep-grid");
    setFont(scaled(font(), 0.88));
    setFrameShape(QFrame::NoFrame);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(dp(18));
    verticalHeader()->setDefaultSectionSize(dp(20));
    describeControl(*this, Tr::tr("Grid of recipes"),
                    Tr::tr("Click a cell to apply its recipe. A stronger colour is better."));
    const auto pick = [this](const QTableWidgetItem* cell) {
        picked(ChunkOptions(recipes_.at(cell->data(Qt::UserRole).toULongLong())));
    };
    connect(this, &QTableWidget::itemClicked, this, pick);
    connect(this, &QTableWidget::itemActivated, this, pick);
}

void SweepGrid::present(const Sweep& sweep, const std::optional<Recommendation>& recommendation,
                        const ChunkOptions& current, double price) {
    const std::vector<GridRow> rows = gridRows(sweep);
    const QPoint focus(currentColumn(), currentRow());
    clearContents();
    setRowCount(static_cast<int>(rows.size()));
    setColumnCount(static_cast<int>(sweep.grid.sizes.size()));
    QStringList titles;
    for (const std::size_t size : sweep.grid.sizes)
        titles << Tr::tr("Size %1").arg(number(size));
    setHorizontalHeaderLabels(titles);
    titles.clear();
    for (const GridRow& row : rows)
        titles << Tr::tr("%1, overlap %2").arg(qs(row.name), qs(row.overlap));
    setVerticalHeaderLabels(titles);

    recipes_.clear();
    std::vector<double> merits;
    for (const Trial& trial : sweep.trials) {
        recipes_.push_back(trial.options);
        merits.push_back(meritOf(trial));
    }
    std::ranges::sort(merits);
    for (int row = 0; row < rowCount(); ++row)
        for (int column = 0; column < columnCount(); ++column) {
            const std::optional<std::size_t> index = rows[row].trials[column];
            if (!index)
                continue;
            const Trial& trial = sweep.trials[*index];
            const bool recommended = recommendation && recommendation->verdict != Recommendation::Verdict::Keep &&
                                     recommendation->chosen == *index;
            const bool yours = cutsAlike(trial.options, current);
            const QString figure = (recommended ? "★ " : "") + figureOf(trial);
            auto* cell = new QTableWidgetItem(yours ? Tr::tr("%1 (yours)").arg(figure) : figure);
            const double rank = static_cast<double>(std::ranges::lower_bound(merits, meritOf(trial)) - merits.begin()) /
                                static_cast<double>(merits.size());
            cell->setBackground(withAlpha(theme().accent, trial.isTruncated() ? 0 : qRound(8 + 110 * rank * rank)));
            cell->setForeground(trial.isTruncated() ? theme().muted : theme().text);
            cell->setFont(scaled(font(), 1, recommended || yours));
            cell->setTextAlignment(Qt::AlignCenter);
            cell->setToolTip(plainTip(qs(describe(trial, price)) + (recommended ? '\n' + Tr::tr("Recommended.") : "")));
            cell->setData(Qt::UserRole, static_cast<qulonglong>(*index));
            setItem(row, column, cell);
        }
    setCurrentCell(focus.y(), focus.x());
}

} // namespace chunkscope::ui
