#include "ui/review/review_features.h"

#include "ui/state/corpus.h"
#include "ui/window/workbench.h"

#include <QMenuBar>

namespace chunkscope::ui {

QAction* addReviewAction(Workbench& bench, const QString& text, const QString& tip, const QKeySequence& shortcut,
                         std::function<void()> run, bool startsGroup) {
    QAction* action = bench.addAction(Workbench::Menu::Edit, 900, text, tip, shortcut, std::move(run));
    bench.menu(Workbench::Menu::Edit).removeAction(action);
    auto* menu = bench.window().findChild<QMenu*>("review-menu");
    if (startsGroup)
        menu->addSeparator();
    menu->addAction(action);
    return action;
}

void installReview(Workbench& bench) {
    auto* menu = new QMenu("Revie&w", &bench.window());
    menu->setObjectName("review-menu");
    menu->setToolTipsVisible(true);
    bench.window().findChild<QMenuBar*>()->insertMenu(bench.menu(Workbench::Menu::Learn).menuAction(), menu);
    bench.addBusyCheck([&corpus = Corpus::of(bench.state())] { return corpus.busy(); });
    installProjectActions(bench);
    installDocumentSettings(bench);
    installVerdictActions(bench);
    installManualCuts(bench);
    installReviewTable(bench);
    installDocumentsTable(bench);
}

} // namespace chunkscope::ui
