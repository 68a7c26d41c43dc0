#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/error.h"
#include "core/recipe/recipe_code.h"

namespace chunkscope::cli {

namespace {

Exit runCode(const Arguments& arguments) {
    const std::string& path = arguments.operands[0];
    const Input::Kind kind = inputKindOf(path);
    Recipe recipe = arguments.recipe(kind == Input::Kind::Project ? loadProject(path).recipe : Recipe());
    if (!arguments.namesEndpoint())
        recipe.retrieval = {};
    const std::string form = arguments.value("for", "shell");
    if (form == "shell")
        print(asCommandLine(recipe, path) + '\n');
    else if (form == "python")
        print(kind == Input::Kind::File ? asPython(recipe, path) : asPythonForCorpus(recipe, path));
    else if (form == "langchain")
        print(asLangChain(recipe, path));
    else if (form == "langchain-loader")
        print(asLangChainLoader(recipe, path));
    else if (form == "llamaindex")
        print(asLlamaIndex(recipe, path));
    else
        throw Error(ErrorCode::Option, "--for cannot be \"" + form + "\".",
                    "Choose shell, python, langchain, langchain-loader or llamaindex.");
    return Exit::Ready;
}

} // namespace

Command codeCommand() {
    return {"code",
            "Prints the recipe as code that chunks the file, folder or project.",
            "PATH",
            1,
            {{"for", "KIND", "shell (the default), python, langchain (a splitter), langchain-loader or llamaindex."}},
            runCode};
}

} // namespace chunkscope::cli
