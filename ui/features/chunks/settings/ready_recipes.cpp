#include "ui/features/chunks/settings/settings.h"

#include "core/recipe/recipe_json.h"
#include "ui/session/base/bundled.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QMenu>

namespace chunkscope::ui {

namespace {

struct ReadyRecipe {
    /// Under resources/recipes; null for a separator.
    const char* file;
    QString title;
    QString tip;
};

std::vector<ReadyRecipe> readyRecipes() {
    return {
        {"papers", Tr::tr("Papers"), Tr::tr("Sections at 384 tokens, without LaTeX markup and citations.")},
        {"web-pages", Tr::tr("Web Pages"), Tr::tr("Sections at 256 tokens, without menus, tags and addresses.")},
        {"manuals", Tr::tr("Manuals"),
         Tr::tr("Sections at 512 tokens with no overlap, so that steps, tables and code stay whole.")},
        {},
        {"fixed-words", Tr::tr("Fixed 500 Words"), Tr::tr("A cut every 500 words, wherever that falls.")},
        {"overlapping-words", Tr::tr("500 Words, 50 of Overlap"),
         Tr::tr("Windows of 500 words that repeat the last 50.")},
        {"paragraphs", Tr::tr("Paragraphs up to 500 Words"), Tr::tr("Packs whole paragraphs.")},
        {"traceable-windows", Tr::tr("Traceable Word Windows"),
         Tr::tr("Word windows over text that is only normalised, with ids that others can recompute.")},
        {"recursive-characters", Tr::tr("Recursive, 800/120 Characters"),
         Tr::tr("LangChain's recursive splitter, counting characters.")},
        {"recursive-tokens", Tr::tr("Recursive, 500/80 Tokens"),
         Tr::tr("LangChain's recursive splitter, counting tokens.")},
    };
}

void apply(Session& session, const ReadyRecipe& ready) {
    const Recipe chosen = recipeFromJson(bundledFile(QString(":/recipes/%1.json").arg(ready.file)));
    session.change(Tr::tr("choosing a recipe"), [&](Recipe& recipe) {
        recipe.chunk = chosen.chunk;
        recipe.clean.rules = chosen.clean.rules.with(Rule::Pii, recipe.clean.rules.has(Rule::Pii));
    });
}

} // namespace

void installReadyRecipes(Shell& shell) {
    QMenu& menu = *shell.menus().addSubmenu(Menu::Recipe, 0, Tr::tr("Read&y Recipes"));
    for (const ReadyRecipe& ready : readyRecipes()) {
        if (ready.file == nullptr)
            menu.addSeparator();
        else
            addMenuEntry(menu, ready.title, ready.tip, [&shell, ready] { apply(shell.session(), ready); });
    }
}

} // namespace chunkscope::ui
