#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/pipeline/pipeline.h"

namespace chunkscope::cli {

namespace {

Result cleanedOperand(const Arguments& arguments) {
    const Recipe recipe = arguments.recipe();
    return Pipeline(loadSource(arguments.operands[0], recipe.read.maxFileMib)).clean(recipe, terminalWork());
}

Exit runClean(const Arguments& arguments) {
    const Result result = cleanedOperand(arguments);
    if (!announce(result))
        return Exit::Empty;
    print(result.text());
    return Exit::Ready;
}

Exit runTokens(const Arguments& arguments) {
    const Result result = cleanedOperand(arguments);
    const auto tokenizer = loadTokenizer(result.recipe.embedder.tokenizer, terminalWork());
    if (!announce(result))
        return Exit::Empty;
    if (arguments.has("ids")) {
        std::string ids = "[";
        for (const Token& token : tokenizer->encode(result.text()))
            ids.append(ids.size() > 1 ? "," : "").append(std::to_string(token.id));
        print(ids + "]\n");
        return Exit::Ready;
    }
    if (tokenizer->isEstimate())
        say("This count is an estimate, by " + result.recipe.embedder.tokenizer + ".");
    print(std::to_string(tokenizer->count(result.text())) + "\n");
    return Exit::Ready;
}

} // namespace

Command cleanCommand() {
    return {"clean", "Prints the cleaned text, byte for byte.", "FILE", 1, {}, runClean};
}

Command tokensCommand() {
    return {"tokens",
            "Counts the cleaned text's tokens, without the model's special tokens.",
            "FILE",
            1,
            {{"ids", "", "Print the token ids as a JSON array."}},
            runTokens};
}

} // namespace chunkscope::cli
