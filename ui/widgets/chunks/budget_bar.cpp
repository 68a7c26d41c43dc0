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

} // namespace

BudgetBar::BudgetBar(QWidget* parent) : QWidget(parent) {
    setObjectName("budget-bar");
    setAccessibleName(Tr::tr("Context window"));
    setMinimumHeight(dp(22));
}

void BudgetBar::setBudget(const Budget& budget) {
    budget_ = budget;
    const QString text =
        Tr::tr("System prompt: %1\nThe %2 that take most: %3\nFree: %4\nOutput reserve: %5")
            .arg(tokensText(budget.system), retrievedText(budget), number(budget.topKTokens),
                 number(budget.available - std::min(budget.available, budget.topKTokens)), number(budget.output));
    setToolTip(text);
    setAccessibleDescription(text);
    update();
}

void BudgetBar::paintEvent(QPaintEvent*) {
    struct Part {
        std::size_t tokens;
        QColor fill;
        QColor ink;
        QStringList labels; ///< the longest first
    };
    const Theme& colors = theme();
    const std::size_t fitting = std::min(budget_.available, budget_.topKTokens);
    const std::array<Part, 5> parts{{
        {budget_.system, colors.muted, colors.base, {Tr::tr("system"), Tr::tr("sys")}},
        {fitting, colors.accent, colors.base, {retrievedText(budget_), number(budget_.topK)}},
        {budget_.topKTokens - fitting, colors.danger, colors.base, {Tr::tr("too much"), Tr::tr("over")}},
        {budget_.available - fitting, colors.track, colors.text, {Tr::tr("free")}},
        {budget_.output, withAlpha(colors.muted, 110), colors.text, {Tr::tr("output"), Tr::tr("out")}},
    }};
    std::size_t total = 0;
    for (const Part& part : parts)
        total += part.tokens;

    QPainter painter(this);
    QPainterPath outline;
    outline.addRoundedRect(rect(), 3, 3);
    painter.setClipPath(outline);
    painter.fillRect(rect(), colors.track);
    painter.setFont(scaled(font(), 0.86));
    std::size_t before = 0;
    const auto xOf = [&](std::size_t tokens) {
        return static_cast<int>(tokens * width() / std::max<std::size_t>(1, total));
    };
    for (const Part& part : parts) {
        const QRect box(xOf(before), 0, xOf(before + part.tokens) - xOf(before), height());
        before += part.tokens;
        painter.fillRect(box, part.fill);
        painter.setPen(part.ink);
        for (const QString& label : part.labels) {
            if (painter.fontMetrics().horizontalAdvance(label) + 4 <= box.width()) {
                painter.drawText(box, Qt::AlignCenter, label);
                break;
            }
        }
    }
}

} // namespace chunkscope::ui
