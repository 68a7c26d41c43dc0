#include "app/cli/console.h"
#include "app/cli/tuning/tuning_inputs.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/recipe/recipe_json.h"
#include "core/retrieval/output/tuning_output.h"

#include <algorithm>

namespace chunkscope::cli {

namespace {

/// A longer list would push the result off the screen.
constexpr std::size_t mostStraysNamed = 20;
constexpr std::size_t quotedCharacters = 48;

Collection aligned(const Collection& own, const std::string& file, Standing& side, const Work& work) {
    const std::vector<ForeignChunk> chunks = loadForeignChunks(file);
    const Alignment alignment = alignChunks(chunks, sourcesOf(own), work);
    addLosses(side, own, alignment);
    for (std::size_t i = 0; i < std::min(side.strays, mostStraysNamed); ++i) {
        const ForeignChunk& stray = chunks[alignment.strays[i]];
        say(file + ": Line " + std::to_string(stray.line) + ": The chunk \"" + excerpt(stray.text, quotedCharacters) +
            "\" is in no document.");
    }
    if (side.strays + side.lost > 0)
        say(file + ": Left out: " + counted(side.strays, "chunk") +
            ". Text in no chunk: " + counted(side.lost, "character") + ".");
    return withForeignChunks(own, chunks, alignment, work);
}

/// A saved recipe as side A. It is searched by the retriever of side B, and with B's embedding model unless it names
/// one of its own.
Recipe rivalOf(const std::string& file, const Recipe& b) {
    Recipe a = loadRecipe(file);
    a.budget.topK = b.budget.topK;
    a.retrieval.retriever = b.retrieval.retriever;
    if (!a.embedder.model.empty())
        return a;
    a.retrieval.endpoint = b.retrieval.endpoint;
    a.retrieval.endpointModel = b.retrieval.endpointModel;
    a.embedder.model = b.embedder.model;
    a.embedder.queryPrefix = b.embedder.queryPrefix;
    a.embedder.passagePrefix = b.embedder.passagePrefix;
    return a;
}

/// With the duplicates among the findings, as the window's Compare counts them.
Statistics inspectedStatistics(const Collection& collection, const Work& work) {
    Statistics total;
    for (const Member& member : collection)
        total += inspected(member.result, work).analysis->statistics;
    return total;
}

/// Measures side A, and adds the similarities of both sides where they have one embedding model.
Standing sideA(const std::string& file, TuningInputs& inputs, const Collection& own, const Collection& chunksOfB,
               Standing& b, const Scorer& scorer, const Work& work) {
    const bool isRecipe = asciiLower(file).ends_with(".json");
    const Recipe recipe = isRecipe ? rivalOf(file, inputs.recipe) : inputs.recipe;
    Standing a;
    const Collection chunks = isRecipe ? runAll(inputs.documents, recipe, work) : aligned(own, file, a, work);
    measure(a, chunks, inputs.questions, retrievalOf(recipe, *inputs.models, b.evaluation.retrieval.budget, work),
            scorer.branch(), work);
    a.statistics = inspectedStatistics(chunks, work);
    b.statistics = inspectedStatistics(chunksOfB, work);
    if (const auto embedder = inputs.models->embedder(inputs.recipe, work);
        embedder && embedder == inputs.models->embedder(recipe, work)) {
        addSimilarities(a, chunks, *embedder, work);
        addSimilarities(b, chunksOfB, *embedder, work);
    }
    return a;
}

} // namespace

Exit runEval(const Arguments& arguments) {
    const Work work = terminalWork();
    const bool compares = arguments.has("against");
    const std::size_t budget = budgetOf(arguments, compares ? defaultTokenBudget : 0);
    TuningInputs inputs(arguments);
    if (arguments.has("query") ? arguments.has("questions") || compares : inputs.questions.empty() && !compares)
        throw Error(
            ErrorCode::Option, "eval needs one thing to do.",
            "Give --questions FILE or a project with questions, --against FILE, or both; or else --query TEXT.");
    const Retrieval retrieval = retrievalOf(inputs.recipe, *inputs.models, budget, work);
    if (!inputs.readDocuments(work))
        return inputs.status();

    const Scorer scorer;
    const Collection own = runAll(inputs.documents, inputs.recipe, work);
    Standing b;
    const Collection chunks = arguments.has("chunks") ? aligned(own, arguments.value("chunks"), b, work) : own;
    if (arguments.has("query")) {
        const std::string query = validUtf8(arguments.value("query"));
        const std::vector<Hit> hits = scorer.search(chunks, query, retrieval, work);
        print(arguments.has("json") ? queryJson(chunks, query, hits) : queryText(chunks, query, hits));
        return inputs.status();
    }
    measure(b, chunks, inputs.questions, retrieval, scorer, work);
    inputs.reportEvidence(b.evaluation);
    const std::vector<Diagnosis> diagnoses = diagnose(scorer, chunks, inputs.questions, b.evaluation, work);
    const Standing a = compares ? sideA(arguments.value("against"), inputs, own, chunks, b, scorer, work) : Standing();
    const auto write = arguments.has("json") ? evaluationJson : evaluationText;
    print(write(b, compares ? &a : nullptr, inputs.questions, diagnoses));
    return inputs.status();
}

} // namespace chunkscope::cli
