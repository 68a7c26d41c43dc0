#include "ui/features/tune/sweep/grid_section.h"

#include "core/recipe/options.h"
#include "ui/features/tune/sweep/sweeper.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

QString spaced(const std::string& list) {
    return qs(list).replace(",", ", ");
}

class GridSection : public QObject {
public:
    GridSection(Shell& shell, Sweeper& sweeper)
        : QObject(&shell), session_(shell.session()),
          section_(shell.panels().addSection(Side::Left, 460, "Sweep", Tr::tr("Recipes to try"), {tuneView})) {
        auto* boxes = new QGridLayout(section_.add(new QWidget));
        boxes->setContentsMargins({});
        boxes->setVerticalSpacing(0);
        const auto addBox = [&](const QString& label, const QString& tip) {
            auto* box = new QCheckBox(label);
            box->setChecked(true);
            box->setObjectName("try-" + label);
            describeControl(*box, label, tip);
            boxes->addWidget(box, boxes->count() / 2, boxes->count() % 2);
            connect(box, &QCheckBox::toggled, this, &GridSection::showCost);
            return box;
        };
        for (const Strategy strategy : usualGrid({}).strategies)
            strategies_.emplace_back(strategy, addBox(qs(describe(strategy).label), qs(describe(strategy).help)));
        parents_ =
            addBox(Tr::tr("Parent and child"),
                   Tr::tr("Small chunks are searched, and parents of two and four times their size are returned."));
        Section& more = section_.addMore("More sweep", Tr::tr("Sizes and overlaps to try"));
        sizes_ = addList(more, "sweep-sizes", Tr::tr("Sizes"), Tr::tr("Such as 100, 200, 400, in the recipe's unit."));
        overlaps_ = addList(more, "sweep-overlaps", Tr::tr("Overlaps"), Tr::tr("Such as 0, 32, 15%."));
        section_.add(cost_)->setObjectName("sweep-cost");

        sweeper.chosenGrid = [this] { return grid(); };
        connect(&sweeper, &Sweeper::gridRestored, this, &GridSection::restore);
        connect(&session_.tuning(), &Tuning::inputsChanged, this, &GridSection::showCost);
        for (const QLineEdit* list : {sizes_, overlaps_})
            connect(list, &QLineEdit::returnPressed, &sweeper, &Sweeper::start);
        showCost();
    }

private:
    QLineEdit* addList(Section& section, const char* name, const QString& label, const QString& tip) {
        auto* list = new QLineEdit;
        list->setObjectName(name);
        list->setFixedSize(dp(178), dp(24));
        describeControl(*list, Tr::tr("%1 to try").arg(label), tip);
        section.addRow(label, list);
        connect(list, &QLineEdit::textChanged, this, &GridSection::showCost);
        return list;
    }

    /// Throws an Error for a list that cannot be read, and if no strategy is ticked.
    Grid grid() const {
        Grid grid = withLists(usualGrid(session_.recipe()), {}, sizes_->text().toStdString(),
                              overlaps_->text().toStdString(), parents_->isChecked() ? "" : "none");
        grid.strategies.clear();
        for (const auto& [strategy, box] : strategies_)
            if (box->isChecked())
                grid.strategies.push_back(strategy);
        if (grid.strategies.empty())
            throw makeError(ErrorCode::Option, Tr::tr("There is no strategy to try."), Tr::tr("Tick at least one."));
        return grid;
    }

    void restore(const Grid& saved) {
        for (const auto& [strategy, box] : strategies_)
            box->setChecked(std::ranges::count(saved.strategies, strategy) > 0);
        parents_->setChecked(!saved.parentFactors.empty());
        const Grid usual = usualGrid(session_.recipe());
        sizes_->setText(saved.sizes == usual.sizes ? QString() : spaced(listsOf(saved).sizes));
        overlaps_->setText(saved.overlaps == usual.overlaps ? QString() : spaced(listsOf(saved).overlaps));
    }

    void showCost() {
        const GridLists usual = listsOf(usualGrid(session_.recipe()));
        sizes_->setPlaceholderText(spaced(usual.sizes));
        overlaps_->setPlaceholderText(spaced(usual.overlaps));
        try {
            cost_->setText(qs(describeCost(session_.recipe(), grid(), session_.corpus().statistics().textTokens)));
        } catch (const Error& error) {
            cost_->setText(messageText(error.cause()));
        }
    }

    Session& session_;
    Section& section_;
    std::vector<std::pair<Strategy, QCheckBox*>> strategies_;
    QCheckBox* parents_ = nullptr;
    QLineEdit* sizes_ = nullptr;
    QLineEdit* overlaps_ = nullptr;
    QLabel* cost_ = makeNote();
};

} // namespace

void installGridSection(Shell& shell, Sweeper& sweeper) {
    new GridSection(shell, sweeper);
}

} // namespace chunkscope::ui
