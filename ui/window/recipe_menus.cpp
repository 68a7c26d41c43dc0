#include "ui/window/recipe_menus.h"

#include "core/recipe/recipe_code.h"
#include "core/recipe/recipe_json.h"
#include "ui/state/bundled.h"
#include "ui/state/endpoint.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace chunkscope::ui {

namespace {

struct ReadyRecipe {
    /// Under resources/recipes; null for a separator.
    const char* file;
    const char* title;
    const char* tip;
};

constexpr std::array<ReadyRecipe, 10> readyRecipes{{
    {"papers", "Papers", "Sections at 384 tokens, without LaTeX markup and citations."},
    {"web-pages", "Web Pages", "Sections at 256 tokens, without menus, tags and addresses."},
    {"manuals", "Manuals", "Sections at 512 tokens with no overlap, so that steps, tables and code stay whole."},
    {},
    {"fixed-words", "Fixed 500 Words", "A cut every 500 words, wherever that falls."},
    {"overlapping-words", "500 Words, 50 of Overlap", "Windows of 500 words that repeat the last 50."},
    {"paragraphs", "Paragraphs up to 500 Words", "Packs whole paragraphs."},
    {"traceable-windows", "Traceable Word Windows",
     "Word windows over text that is only normalised, with ids that others can recompute."},
    {"recursive-characters", "Recursive, 800/120 Characters", "LangChain's recursive splitter, counting characters."},
    {"recursive-tokens", "Recursive, 500/80 Tokens", "LangChain's recursive splitter, counting tokens."},
}};

void addEntry(QMenu& menu, const QString& text, const QString& tip, const std::function<void()>& run) {
    QAction* action = menu.addAction(text, &menu, run);
    action->setObjectName(text);
    action->setToolTip(plainTip(tip));
}

void apply(State& state, const ReadyRecipe& ready) {
    const Recipe chosen = recipeFromJson(bundledFile(QString(":/recipes/%1.json").arg(ready.file)));
    state.change("choosing a recipe", [&](Recipe& recipe) {
        recipe.chunk = chosen.chunk;
        recipe.clean.rules = chosen.clean.rules.with(Rule::Pii, recipe.clean.rules.has(Rule::Pii));
    });
}

void copy(Workbench& bench, std::string (*code)(const Recipe&, const std::string&)) {
    const State& state = bench.state();
    Recipe recipe = state.recipe();
    // The code would use the endpoint, which the picture does only with consent.
    if (!endpointOf(state).embedder())
        recipe.retrieval = {};
    const auto& source = state.source();
    const std::string file = !source                ? "FILE"
                             : source->path.empty() ? source->name
                                                    : std::filesystem::absolute(source->path).string();
    QApplication::clipboard()->setText(qs(code(recipe, file)));
    bench.say(recipe.read.password.empty() ? "Copied the recipe." : "Copied the recipe, without the password.");
}

} // namespace

void installReadyRecipes(Workbench& bench) {
    QMenu& menu = *bench.addSubmenu(Workbench::Menu::Recipe, 0, "Read&y Recipes");
    for (const ReadyRecipe& ready : readyRecipes) {
        if (ready.file == nullptr)
            menu.addSeparator();
        else
            addEntry(menu, ready.title, ready.tip, [&bench, &ready] { apply(bench.state(), ready); });
    }
}

void installCopyAs(Workbench& bench) {
    QMenu& menu = *bench.addSubmenu(Workbench::Menu::Recipe, 130, "&Copy As");
    addEntry(menu, "Command Line", "Copies a command that makes these chunks.",
             [&bench] { copy(bench, asCommandLine); });
    addEntry(menu, "Python", "Copies Python code that makes these chunks.", [&bench] { copy(bench, asPython); });
    addEntry(menu, "LangChain",
             "Copies the splitter that makes these chunks. For Recursive, unless it counts sentences.",
             [&bench] { copy(bench, [](const Recipe& recipe, const std::string&) { return asLangChain(recipe); }); });
    const auto follow = [&bench, action = menu.actions().last()] {
        action->setEnabled(hasLangChainForm(bench.state().recipe()));
    };
    QObject::connect(&bench.state(), &State::recipeChanged, &menu, follow);
    follow();
}

} // namespace chunkscope::ui
