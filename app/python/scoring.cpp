#include "app/python/bindings.h"
#include "core/base/utf8.h"
#include "core/clean/clean.h"
#include "core/corpus/chunker.h"
#include "core/corpus/project/input_report.h"
#include "core/corpus/project/scoring_inputs.h"
#include "core/corpus/record_models.h"
#include "core/export/tuning/tuning_report.h"
#include "core/retrieval/output/tuning_output.h"

#include <array>

namespace chunkscope::python {

namespace {

/// An opened input. Python sets its members, calls one of the last three methods, and then issues the warnings.
class OpenInput {
public:
    explicit OpenInput(const std::string& path)
        : input_(interruptibly([&](const Work& work) { return openInput(path, {}, work); })) {
        recipe = input_.project.recipe;
        questionFile_ = path;
        if (const std::string notice = input_.notice(); !notice.empty())
            warnings.push_back(validUtf8(path + ": " + notice));
    }

    void loadQuestionFile(const std::string& file) {
        input_.project.questions = loadQuestions(file);
        input_.remove(file);
        questionFile_ = file;
        hasQuestionFile_ = true;
    }

    void setQuestions(const std::string& jsonLines) {
        questionFile_ = "questions";
        try {
            input_.project.questions = parseQuestions(jsonLines);
        } catch (const Error& error) {
            throw error.in(questionFile_);
        }
    }

    /// A budget of 0 stands for the recipe's top k.
    std::string evaluate(std::size_t budget) {
        return interruptibly([&](const Work& work) {
            ScoringInputs inputs = scoringInputs();
            const Retrieval retrieval = retrievalOf(recipe, *inputs.models, budget, work);
            const Collection chunks = readAndChunk(inputs, work);
            const Scorer scorer;
            Standing standing;
            measure(standing, chunks, inputs.questions, retrieval, scorer, work);
            inputs.reportEvidence(standing.evaluation);
            return evaluationJson(standing, nullptr, inputs.questions,
                                  diagnose(scorer, chunks, inputs.questions, standing.evaluation, work));
        });
    }

    /// `lists` are those of `withLists`. Gives the advised recipe, and the sweep as JSON and as text.
    auto tune(std::size_t budget, const std::array<std::string, 4>& lists, bool exact, const std::string& reportFile) {
        return interruptibly([&](const Work& work) {
            ScoringInputs inputs = scoringInputs();
            inputs.input.remove(reportFile);
            SweepPlan plan{.recipe = recipe,
                           .grid = withLists(usualGrid(recipe), lists[0], lists[1], lists[2], lists[3]),
                           .questions = inputs.questions,
                           .retrieval = retrievalOf(recipe, *inputs.models, budget, work),
                           .allExact = exact};
            const Collection chunks = readAndChunk(inputs, work);
            inputs.reportEvidence(plan.scorer.evaluate(chunks, plan.questions, {}, work));
            plan.documents = inputs.documents;
            const Sweep sweep = runSweep(plan, work);
            const std::optional<Recommendation> recommendation = recommend(sweep);
            if (!reportFile.empty())
                writeFile(reportFile,
                          tuningReportHtml({plan, sweep, input_.path, hasQuestionFile_ ? questionFile_ : ""}, work));
            Recipe advised = recipe;
            advised.chunk = adviceOf(recommendation, sweep, recipe).options.value_or(recipe.chunk);
            return std::tuple(advised, sweepJson(sweep, recommendation, recipe),
                              sweepText(sweep, recommendation, recipe));
        });
    }

    std::string report() {
        return interruptibly([&](const Work& work) {
            const Services services = prepare();
            loadRecordModels(*services.models, recipe, work);
            std::vector<DocumentReport> reports;
            std::vector<AcceptedProblems> accepted;
            for (const ProjectDocument* document : input_.documents()) {
                reports.push_back(reportOnDocument(input_, *document, services, work));
                reports.back().name = document->id;
                accepted.push_back(document->acceptedProblems);
            }
            settleProblems(reports, accepted);
            return reportJson(reports, recipe);
        });
    }

    /// At first a project's own, or the default one.
    Recipe recipe;
    bool useEndpoint = false;
    std::vector<std::string> warnings;

private:
    Services prepare() {
        checkCleaning(recipe.clean);
        refuseUnaskedDownload(recipe);
        input_.project.recipe = recipe;
        return {sharedModels(recipe, useEndpoint)};
    }

    ScoringInputs scoringInputs() {
        Services services = prepare();
        return {input_, std::move(services), [this](const std::string& text) { warnings.push_back(validUtf8(text)); }};
    }

    Collection readAndChunk(ScoringInputs& inputs, const Work& work) const {
        if (!inputs.readDocuments(work))
            throw Error(ErrorCode::Damaged, "There is no text to score.", "`health` says why.", input_.path.string());
        if (inputs.questions.empty())
            throw Error(ErrorCode::Option, "There are no questions.", "Give `questions`, or a project that has some.");
        return runAll(inputs.documents, recipe, work);
    }

    Input input_;
    std::string questionFile_;
    bool hasQuestionFile_ = false;
};

} // namespace

void bindInput(py::module_& module) {
    py::class_<OpenInput>(module, "Input")
        .def(py::init<const std::string&>())
        .def_readwrite("recipe", &OpenInput::recipe)
        .def_readwrite("use_endpoint", &OpenInput::useEndpoint)
        .def_readonly("warnings", &OpenInput::warnings)
        .def("load_questions", &OpenInput::loadQuestionFile)
        .def("set_questions", &OpenInput::setQuestions)
        .def("evaluate", &OpenInput::evaluate)
        .def("tune", &OpenInput::tune)
        .def("report", &OpenInput::report);
}

} // namespace chunkscope::python
