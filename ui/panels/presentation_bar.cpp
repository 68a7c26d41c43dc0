#include "ui/panels/presentation_bar.h"

#include "ui/panels/chunking_section.h"
#include "ui/panels/controls.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/budget_bar.h"
#include "ui/views/theme.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>
#include <QSlider>

namespace chunkscope::ui {

namespace {

QString totalsOf(const State& state) {
    if (!state.hasChunks())
        return {};
    const Statistics& totals = state.result().analysis->statistics;
    return number(totals.chunks, "chunk") + " · " +
           number(totals.chunkTokens, state.result().tokenizer->isEstimate() ? "estimated token" : "token");
}

/// As wide as its longest text, so that the slider beside it stays put during a drag.
QLabel* makeSteadyLabel(const QString& longest, const QFontMetrics& metrics) {
    QLabel* label = makeLabel();
    label->setMinimumWidth(metrics.horizontalAdvance(longest));
    return label;
}

} // namespace

QWidget* makePresentationBar(State& state, const QFont& font, const std::function<void()>& leave) {
    auto* bar = new QWidget;
    bar->setObjectName("presentation");
    bar->setFont(font);
    bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    const QFontMetrics metrics(font);
    const int line = metrics.height();

    auto* choices = new QHBoxLayout;
    for (const auto& [box, lines] :
         {std::pair(makeChoiceBox(state, "strategy"), 7), std::pair(makeUnitBox(state), 6)}) {
        box->setFixedSize(line * lines, line * 4 / 3);
        choices->addWidget(box);
    }
    QLabel* totals = makeLabel();
    totals->setObjectName("presentation-totals");
    totals->setFont(scaled(font, 1, true));
    totals->setAlignment(Qt::AlignCenter);
    totals->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    choices->addWidget(totals, 1);
    QPushButton* button = makeButton("Leave", "Ends the presentation (Esc).", leave);
    button->setFixedSize(line * 3, line * 4 / 3);
    QObject::connect(new QShortcut(QKeySequence::Cancel, bar), &QShortcut::activated, bar, leave);

    QLabel* size = makeSteadyLabel("Size 88,888", metrics);
    QLabel* overlap = makeSteadyLabel("Overlap 88,888", metrics);
    overlap->setIndent(line / 2);
    QLabel* window = makeLabel();
    auto* budget = new BudgetBar;
    budget->setFixedHeight(line * 6 / 5);
    auto* budgetRow = new QHBoxLayout;
    budgetRow->addWidget(window);
    budgetRow->addWidget(budget, 1);
    budgetRow->addWidget(button);

    auto* grid = new QGridLayout(bar);
    grid->setContentsMargins(line * 2 / 3, line / 2, line * 2 / 3, line / 2);
    grid->setSpacing(line * 2 / 5);
    grid->addLayout(choices, 0, 0, 1, 4);
    grid->addWidget(size, 1, 0);
    grid->addWidget(makeSizeSlider(state), 1, 1);
    grid->addWidget(overlap, 1, 2);
    grid->addWidget(makeShareSlider(state, "overlap", &ChunkOptions::overlap), 1, 3);
    grid->addLayout(budgetRow, 2, 0, 1, 4);
    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(3, 2);

    followRecipe(state, *size, [&state, size, overlap, window] {
        const ChunkOptions& options = state.recipe().chunk;
        size->setText("Size " + number(options.size));
        overlap->setText("Overlap " + number(options.overlap.of(options.size)));
        window->setText("Context window " + number(state.recipe().budget.window));
    });
    const auto showResult = [&state, totals, budget] {
        totals->setText(totalsOf(state));
        budget->setBudget(state.result().budget);
    };
    showResult();
    QObject::connect(&state, &State::resultChanged, bar, showResult);
    return bar;
}

} // namespace chunkscope::ui
