#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/endpoint.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/corpus/folder.h"
#include "core/recipe/recipe_json.h"
#include "core/retrieval/tuning/tuning_report.h"

#include <algorithm>

namespace chunkscope::cli {

namespace {

/// A longer list would push the result off the screen.
constexpr std::size_t mostStraysNamed = 20;
constexpr std::size_t quotedCharacters = 48;

/// What both commands start from.
struct Inputs {
    Recipe recipe;
    Retrieval retrieval;
    std::vector<Question> questions;
    std::vector<Tunable> documents;
    /// A document of the folder could not be read. The others are still scored.
    bool failed = false;

    Exit status() const { return failed ? Exit::Failed : documents.empty() ? Exit::Empty : Exit::Ready; }
};

void readDocuments(const Arguments& arguments, Inputs& inputs, const Work& work) {
    const std::filesystem::path path = arguments.operands.front();
    const bool isFolder = std::filesystem::is_directory(path);
    // These would answer every question, were they taken for documents.
    const auto isOwnFile = [&](const std::filesystem::path& file) {
        std::error_code absent;
        for (const char* flag : {"questions", "chunks", "against", "recipe", "output"})
            if (std::filesystem::equivalent(file, arguments.value(flag), absent))
                return true;
        return false;
    };
    for (const FolderEntry& file : isFolder ? filesIn(path) : std::vector<FolderEntry>{{path, ""}}) {
        if (isFolder && isOwnFile(file.path))
            continue;
        try {
            Pipeline pipeline(loadSource(file.path, inputs.recipe.read.maxFileMib));
            const Result result = pipeline.clean(inputs.recipe, work);
            if (announce(result))
                inputs.documents.push_back(
                    {isFolder ? file.docId : result.source->name, std::move(pipeline), inputs.recipe.read});
        } catch (const Error& error) {
            if (!isFolder || error.code() == ErrorCode::Option)
                throw;
            say(error.what());
            inputs.failed = inputs.failed || error.code() != ErrorCode::Unsupported;
        }
    }
    if (isFolder && inputs.documents.empty())
        say(path.string() + ": No document has any text.");
}

Inputs inputsOf(const Arguments& arguments, std::size_t usualBudget, const Work& work) {
    Inputs inputs{arguments.recipe()};
    const Recipe& recipe = inputs.recipe;
    const bool byTopK = std::any_of(arguments.settings.begin(), arguments.settings.end(),
                                    [](const auto& setting) { return setting.first == "top-k"; });
    if (byTopK && arguments.has("budget"))
        throw Error(ErrorCode::Option, "--top-k and --budget both say how much is retrieved.", "Give one of them.");
    if (recipe.retrieval.retriever != Retriever::Lexical && recipe.retrieval.endpoint.empty())
        throw Error(ErrorCode::Option, "Dense and hybrid retrieval need embeddings.",
                    "Give --endpoint and --endpoint-model, or use --retriever lexical.");
    inputs.retrieval = {recipe.retrieval.retriever, embedderFor(arguments, recipe), recipe.budget.topK,
                        arguments.count("budget").value_or(byTopK ? 0 : usualBudget)};
    if (arguments.has("questions"))
        inputs.questions = loadQuestions(arguments.value("questions"));
    readDocuments(arguments, inputs, work);
    return inputs;
}

void sayEndpointFailed(const Error& error) {
    say(std::string(error.what()) + " The scores are lexical.");
}

void reportEvidence(const Arguments& arguments, const std::vector<Question>& questions, const Evaluation& evaluation) {
    const std::string file = arguments.value("questions");
    for (std::size_t i = 0; i < questions.size(); ++i)
        for (std::size_t j = 0; j < questions[i].evidence.size(); ++j)
            if (const Passage& passage = (*evaluation.evidence)[i][j]; passage.state != Passage::State::Found)
                say(file + ": Line " + std::to_string(questions[i].line) + ": " + explain(passage, questions[i], j));
    if (!questions.empty() && evaluation.scores.passages == 0)
        throw Error(ErrorCode::Damaged, "None of its evidence was found.",
                    "Check that the questions are about these documents.", file);
}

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

Exit runEval(const Arguments& arguments) {
    const bool compares = arguments.has("against");
    if (arguments.has("query") ? arguments.has("questions") || compares : !arguments.has("questions") && !compares)
        throw Error(ErrorCode::Option, "eval needs one thing to do.",
                    "Give --questions FILE, --against FILE or both; or else --query TEXT.");
    const Work work = terminalWork();
    Inputs inputs = inputsOf(arguments, compares ? defaultTokenBudget : 0, work);
    if (inputs.documents.empty())
        return inputs.status();

    const auto evaluate = [&](const Retrieval& retrieval) {
        for (Tunable& document : inputs.documents)
            document.pipeline.setEmbedder(retrieval.embedder);
        Scorer scorer;
        const Collection own = runAll(inputs.documents, inputs.recipe, work);
        Standing b;
        const Collection chunks = arguments.has("chunks") ? aligned(own, arguments.value("chunks"), b, work) : own;
        if (arguments.has("query")) {
            const std::string query = validUtf8(arguments.value("query"));
            const std::vector<Hit> hits = scorer.search(chunks, query, retrieval, work);
            return arguments.has("json") ? queryJson(chunks, query, hits) : queryText(chunks, query, hits);
        }
        measure(b, chunks, inputs.questions, retrieval, scorer, work);
        reportEvidence(arguments, inputs.questions, b.evaluation);

        Standing a;
        if (compares) {
            const std::string file = arguments.value("against");
            const Collection others = asciiLower(file).ends_with(".json")
                                          ? runAll(inputs.documents, loadRecipe(file), work)
                                          : aligned(own, file, a, work);
            measure(a, others, inputs.questions, retrieval, scorer, work);
            if (retrieval.embedder) {
                addSimilarities(a, others, *retrieval.embedder, work);
                addSimilarities(b, chunks, *retrieval.embedder, work);
            }
        }
        const Standing* other = compares ? &a : nullptr;
        return arguments.has("json") ? evaluationJson(b, other, inputs.questions) : evaluationText(b, other);
    };
    print(orLexical(inputs.retrieval, evaluate, sayEndpointFailed));
    return inputs.status();
}

Exit runTune(const Arguments& arguments) {
    const Grid grid = withLists(usualGrid(arguments.recipe()), arguments.value("strategies"), arguments.value("sizes"),
                                arguments.value("overlaps"));
    const Work work = terminalWork();
    const Inputs inputs = inputsOf(arguments, defaultTokenBudget, work);
    if (inputs.documents.empty())
        return inputs.status();
    if (inputs.retrieval.budget == 0)
        say("At a fixed --top-k larger chunks always win. Leave it out to compare at an equal budget.");

    const auto run = [&](const Retrieval& retrieval) {
        return sweep(inputs.documents, inputs.recipe, grid, inputs.questions, retrieval, work);
    };
    const Sweep done = orLexical(inputs.retrieval, run, sayEndpointFailed);
    reportEvidence(arguments, inputs.questions, done.current.evaluation);
    const auto recommendation = recommend(done, inputs.questions);
    const double price = inputs.recipe.embedder.price;
    print(arguments.has("json") ? sweepJson(done, recommendation, price)
                                : sweepText(done, grid, recommendation, price));
    if (arguments.has("output")) {
        if (!recommendation)
            throw Error(ErrorCode::Option, "There is no recommended recipe to write.",
                        "Give --questions a file with at least two questions.", arguments.value("output"));
        Recipe chosen = inputs.recipe;
        chosen.chunk = done.trials[recommendation->chosen].options;
        saveRecipe(chosen, arguments.value("output"));
    }
    return inputs.status();
}

} // namespace

std::vector<Command> tuningCommands() {
    const Flag questions{"questions", "JSONL", "The questions, with their evidence."};
    const Flag json{"json", "", "Print JSON."};
    return {{"eval",
             "Scores the chunks of a file or a folder on your questions.",
             "PATH",
             1,
             {questions,
              {"budget", "TOKENS", "Retrieve this many tokens, in place of the top k chunks."},
              {"chunks", "JSONL", "Score another tool's chunks, in place of the recipe's."},
              {"against", "FILE", "Compare with a recipe (.json) or another tool's chunks, within 1000 tokens."},
              {"query", "TEXT", "Show what one query retrieves, and whether its prompt fits."},
              json},
             runEval},
            {"tune",
             "Tries strategies, sizes and overlaps, and recommends a recipe.",
             "PATH",
             1,
             {questions,
              {"budget", "TOKENS", "Compare recipes within this many retrieved tokens; 1000 if not given."},
              {"strategies", "NAME,...", "The strategies to try; all if not given."},
              {"sizes", "N,...", "The sizes to try; six usual ones if not given."},
              {"overlaps", "N|N%,...", "The overlaps to try; 0%,10%,20% if not given."},
              {"output", "RECIPE", "Save the recommended recipe.", Flag::Count::Optional, 'o'},
              json},
             runTune}};
}

} // namespace chunkscope::cli
