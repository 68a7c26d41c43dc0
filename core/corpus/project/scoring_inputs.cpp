#include "core/corpus/project/scoring_inputs.h"

#include "core/base/wording.h"

namespace chunkscope {

ScoringInputs::ScoringInputs(Input opened, Services services, Warn warn)
    : input(std::move(opened)), recipe(input.project.recipe), models(services.models),
      questions(input.project.questions), questionFile(input.path.string()), services_(std::move(services)),
      warn_(std::move(warn)) {}

bool ScoringInputs::readDocuments(const Work& work) {
    for (const ProjectDocument* document : input.documents()) {
        try {
            const auto withOwnSettings = [document](const Recipe& shared) { return recipeFor(shared, *document); };
            const Recipe own = withOwnSettings(recipe);
            Pipeline pipeline(loadSource(document->path, own.read.maxFileMib), services_);
            const Result result = pipeline.clean(own, work);
            for (const std::string& warning : result.document().warnings)
                warn_(result.source->label() + ": warning: " + warning);
            if (const auto reason = result.emptyReason())
                warn_(result.source->label() + ": empty: " + *reason);
            else
                documents.push_back({input.kind == Input::Kind::File ? result.source->name : document->id,
                                     std::move(pipeline), own.read, withOwnSettings});
        } catch (const Error& error) {
            if (input.isOneDocument() || error.code() == ErrorCode::Option)
                throw;
            warn_(error.what());
            failed = failed || error.code() != ErrorCode::Unsupported;
        }
    }
    if (!input.isOneDocument() && documents.empty())
        warn_(input.path.string() + ": No document has any text.");
    return !documents.empty();
}

void ScoringInputs::reportEvidence(const Evaluation& evaluation) const {
    std::size_t waiting = 0;
    std::size_t unanswerable = 0;
    for (std::size_t i = 0; i < questions.size(); ++i) {
        const Question& question = questions[i];
        const std::vector<EvidencePlace>& places = (*evaluation.evidence)[i];
        const std::string where =
            question.line > 0 ? "Line " + std::to_string(question.line) : "Question " + std::to_string(i + 1);
        for (std::size_t j = 0; j < places.size(); ++j)
            if (places[j].state != EvidencePlace::State::Found)
                warn_(questionFile + ": " + where + ": " + explain(places[j], question, j));
        (question.unanswerable ? unanswerable : waiting) += places.empty() ? 1 : 0;
    }
    if (waiting > 0)
        warn_(questionFile + ": In no score: " + counted(waiting, "question") + " without evidence yet.");
    if (unanswerable > 0)
        warn_(questionFile + ": In no score: " + counted(unanswerable, "question") +
              " that the documents do not answer.");
    if (!questions.empty() && evaluation.scores.passages == 0)
        throw Error(ErrorCode::Damaged, "None of its evidence was found.",
                    "Check that the questions are about these documents.", questionFile);
}

} // namespace chunkscope
