#include "app/cli/console.h"
#include "app/cli/tuning/tuning_inputs.h"
#include "core/base/wording.h"
#include "core/platform/system.h"
#include "core/retrieval/labelling/drafting.h"
#include "core/retrieval/labelling/suggestions.h"
#include "core/retrieval/questions/question_lists.h"

#include <algorithm>

namespace chunkscope::cli {

namespace {

void writeQuestions(const std::vector<Question>& questions, Output& output) {
    for (const Question& question : questions)
        output.write(questionToJson(question) + "\n");
    output.finish();
}

/// Only an address on the command line is consent to send text.
std::string chatAddress(const Arguments& arguments, const Recipe& recipe) {
    if (!arguments.has("chat-endpoint") && !arguments.namesEndpoint())
        throw Error(ErrorCode::Option, "Drafting questions needs a chat model, to which passages are sent.",
                    "Give --chat-endpoint, such as http://localhost:8080/v1, and --chat-model.");
    return arguments.value("chat-endpoint", recipe.retrieval.endpoint);
}

Exit draft(const Arguments& arguments, std::size_t count, TuningInputs& inputs, const Work& work) {
    const std::string address = chatAddress(arguments, inputs.recipe);
    const std::string usualModel = arguments.has("chat-endpoint") ? "" : inputs.recipe.retrieval.endpointModel;
    const Models allowed(Consent{{address}});
    const std::shared_ptr<const Chat> chat = allowed.chat(address, arguments.value("chat-model", usualModel));
    if (!chat)
        throw Error(ErrorCode::Option, "The chat endpoint's address is empty.",
                    "Give one such as http://localhost:8080/v1.");
    Output output(arguments.value("output"));
    if (!inputs.readDocuments(work))
        return inputs.status();
    // Passages follow the outline, so the recipe's chunks, for which a model might have to run, are not needed.
    inputs.recipe.chunk = {};
    std::vector<Question> kept;
    try {
        say(summarize(draftQuestions(runAll(inputs.documents, inputs.recipe, work), count, *chat, inputs.questions,
                                     work, [&](const Question& question) { kept.push_back(question); })));
    } catch (const Error& error) {
        if (kept.empty())
            throw;
        say(std::string(error.what()) + " The " + counted(kept.size(), "question") +
            " drafted before that went to the output.");
        inputs.failed = true;
    }
    if (kept.empty())
        return Exit::Failed;
    writeQuestions(kept, output);
    return inputs.status();
}

Exit suggest(const Arguments& arguments, TuningInputs& inputs, const Work& work) {
    const std::string file = arguments.value("from");
    std::vector<Question> questions = loadQuestionList(file == "-" ? standardInputFile : file);
    Output output(arguments.value("output"));
    if (!inputs.readDocuments(work))
        return inputs.status();
    const auto bare = static_cast<std::size_t>(std::count_if(questions.begin(), questions.end(), needsEvidence));
    questions = suggestEvidence(std::move(questions), inputs.documents, inputs.recipe, *inputs.models, {}, work);
    for (const Question& question : questions)
        if (needsEvidence(question))
            say(file + ": Line " + std::to_string(question.line) + ": No passage shares a word with this question.");
    writeQuestions(questions, output);
    if (bare > 0)
        say("The evidence of " + counted(bare, "question") + " is model-labelled, by " +
            describeSuggester(inputs.recipe, *inputs.models) + ". Confirm it in the window's Tune view.");
    return inputs.status();
}

} // namespace

Exit runQuestions(const Arguments& arguments) {
    if (arguments.has("from") == arguments.has("draft"))
        throw Error(ErrorCode::Option, "questions needs one thing to do.", "Give --from FILE or --draft N.");
    if (arguments.value("from") == "-" && arguments.operands.front() == "-")
        throw Error(ErrorCode::Option, "The document and the questions cannot both come from standard input.",
                    "Put one of them in a file.");
    const std::optional<std::size_t> count = arguments.count("draft");
    const Work work = terminalWork();
    TuningInputs inputs(arguments);
    return count ? draft(arguments, *count, inputs, work) : suggest(arguments, inputs, work);
}

} // namespace chunkscope::cli
