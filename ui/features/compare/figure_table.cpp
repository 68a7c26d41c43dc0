#include "ui/features/compare/figure_table.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>
#include <QLabel>

namespace chunkscope::ui {

namespace {

/// The figures are spaced as if there were at least this many columns.
constexpr int evenColumns = 9;

const Difference* figureNamed(const std::vector<Difference>& figures, const std::string& label) {
    const auto found = std::ranges::find(figures, label, &Difference::label);
    return found == figures.end() ? nullptr : &*found;
}

QString valueOf(const Difference* figure) {
    return figure == nullptr ? "–" : qs(figure->b);
}

QString changeOf(const Difference* figure) {
    return figure == nullptr ? "–" : figure->change.empty() ? "=" : qs(figure->change).replace('-', u'−');
}

} // namespace

FigureTable::FigureTable() : grid_(new QGridLayout(this)) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    grid_->setContentsMargins(dp(10), dp(5), dp(10), 0);
    grid_->setVerticalSpacing(0);
    present({}, {});
}

void FigureTable::addColumn() {
    // The sides come first on screen, and then their differences.
    constexpr std::array<int, RowCount> lines{0, 1, 2, 4, 3, 5};
    const int place = static_cast<int>(columns_.size());
    Column& column = columns_.emplace_back();
    QFont bold;
    bold.setBold(true);
    for (std::size_t row = 0; row < column.size(); ++row) {
        grid_->addWidget(column[row] = makeLabel(), lines[row], place, place == 0 ? Qt::AlignLeft : Qt::AlignRight);
        if (row == ChangeOfB || row == ChangeOfC)
            column[row]->setFont(bold);
    }
    column[Name]->setForegroundRole(QPalette::PlaceholderText);
}

void FigureTable::present(const std::vector<Difference>& ofB, const std::vector<Difference>& ofC) {
    struct Texts {
        std::array<QString, RowCount> rows;
        QString tip;
    };
    std::vector<Texts> texts;
    if (!ofB.empty())
        texts.push_back({{"", "A", "B", "B − A", "C", "C − A"}});
    // Another tool's chunks have figures that the other side lacks.
    for (const std::vector<Difference>* figures : {&ofB, &ofC})
        for (const Difference& figure : *figures) {
            const Difference* b = figureNamed(ofB, figure.label);
            const Difference* c = figureNamed(ofC, figure.label);
            if (figures == &ofC && b != nullptr)
                continue;
            const bool twoTips = b != nullptr && c != nullptr && b->help != c->help;
            texts.push_back(
                {{qs(figure.label), qs(figure.a), valueOf(b), changeOf(b), valueOf(c), changeOf(c)},
                 twoTips ? Tr::tr("A and B: %1\n\nA and C: %2").arg(qs(b->help), qs(c->help)) : qs(figure.help)});
        }
    while (columns_.size() < texts.size())
        addColumn();
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const Texts column = i < texts.size() ? texts[i] : Texts();
        for (std::size_t row = 0; row < RowCount; ++row) {
            QLabel& label = *columns_[i][row];
            label.setText(column.rows[row]);
            label.setObjectName(QString("compare-%1-%2").arg(column.rows[Name]).arg(row));
            label.setToolTip(plainTip(column.tip));
            label.setVisible(i < texts.size() && (row < OfC || !ofC.empty()));
        }
        grid_->setColumnStretch(static_cast<int>(i), i > 0 && i < texts.size() ? 1 : 0);
    }
    // A few figures keep to the left, near the names of their rows.
    grid_->setColumnStretch(static_cast<int>(columns_.size()),
                            std::max(0, evenColumns - static_cast<int>(texts.size())));
}

} // namespace chunkscope::ui
