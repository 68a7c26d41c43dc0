#include "ui/window/recipe_actions.h"

#include "core/recipe/recipe_json.h"
#include "ui/state/endpoint.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/workbench.h"

namespace chunkscope::ui {

namespace {

constexpr const char* filter = "Recipes (*.json);;All files (*)";

/// The open file stays readable: what it needed is kept where the new recipe does not say otherwise.
void replaceRecipe(State& state, const QString& label, const Recipe& replacement) {
    endpointOf(state).withdraw();
    state.change(label, [&](Recipe& recipe) {
        const ReadOptions before = std::exchange(recipe, replacement).read;
        for (const auto field : {&ReadOptions::format, &ReadOptions::encoding, &ReadOptions::password})
            if ((recipe.read.*field).empty())
                recipe.read.*field = before.*field;
    });
}

void load(Workbench& bench, const std::filesystem::path& file) {
    replaceRecipe(bench.state(), "loading a recipe", loadRecipe(file));
    bench.say("Loaded the recipe " + pathText(file.filename()) + '.');
}

void save(Workbench& bench, const std::filesystem::path& file) {
    saveRecipe(bench.state().recipe(), file);
    bench.say("Saved the recipe as " + pathText(file.filename()) + '.');
}

} // namespace

void installRecipeActions(Workbench& bench) {
    constexpr auto menu = Workbench::Menu::Recipe;
    bench.addAction(menu, 100, "&Load Recipe…", "Takes all settings from a recipe file.", QKeySequence("Ctrl+L"), [&] {
        chooseFileToOpen(bench.window(), "Load Recipe", filter,
                         [&](const auto& file) { bench.attempt([&] { load(bench, file); }); });
    });
    bench.addAction(menu, 110, "&Save Recipe…", "Saves all settings, for this window and for --recipe.", {}, [&] {
        chooseFileToSave(bench.window(), "Save Recipe", filter, "recipe.json",
                         [&](const auto& file) { bench.attempt([&] { save(bench, file); }); });
    });
    bench.addAction(menu, 120, "&Reset to Defaults", "Gives every setting its default.", {},
                    [&] { replaceRecipe(bench.state(), "resetting the recipe", {}); });
}

} // namespace chunkscope::ui
