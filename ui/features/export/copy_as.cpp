#include "ui/features/export/export.h"

#include "core/recipe/recipe_code.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/endpoint.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace chunkscope::ui {

namespace {

void copy(Shell& shell, std::string (*code)(const Recipe&, const std::string&)) {
    const Session& session = shell.session();
    Recipe recipe = session.recipe();
    // The code would use the endpoint, which the picture does only with consent.
    if (!session.endpoint().embedder())
        recipe.retrieval = {};
    const auto& source = session.source();
    const std::string file = !source                ? "FILE"
                             : source->path.empty() ? source->name
                                                    : std::filesystem::absolute(source->path).string();
    QApplication::clipboard()->setText(qs(code(recipe, file)));
    shell.say(recipe.read.password.empty() ? Tr::tr("Copied the recipe.")
                                           : Tr::tr("Copied the recipe, without the password."));
}

} // namespace

void installCopyAs(Shell& shell) {
    QMenu& menu = *shell.menus().addSubmenu(Menu::Recipe, 130, Tr::tr("&Copy As"));
    addMenuEntry(menu, Tr::tr("Command Line"), Tr::tr("Copies a command that makes these chunks."), [&shell] {
        copy(shell, [](const Recipe& recipe, const std::string& file) { return asCommandLine(recipe, file); });
    });
    addMenuEntry(menu, Tr::tr("Python"), Tr::tr("Copies Python code that makes these chunks."),
                 [&shell] { copy(shell, asPython); });
    addMenuEntry(menu, Tr::tr("LangChain Loader"), Tr::tr("Copies a LangChain loader that makes these chunks."),
                 [&shell] { copy(shell, asLangChainLoader); });
    addMenuEntry(menu, Tr::tr("LangChain Splitter"),
                 Tr::tr("Copies a LangChain splitter, for text that you load yourself."),
                 [&shell] { copy(shell, asLangChain); });
    addMenuEntry(menu, Tr::tr("LlamaIndex"), Tr::tr("Copies a LlamaIndex reader and node parser for these chunks."),
                 [&shell] { copy(shell, asLlamaIndex); });
}

} // namespace chunkscope::ui
