#include "app/cli/tuning/tuning_inputs.h"

#include "app/cli/console.h"
#include "core/base/wording.h"

#include <algorithm>

namespace chunkscope::cli {

TuningInputs::TuningInputs(const Arguments& arguments)
    : input(arguments.input(arguments.operands.front())), recipe(input.project.recipe),
      services_(arguments.services(input)) {
    models = services_.models;
    // These would answer every question, were they taken for documents.
    for (const char* flag : {"questions", "from", "chunks", "against", "recipe", "output", "report"})
        if (arguments.has(flag))
            input.remove(arguments.value(flag));
    questionFile = arguments.value("questions", arguments.operands.front());
    questions = arguments.has("questions") ? loadQuestions(questionFile) : input.project.questions;
}

bool TuningInputs::readDocuments(const Work& work) {
    for (const ProjectDocument* document : input.documents()) {
        try {
            const auto withOwnSettings = [document](const Recipe& shared) { return recipeFor(shared, *document); };
            const Recipe own = withOwnSettings(recipe);
            Pipeline pipeline(loadSource(document->path, own.read.maxFileMib), services_);
            const Result result = pipeline.clean(own, work);
            if (announce(result))
                documents.push_back({input.kind == Input::Kind::File ? result.source->name : document->id,
                                     std::move(pipeline), own.read, withOwnSettings});
        } catch (const Error& error) {
            if (input.isOneDocument() || error.code() == ErrorCode::Option)
                throw;
            say(error.what());
            failed = failed || error.code() != ErrorCode::Unsupported;
        }
    }
    if (!input.isOneDocument() && documents.empty())
        say(input.path.string() + ": No document has any text.");
    return !documents.empty();
}

void TuningInputs::reportEvidence(const Evaluation& evaluation) const {
    std::size_t waiting = 0;
    std::size_t unanswerable = 0;
    for (std::size_t i = 0; i < questions.size(); ++i) {
        const Question& question = questions[i];
        const std::vector<EvidencePlace>& places = (*evaluation.evidence)[i];
        const std::string where =
            question.line > 0 ? "Line " + std::to_string(question.line) : "Question " + std::to_string(i + 1);
        for (std::size_t j = 0; j < places.size(); ++j)
            if (places[j].state != EvidencePlace::State::Found)
                say(questionFile + ": " + where + ": " + explain(places[j], question, j));
        (question.unanswerable ? unanswerable : waiting) += places.empty() ? 1 : 0;
    }
    if (waiting > 0)
        say(questionFile + ": In no score: " + counted(waiting, "question") + " without evidence yet.");
    if (unanswerable > 0)
        say(questionFile + ": In no score: " + counted(unanswerable, "question") +
            " that the documents do not answer.");
    if (!questions.empty() && evaluation.scores.passages == 0)
        throw Error(ErrorCode::Damaged, "None of its evidence was found.",
                    "Check that the questions are about these documents.", questionFile);
}

std::size_t budgetOf(const Arguments& arguments, std::size_t usual) {
    const bool byTopK = std::any_of(arguments.settings.begin(), arguments.settings.end(),
                                    [](const auto& setting) { return setting.first == "top-k"; });
    if (byTopK && arguments.has("budget"))
        throw Error(ErrorCode::Option, "--top-k and --budget both say how much is retrieved.", "Give one of them.");
    return arguments.count("budget").value_or(byTopK ? 0 : usual);
}

} // namespace chunkscope::cli
