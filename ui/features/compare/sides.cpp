#include "ui/features/compare/sides.h"

#include "core/recipe/recipe_json.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QMenu>
#include <QScopedValueRollback>

namespace chunkscope::ui {

namespace {

std::shared_ptr<const Contender> contenderOf(const std::optional<Recipe>& recipe) {
    return recipe ? std::make_shared<const Contender>(Contender{recipe}) : nullptr;
}

} // namespace

Sides::Sides(Shell& shell) : shell_(shell), project_(shell.session().project()) {
    const std::array titles{Tr::tr("Compare's Side &A"), Tr::tr("Compare's Side &B"), Tr::tr("Compare's Si&de C")};
    for (const Letter letter : letters) {
        menus_[letter] = shell.menus().addSubmenu(Menu::Recipe, 510, titles[letter]);
        if (letter == B)
            addChoice(B, Tr::tr("&Show Recipe as B"), Tr::tr("Shows the recipe that you tune as side B again."),
                      [this] { show(B, std::make_shared<const Contender>()); });
        else
            addPinChoices(letter);
        addChoice(letter, Tr::tr("Load &Chunks as %1…").arg(nameOf(letter)),
                  Tr::tr("Compares with another tool's chunks: JSON Lines with text or page_content."),
                  [this, letter] { loadChunks(letter); });
    }
    QAction* remove = addChoice(C, Tr::tr("&Remove Side C"), Tr::tr("Goes back to two sides."), [this] {
        pin(C, std::nullopt);
        announce();
    });
    connect(menus_[C], &QMenu::aboutToShow, remove, [this, remove] { remove->setVisible(contenders_[C] != nullptr); });
    connect(&project_, &OpenProject::pinnedChanged, this, &Sides::followProject);
    shell.showFailuresOf(loading_);
    shell.showProgressOf(loading_, Tr::tr("Reading chunks"));
    followProject();
}

void Sides::addPinChoices(Letter letter) {
    const QChar name = nameOf(letter);
    const QString text = Tr::tr("&Pin Recipe as %1").arg(name);
    const QString tip = Tr::tr("Keeps the recipe as side %1 of Compare, while you go on tuning side B.").arg(name);
    if (letter == A)
        menus_[A]->addAction(shell_.menus().add(ActionId::PinRecipeAsA, Menu::Recipe, 500, text, tip,
                                                QKeySequence("Ctrl+Shift+P"), [this] { pinRecipe(A); }));
    else
        addChoice(letter, text, tip, [this, letter] { pinRecipe(letter); });
    addChoice(letter, Tr::tr("&Go Back to %1").arg(name), Tr::tr("Makes the pinned recipe the one that you tune."),
              [this, letter, name] {
                  if (!contenders_[letter] || !contenders_[letter]->recipe)
                      return shell_.say(Tr::tr("No recipe is pinned as %1.").arg(name));
                  shell_.session().change(Tr::tr("going back to %1").arg(name), [&](Recipe& recipe) {
                      recipe.read = std::exchange(recipe, *contenders_[letter]->recipe).read;
                  });
              });
    const auto load = [this, letter](const std::filesystem::path& file) {
        shell_.attempt(topicOf(loading_), [&] {
            const Recipe recipe = loadRecipe(file);
            requireTokenizer(recipe);
            pin(letter, recipe);
            announce();
        });
    };
    addChoice(letter, Tr::tr("&Load Recipe as %1…").arg(name), Tr::tr("Compares with a saved recipe."),
              [this, name, load] {
                  chooseFileToOpen(shell_, Tr::tr("Load Recipe as %1").arg(name),
                                   Tr::tr("Recipes (*.json);;All files (*)"), load);
              });
}

QAction* Sides::addChoice(Letter letter, const QString& text, const QString& tip, const std::function<void()>& run) {
    QAction* action = addMenuEntry(*menus_[letter], text, tip, run);
    action->setObjectName(action->objectName().remove(u'…'));
    return action;
}

std::vector<std::shared_ptr<const Contender>> Sides::contenders() {
    if (!contenders_[A])
        pin(A, project_.sharedRecipe());
    return {contenders_.begin(), contenders_.end() - (contenders_[C] ? 0 : 1)};
}

void Sides::pinRecipe(Letter letter) {
    pin(letter, project_.sharedRecipe());
    announce();
}

void Sides::pin(Letter letter, std::optional<Recipe> recipe) {
    contenders_[letter] = contenderOf(recipe);
    PinnedRecipes pinned = project_.pinned();
    (letter == A ? pinned.a : pinned.c) = std::move(recipe);
    const QScopedValueRollback own(pinning_, true);
    project_.setPinned(std::move(pinned));
}

void Sides::loadChunks(Letter letter) {
    chooseFileToOpen(shell_, Tr::tr("Load Chunks"), Tr::tr("JSON Lines (*.jsonl);;All files (*)"),
                     [this, letter](const auto& file) {
                         loading_.start([this, letter, file](const Work&) -> Job::Finish {
                             const auto loaded = std::make_shared<const Contender>(
                                 Contender{{}, loadForeignChunks(file), pathText(file.filename())});
                             return [this, letter, loaded] { show(letter, loaded); };
                         });
                     });
}

void Sides::show(Letter letter, std::shared_ptr<const Contender> contender) {
    contenders_[letter] = std::move(contender);
    announce();
}

void Sides::followProject() {
    if (pinning_)
        return;
    contenders_ = {contenderOf(project_.pinned().a), std::make_shared<const Contender>(),
                   contenderOf(project_.pinned().c)};
    if (changed)
        changed();
}

void Sides::announce() {
    shell_.dismiss(topicOf(loading_));
    if (shell_.views().current().id == compareView)
        changed();
    else
        shell_.views().showView(compareView);
}

} // namespace chunkscope::ui
