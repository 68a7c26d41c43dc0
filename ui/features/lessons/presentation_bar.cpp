#include "ui/features/lessons/presentation_bar.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/widgets/chunks/budget_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>
#include <QSlider>

namespace chunkscope::ui {

namespace {

QString totalsOf(const Session& session) {
    if (!session.hasChunks())
        return {};
    const Statistics& totals = session.result().analysis->statistics;
    return chunksText(totals.chunks) + " · " + tokensText(totals.chunkTokens, session.result().tokenizer->isEstimate());
}

/// As wide as its longest text, so that the slider beside it stays put during a drag.
QLabel* makeSteadyLabel(const QString& longest, const QFontMetrics& metrics) {
    QLabel* label = makeLabel();
    label->setMinimumWidth(metrics.horizontalAdvance(longest));
    return label;
}

} // namespace

QWidget* makePresentationBar(Session& session, const QFont& font, const std::function<void()>& leave) {
    auto* bar = new QWidget;
    bar->setObjectName("presentation");
    bar->setFont(font);
    bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    const QFontMetrics metrics(font);
    const int line = metrics.height();

    auto* choices = new QHBoxLayout;
    for (const auto& [box, lines] :
         {std::pair(makeChoiceBox(session, "strategy"), 7), std::pair(makeUnitBox(session), 6)}) {
        box->setFixedSize(line * lines, line * 4 / 3);
        choices->addWidget(box);
    }
    QLabel* totals = makeLabel();
    totals->setObjectName("presentation-totals");
    totals->setFont(scaled(font, 1, true));
    totals->setAlignment(Qt::AlignCenter);
    totals->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    choices->addWidget(totals, 1);
    QPushButton* button = makeButton(Tr::tr("Leave"), Tr::tr("Ends the presentation (Esc)."), leave);
    button->setFixedSize(line * 3, line * 4 / 3);
    QObject::connect(new QShortcut(QKeySequence::Cancel, bar), &QShortcut::activated, bar, leave);

    QLabel* size = makeSteadyLabel(Tr::tr("Size %1").arg(number(88'888)), metrics);
    QLabel* overlap = makeSteadyLabel(Tr::tr("Overlap %1").arg(number(88'888)), metrics);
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
    QSlider* sizeSlider = makeSizeSlider(session);
    grid->addWidget(sizeSlider, 1, 1);
    bar->setFocusProxy(sizeSlider);
    grid->addWidget(overlap, 1, 2);
    grid->addWidget(makeShareSlider(session, "overlap", &ChunkOptions::overlap), 1, 3);
    grid->addLayout(budgetRow, 2, 0, 1, 4);
    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(3, 2);

    followRecipe(session, *size, [&session, size, overlap, window] {
        const ChunkOptions& options = session.recipe().chunk;
        size->setText(Tr::tr("Size %1").arg(number(options.size)));
        overlap->setText(Tr::tr("Overlap %1").arg(number(options.overlap.of(options.size))));
        window->setText(Tr::tr("Context window %1").arg(number(session.recipe().budget.window)));
    });
    const auto showResult = [&session, totals, budget] {
        totals->setText(totalsOf(session));
        budget->setBudget(session.result().budget);
    };
    showResult();
    QObject::connect(&session, &Session::resultChanged, bar, showResult);
    return bar;
}

} // namespace chunkscope::ui
