#include "ui/features/chunks/settings/settings.h"

#include "core/recipe/recipe_json.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/endpoint.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/file_dialogs.h"

namespace chunkscope::ui {

namespace {

constexpr const char* recipeFileTopic = "recipe-file";

/// The open file stays readable: what it needed is kept where the new recipe does not say otherwise.
void replaceRecipe(Session& session, const QString& label, const Recipe& replacement) {
    session.endpoint().withdraw();
    session.change(label, [&](Recipe& recipe) {
        const ReadOptions before = std::exchange(recipe, replacement).read;
        for (const auto field : {&ReadOptions::format, &ReadOptions::encoding, &ReadOptions::password})
            if ((recipe.read.*field).empty())
                recipe.read.*field = before.*field;
    });
}

void load(Shell& shell, const std::filesystem::path& file) {
    replaceRecipe(shell.session(), Tr::tr("loading a recipe"), loadRecipe(file));
    shell.say(Tr::tr("Loaded the recipe %1.").arg(pathText(file.filename())));
}

void save(Shell& shell, const std::filesystem::path& file) {
    saveRecipe(shell.session().recipe(), file);
    shell.say(Tr::tr("Saved the recipe as %1.").arg(pathText(file.filename())));
}

} // namespace

void installRecipeActions(Shell& shell) {
    constexpr auto menu = Menu::Recipe;
    const QString filter = Tr::tr("Recipes (*.json);;All files (*)");
    shell.menus().add(menu, 100, Tr::tr("&Load Recipe…"), Tr::tr("Takes all settings from a recipe file."),
                      QKeySequence("Ctrl+L"), [&shell, filter] {
                          chooseFileToOpen(shell, Tr::tr("Load Recipe"), filter, [&](const auto& file) {
                              shell.attempt(recipeFileTopic, [&] { load(shell, file); });
                          });
                      });
    shell.menus().add(menu, 110, Tr::tr("&Save Recipe…"),
                      Tr::tr("Saves all settings, for this window and for the command line."), {}, [&shell, filter] {
                          chooseFileToSave(shell, Tr::tr("Save Recipe"), filter, "recipe.json", [&](const auto& file) {
                              shell.attempt(recipeFileTopic, [&] { save(shell, file); });
                          });
                      });
    shell.menus().add(menu, 120, Tr::tr("&Reset to Defaults"), Tr::tr("Gives every setting its default."), {},
                      [&] { replaceRecipe(shell.session(), Tr::tr("resetting the recipe"), {}); });
}

} // namespace chunkscope::ui
