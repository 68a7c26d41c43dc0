#include "ui/widgets/chunks/budget_bar.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace chunkscope::ui {

namespace {

/// "5 chunks", or what the hits return in their place.
QString retrievedText(const Budget& budget) {
    const int count = static_cast<int>(budget.topK);
    return budget.returns == "parent"    ? Tr::tr("%Ln parent(s)", nullptr, count)
           : budget.returns == "passage" ? Tr::tr("%Ln passage(s)", nullptr, count)
                                         : chunksText(budget.topK);
}

using BudgetPart = BudgetBar::Part;

constexpr std::array budgetParts{BudgetPart::System, BudgetPart::Retrieved, BudgetPart::Over, BudgetPart::Free,
                                 BudgetPart::Output};

QString nameOf(BudgetPart part, const Budget& budget) {
    switch (part) {
    case BudgetPart::System:
        return Tr::tr("System prompt");
    case BudgetPart::Retrieved:
        return retrievedText(budget);
    case BudgetPart::Over:
        return Tr::tr("Does not fit");
    case BudgetPart::Free:
        return Tr::tr("Free");
    case BudgetPart::Output:
        break;
    }
    return Tr::tr("Output reserve");
}

} // namespace

BudgetBar::BudgetBar(QWidget* parent) : QWidget(parent) {
    setObjectName("budget-bar");
    setAccessibleName(Tr::tr("Context window"));
    setMinimumHeight(dp(22));
}

QColor BudgetBar::colorOf(Part part) {
    const Theme& colors = theme();
    const std::array all{colors.muted, colors.accent, colors.danger, colors.track, withAlpha(colors.muted, 110)};
    return all.at(static_cast<std::size_t>(part));
}

std::size_t BudgetBar::tokensOf(Part part, const Budget& budget) {
    const std::size_t fitting = std::min(budget.available, budget.topKTokens);
    const std::array all{budget.system, fitting, budget.topKTokens - fitting, budget.available - fitting,
                         budget.output};
    return all.at(static_cast<std::size_t>(part));
}

void BudgetBar::setBudget(const Budget& budget) {
    budget_ = budget;
    QStringList lines;
    for (const Part part : budgetParts)
        if (part != Part::Over || tokensOf(part, budget) > 0)
            lines << Tr::tr("%1: %2").arg(nameOf(part, budget), tokensText(tokensOf(part, budget)));
    setToolTip(lines.join('\n'));
    setAccessibleDescription(toolTip());
    update();
}

void BudgetBar::paintEvent(QPaintEvent*) {
    std::size_t total = 0;
    for (const Part part : budgetParts)
        total += tokensOf(part, budget_);

    QPainter painter(this);
    QPainterPath outline;
    outline.addRoundedRect(rect(), 3, 3);
    painter.setClipPath(outline);
    painter.fillRect(rect(), theme().track);
    painter.setFont(scaled(font(), 0.86));
    std::size_t before = 0;
    const auto xOf = [&](std::size_t tokens) {
        return static_cast<int>(tokens * width() / std::max<std::size_t>(1, total));
    };
    for (const Part part : budgetParts) {
        const std::size_t tokens = tokensOf(part, budget_);
        const QRect box(xOf(before), 0, xOf(before + tokens) - xOf(before), height());
        before += tokens;
        painter.fillRect(box, colorOf(part));
        painter.setPen(part == Part::Free || part == Part::Output ? theme().text : theme().base);
        for (const QString& label : {Tr::tr("%1: %2").arg(nameOf(part, budget_), number(tokens)), number(tokens)}) {
            if (painter.fontMetrics().horizontalAdvance(label) + 2 <= box.width()) {
                painter.drawText(box, Qt::AlignCenter, label);
                break;
            }
        }
    }
}

} // namespace chunkscope::ui
