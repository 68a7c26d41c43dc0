#include "app/cli/tuning/tuning_inputs.h"

#include "app/cli/console.h"

#include <algorithm>

namespace chunkscope::cli {

namespace {

ScoringInputs opened(const Arguments& arguments) {
    Input input = arguments.input(arguments.operands.front());
    Services services = arguments.services(input);
    return {std::move(input), std::move(services), [](const std::string& message) { say(message); }};
}

} // namespace

TuningInputs::TuningInputs(const Arguments& arguments) : ScoringInputs(opened(arguments)) {
    // These would answer every question, were they taken for documents.
    for (const char* flag : {"questions", "from", "chunks", "against", "recipe", "output", "report"})
        if (arguments.has(flag))
            input.remove(arguments.value(flag));
    if (arguments.has("questions")) {
        questionFile = arguments.value("questions");
        questions = loadQuestions(questionFile);
    }
}

std::size_t budgetOf(const Arguments& arguments, std::size_t usual) {
    const bool byTopK = std::any_of(arguments.settings.begin(), arguments.settings.end(),
                                    [](const auto& setting) { return setting.first == "top-k"; });
    if (byTopK && arguments.has("budget"))
        throw Error(ErrorCode::Option, "--top-k and --budget both say how much is retrieved.", "Give one of them.");
    return arguments.count("budget").value_or(byTopK ? 0 : usual);
}

} // namespace chunkscope::cli
