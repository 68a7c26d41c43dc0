#include "app/cli/console.h"
#include "app/cli/tuning/tuning_inputs.h"
#include "core/export/tuning/tuning_report.h"
#include "core/recipe/recipe_json.h"
#include "core/retrieval/output/tuning_output.h"

namespace chunkscope::cli {

namespace {

Grid gridOf(const Arguments& arguments, const Recipe& recipe) {
    // Whoever lists the strategies to try expects those alone.
    const std::string parents = arguments.value("parents", arguments.has("strategies") ? "none" : "");
    return withLists(usualGrid(recipe), arguments.value("strategies"), arguments.value("sizes"),
                     arguments.value("overlaps"), parents);
}

} // namespace

Exit runTune(const Arguments& arguments) {
    const Work work = terminalWork();
    const std::size_t budget = budgetOf(arguments, defaultTokenBudget);
    TuningInputs inputs(arguments);
    SweepPlan plan{.recipe = inputs.recipe,
                   .grid = gridOf(arguments, inputs.recipe),
                   .questions = inputs.questions,
                   .retrieval = retrievalOf(inputs.recipe, *inputs.models, budget, work),
                   .allExact = arguments.has("exact")};
    if (!inputs.readDocuments(work))
        return inputs.status();
    if (budget == 0)
        say("At a fixed --top-k larger chunks always win. Leave it out to compare at an equal budget.");
    if (plan.retrieval.budget > 0 && !plan.retrieval.embeds() && !inputs.recipe.embedder.model.empty())
        say("The scores are lexical. Add --retriever dense or --retriever hybrid to search with the embedding model.");

    // Evidence that is nowhere is reported before the models run.
    const Collection collection = runAll(inputs.documents, inputs.recipe, work);
    inputs.reportEvidence(plan.scorer.evaluate(collection, plan.questions, {}, work));
    plan.documents = inputs.documents;
    const Sweep done = runSweep(plan, work);
    const std::optional<Recommendation> recommendation = recommend(done);
    print(arguments.has("json") ? sweepJson(done, recommendation, inputs.recipe)
                                : sweepText(done, recommendation, inputs.recipe));

    if (arguments.has("report"))
        writeFile(arguments.value("report"),
                  tuningReportHtml({plan, done, arguments.operands.front(), arguments.value("questions")}, work));
    if (arguments.has("output")) {
        Recipe advised = inputs.recipe;
        advised.chunk = adviceOf(recommendation, done, advised).options.value_or(advised.chunk);
        saveRecipe(advised, arguments.value("output"));
        say(arguments.value("output") + ": Saved " + describeInWords(advised.chunk) + ".");
    }
    return inputs.status();
}

} // namespace chunkscope::cli
