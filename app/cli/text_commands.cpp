#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/wording.h"
#include "core/corpus/record_models.h"
#include "core/models/endpoint/prompt_count.h"
#include "core/models/models.h"
#include "core/review/corrections.h"

namespace chunkscope::cli {

namespace {

Result cleanedOperand(const Arguments& arguments) {
    const Input input = arguments.input(arguments.operands[0]);
    const ProjectDocument document = arguments.chosenDocument(input);
    const Recipe recipe = recipeFor(input.project.recipe, document);
    Pipeline pipeline(loadSource(document.path, recipe.read.maxFileMib), {std::make_shared<const Models>()});
    const Work work = terminalWork();
    applyCorrections(pipeline, recipe, document.review, work);
    return pipeline.clean(recipe, work);
}

Exit runClean(const Arguments& arguments) {
    const Result result = cleanedOperand(arguments);
    if (!announce(result))
        return Exit::Empty;
    print(result.text());
    return Exit::Ready;
}

void printMeasured(const Result& result, const std::string& model, std::size_t ours) {
    const Recipe& recipe = result.recipe;
    const PromptCount count = measurePrompt(Server(recipe.retrieval.endpoint), model, result.text(), terminalWork());
    say("The endpoint reports " + counted(count.total, "prompt token") + ", of which " + grouped(count.chatTemplate) +
        " are its chat template's. " + recipe.embedder.tokenizer + " counts " + grouped(ours) + ".");
    print(std::to_string(count.text()) + "\n");
}

Exit runTokens(const Arguments& arguments) {
    if (arguments.has("measure") && (!arguments.namesEndpoint() || arguments.has("ids")))
        throw Error(ErrorCode::Option, "--measure asks a server for a count.", "Give --endpoint, and not --ids.");
    const Result result = cleanedOperand(arguments);
    refuseUnaskedDownload(result.recipe);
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
    if (arguments.has("measure")) {
        printMeasured(result, arguments.value("measure"), tokenizer->count(result.text()));
        return Exit::Ready;
    }
    if (tokenizer->isEstimate())
        say("This count is an estimate, by " + result.recipe.embedder.tokenizer + ".");
    print(std::to_string(tokenizer->count(result.text())) + "\n");
    return Exit::Ready;
}

} // namespace

Command cleanCommand() {
    return {"clean", "Prints the cleaned text, byte for byte.", "PATH", 1, {documentFlag()}, runClean};
}

Command tokensCommand() {
    return {"tokens",
            "Counts the cleaned text's tokens, without the model's special tokens.",
            "PATH",
            1,
            {documentFlag(),
             {"ids", "", "Print the token ids as a JSON array."},
             {"measure", "MODEL", "Send the text to --endpoint, and print this chat model's count of it."}},
            runTokens};
}

} // namespace chunkscope::cli
