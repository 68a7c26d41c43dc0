#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/endpoint.h"
#include "core/base/error.h"
#include "core/recipe/recipe_code.h"

namespace chunkscope::cli {

namespace {

Exit runCode(const Arguments& arguments) {
    Recipe recipe = arguments.recipe();
    if (!namesEndpoint(arguments))
        recipe.retrieval = {};
    const std::string form = arguments.value("for", "shell");
    if (form == "shell")
        print(asCommandLine(recipe, arguments.operands[0]) + '\n');
    else if (form == "python")
        print(asPython(recipe, arguments.operands[0]));
    else if (form == "langchain")
        print(asLangChain(recipe));
    else
        throw Error(ErrorCode::Option, "--for cannot be \"" + form + "\".", "Choose shell, python or langchain.");
    return Exit::Ready;
}

} // namespace

Command codeCommand() {
    return {"code",
            "Prints the recipe as code that chunks the file.",
            "FILE",
            1,
            {{"for", "shell|python|langchain", "The kind of code. A command line if not given."}},
            runCode};
}

} // namespace chunkscope::cli
