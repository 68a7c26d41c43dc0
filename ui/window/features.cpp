#include "ui/window/features.h"

#include "ui/lessons/learn_menu.h"
#include "ui/pages/pages_view.h"
#include "ui/pages/scans_section.h"
#include "ui/panels/budget_sections.h"
#include "ui/panels/chunk_section.h"
#include "ui/panels/chunking_section.h"
#include "ui/panels/cleaning_section.h"
#include "ui/panels/duplicates.h"
#include "ui/panels/embedder_section.h"
#include "ui/panels/endpoint_section.h"
#include "ui/panels/findings_table.h"
#include "ui/panels/query_tab.h"
#include "ui/panels/questions_tab.h"
#include "ui/panels/score_sections.h"
#include "ui/panels/similarity_section.h"
#include "ui/panels/sweep_section.h"
#include "ui/panels/totals_section.h"
#include "ui/panels/typing_pane.h"
#include "ui/review/review_features.h"
#include "ui/views/chunks_view.h"
#include "ui/views/cleaning_view.h"
#include "ui/views/compare_view.h"
#include "ui/views/tokens_view.h"
#include "ui/window/edit_actions.h"
#include "ui/window/export_actions.h"
#include "ui/window/export_all.h"
#include "ui/window/file_actions.h"
#include "ui/window/file_watch.h"
#include "ui/window/find_bar.h"
#include "ui/window/help_actions.h"
#include "ui/window/picture.h"
#include "ui/window/presentation.h"
#include "ui/window/recipe_actions.h"
#include "ui/window/recipe_menus.h"
#include "ui/window/remedies.h"
#include "ui/window/verdict_import.h"
#include "ui/window/view_actions.h"

namespace chunkscope::ui {

// Views and tabs appear in this order, and a feature can build on those above it.
void installFeatures(Workbench& bench) {
    installChunksView(bench);
    installCleaningView(bench);
    installTokensView(bench);
    installPagesView(bench);
    installCompareView(bench);
    installFindingsTable(bench);
    installQuestionsTab(bench);
    installQueryTab(bench);

    installChunkingSection(bench);
    installEmbedderSection(bench);
    installCleaningSection(bench);
    installDuplicates(bench);
    installScansSection(bench);
    installBudgetSections(bench);
    installTotalsSections(bench);
    installScoreSections(bench);
    installSweepSection(bench);
    installChunkSection(bench);
    installEndpointSection(bench);
    installSimilaritySection(bench);
    installLearnMenu(bench);
    installReview(bench);

    installFileActions(bench);
    installExportActions(bench);
    installVerdictImport(bench);
    installExportAll(bench);
    installDocumentButton(bench);
    installFileWatch(bench);
    installTypingPane(bench);
    installEditActions(bench);
    installFindBar(bench);
    installViewActions(bench);
    installPresentation(bench);
    installPictureAction(bench);
    installReadyRecipes(bench);
    installRecipeActions(bench);
    installCopyAs(bench);
    installHelpActions(bench);
    installRemedies(bench);
}

} // namespace chunkscope::ui
