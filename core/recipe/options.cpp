#include "core/recipe/options.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/recipe/model_files/model_card.h"
#include "core/recipe/model_presets.h"
#include "core/recipe/option_values.h"
#include "core/recipe/overrides.h"

#include <fmt/core.h>

#include <type_traits>

namespace chunkscope {

namespace {

using Type = Option::Type;
using enum Option::Role;
using Choices = std::initializer_list<Choice>;

constexpr double largestCount = 1'000'000'000;
/// Offsets are kept in 32 bits.
constexpr double largestMib = 4000;

#define CHUNKSCOPE_CHOICE(id, name, label, help) {name, label, help},
const Choices strategies{CHUNKSCOPE_STRATEGIES(CHUNKSCOPE_CHOICE)};
#undef CHUNKSCOPE_CHOICE
const Choices units{{"tokens", "Tokens", "As the tokenizer counts them, with the model's special tokens."},
                    {"words", "Words", "Runs of characters that are not white space."},
                    {"chars", "Characters", "Unicode code points."},
                    {"sentences", "Sentences", "A heading, a table row and a line of code each count as one."}};
const Choices contexts{{"auto", "Headings and table header", "Adds the heading path and a continued table's header."},
                       {"none", "None", "Adds nothing to a chunk's text."}};
const Choices separatorSides{{"start", "Start of the next piece", "The separator opens the piece after it."},
                             {"end", "End of the piece before", "The separator closes the piece before it."}};
const Choices ocrModes{{"auto", "Where needed", "Recognises pages that have next to no text layer."},
                       {"off", "Off", "Never recognises text."},
                       {"always", "Always", "Recognises every page, and ignores its text layer."}};
const Choices switches{{"off", "Off", ""}, {"on", "On", ""}};
const Choices dedupeModes{{"off", "Keep all", "Duplicates are findings only."},
                          {"exact", "Drop exact", "Exports leave out exact repeats."},
                          {"near", "Drop near", "Exports also leave out near repeats, unless their numbers differ."}};
const Choices retrievers{{"lexical", "Lexical (BM25)", "Ranks by shared words. Needs no model."},
                         {"dense", "Dense", "Ranks by the vectors of an embedding model or an endpoint."},
                         {"hybrid", "Hybrid", "Fuses the lexical and the dense ranking."}};

/// Completes an option with the functions that read and write its field.
template <class Stage, class Value>
Option bound(Stage Recipe::* stage, Value Stage::* field, Option option) {
    constexpr bool isChoice = std::is_enum_v<Value> || std::is_same_v<Value, bool>;
    const Option facts = option;
    option.get = [=](const Recipe& recipe) {
        if constexpr (isChoice)
            return std::string(facts.choices[static_cast<std::size_t>(recipe.*stage.*field)].name);
        else
            return option_values::spell(facts, recipe.*stage.*field);
    };
    option.set = [=](Recipe& recipe, std::string_view text) {
        if constexpr (isChoice)
            recipe.*stage.*field = static_cast<Value>(option_values::parseChoice(facts, text));
        else
            option_values::parse(facts, text, recipe.*stage.*field);
    };
    return option;
}

ModelPreset presetNamed(const std::vector<ModelPreset>& presets, std::string_view option, std::string_view name) {
    std::vector<std::string> names{"none"};
    for (const ModelPreset& preset : presets) {
        if (preset.name == name)
            return preset;
        names.push_back(preset.name);
    }
    throw option_values::wrongValue(findOption(option), name, "one of " + joined(names, ", "));
}

bool namesNothing(std::string_view name) {
    return name.empty() || name == "none";
}

void setEmbedder(Recipe& recipe, std::string_view name) {
    EmbedderOptions& embedder = recipe.embedder;
    if (namesNothing(name) && embedder.preset.empty())
        return;
    const ModelPreset preset = namesNothing(name) ? ModelPreset{.tokenizer = EmbedderOptions().tokenizer}
                                                  : presetNamed(loadModelPresets().embedding, "embedder", name);
    embedder.preset = preset.name;
    embedder.tokenizer = preset.tokenizer;
    embedder.inputLimit = preset.limit;
}

/// What a model's own files say, as far as they are on this computer. It does not fail, since a recipe must open
/// without its model: what is wrong with a model is said when it is loaded.
ModelCard cardIfPresent(const std::string& source) {
    try {
        const std::optional<std::filesystem::path> folder = folderOfModel(source);
        return folder ? readModelCard(*folder) : ModelCard();
    } catch (const Error&) {
        return {};
    }
}

void setEmbeddingModel(Recipe& recipe, std::string_view name) {
    EmbedderOptions& embedder = recipe.embedder;
    if (namesNothing(name)) {
        if (!embedder.model.empty())
            embedder = {.price = embedder.price};
        return;
    }
    embedder.model = name;
    const std::string source = sourceOfModel(embedder.model);
    const ModelPreset preset = presetOfModel(embedder.model).value_or(ModelPreset());
    const ModelCard card = cardIfPresent(source);
    const bool isOwnPreset = preset.source == source;
    embedder.tokenizer = isOwnPreset ? preset.tokenizer : source;
    embedder.inputLimit = isOwnPreset || card.inputLimit == 0 ? preset.limit : card.inputLimit;
    embedder.queryPrefix = preset.queryPrefix.empty() ? card.queryPrefix : preset.queryPrefix;
    embedder.passagePrefix = preset.passagePrefix.empty() ? card.passagePrefix : preset.passagePrefix;
}

void setReranker(Recipe& recipe, std::string_view name) {
    recipe.retrieval.reranker = namesNothing(name) ? "" : name;
}

void setNameModel(Recipe& recipe, std::string_view name) {
    recipe.clean.nameModel = namesNothing(name) ? "" : name;
}

void setModel(Recipe& recipe, std::string_view name) {
    const ModelPreset preset = namesNothing(name) ? ModelPreset{.limit = recipe.budget.window}
                                                  : presetNamed(loadModelPresets().chat, "model", name);
    recipe.budget.preset = preset.name;
    recipe.budget.tokenizer = preset.tokenizer;
    recipe.budget.window = preset.limit;
}

Option settingAll(Option option, void (*set)(Recipe&, std::string_view)) {
    option.set = set;
    return option;
}

std::vector<Option> makeTable() {
    const auto read = [](auto field, const Option& option) { return bound(&Recipe::read, field, option); };
    const auto clean = [](auto field, const Option& option) { return bound(&Recipe::clean, field, option); };
    const auto chunk = [](auto field, const Option& option) { return bound(&Recipe::chunk, field, option); };
    const auto embedder = [](auto field, const Option& option) { return bound(&Recipe::embedder, field, option); };
    const auto budget = [](auto field, const Option& option) { return bound(&Recipe::budget, field, option); };
    const auto dedupe = [](auto field, const Option& option) { return bound(&Recipe::dedupe, field, option); };
    const auto retrieval = [](auto field, const Option& option) { return bound(&Recipe::retrieval, field, option); };
    return {
        chunk(&ChunkOptions::strategy,
              {"strategy", "Strategy", "Where to cut.", Type::Choice, Shapes, 0, 0, strategies}),
        chunk(&ChunkOptions::unit, {"unit", "Unit", "What size and overlap count.", Type::Choice, Shapes, 0, 0, units}),
        chunk(&ChunkOptions::size, {"size", "Size", "The most that a chunk holds, its context included.", Type::Integer,
                                    Shapes, 1, largestCount}),
        chunk(&ChunkOptions::overlap,
              {"overlap", "Overlap",
               "The most that a chunk repeats of the one before: a count, or a share such as 15%.", Type::Amount,
               Shapes, 0, largestCount}),
        chunk(&ChunkOptions::minSize,
              {"min-size", "Minimum size", "Smaller sections join a neighbour, and smaller chunks are called tiny.",
               Type::Amount, Shapes, 0, largestCount}),
        chunk(&ChunkOptions::parentSize, {"parent-size", "Parent size",
                                          "Cuts the text into parents of this size, and each parent into chunks. A "
                                          "search finds a chunk and returns its parent. 0 for no parents.",
                                          Type::Integer, Shapes, 0, largestCount}),
        chunk(&ChunkOptions::context,
              {"context", "Context", "What structure and topic put before a chunk's text. It counts against the size.",
               Type::Choice, Shapes, 0, 0, contexts}),
        chunk(&ChunkOptions::separators,
              {"separators", "Separators", "For recursive: a JSON array, from coarse to fine.", Type::Json, Shapes}),
        chunk(&ChunkOptions::keepSeparator,
              {"keep-separator", "Keep separator", "For recursive: where a separator stays.", Type::Choice, Shapes, 0,
               0, separatorSides}),

        settingAll(
            embedder(&EmbedderOptions::preset,
                     {"embedder", "Embedder", "An embedding model's preset. Sets the tokenizer and input limit."}),
            setEmbedder),
        settingAll(embedder(&EmbedderOptions::model,
                            {"embedding-model", "Embedding model",
                             "A model that runs on this computer: a preset, hf:OWNER/MODEL or a folder. "
                             "Sets the tokenizer, input limit and prefixes."}),
                   setEmbeddingModel),
        embedder(
            &EmbedderOptions::queryPrefix,
            {"query-prefix", "Query prefix", "Put before each question that is embedded, such as \"query: \" for e5."}),
        embedder(&EmbedderOptions::passagePrefix,
                 {"passage-prefix", "Passage prefix",
                  "Put before each chunk that is embedded. It counts against the size, and is in no record.",
                  Type::Text, Shapes}),
        embedder(&EmbedderOptions::tokenizer,
                 {"tokenizer", "Tokenizer",
                  "cl100k_base, o200k_base, estimate-words, estimate-chars, hf:OWNER/MODEL or a tokenizer.json.",
                  Type::Text, Shapes}),
        embedder(&EmbedderOptions::inputLimit,
                 {"input-limit", "Input limit", "The tokens that the embedding model reads of a chunk; 0 for all.",
                  Type::Integer, Saved, 0, largestCount}),
        embedder(&EmbedderOptions::price,
                 {"price", "Price", "What embedding a million tokens costs.", Type::Number, Saved, 0, 1'000'000}),

        clean(&CleanOptions::rules, {"clean", "Cleaning", "Presets and rules, such as standard,pii,-hyphens."}),
        clean(&CleanOptions::language,
              {"language", "Language", "A BCP 47 code for sentence rules and the word list. Detected if not given.",
               Type::Text, Shapes}),
        clean(&CleanOptions::replacements,
              {"replace", "Your own rules", R"(PCRE2 rules, as [{"find": PATTERN, "replace": TEXT}].)", Type::Json}),
        clean(&CleanOptions::piiKinds,
              {"pii-kinds", "Kinds to mask", "What pii masks, of email, phone, card, iban, ip, ssn and person."}),
        clean(&CleanOptions::piiRegion,
              {"pii-region", "Phone region", "The country of phone numbers without a prefix."}),
        clean(&CleanOptions::maskNames,
              {"mask-names", "Names to mask", "Names that pii always masks, as a JSON array.", Type::Json, Private}),
        clean(&CleanOptions::keepNames,
              {"keep-names", "Names to keep", "Names that pii never masks, as a JSON array.", Type::Json}),
        settingAll(clean(&CleanOptions::nameModel,
                         {"name-model", "Name model",
                          "A model that finds people's names for pii: a preset, hf:OWNER/MODEL or a folder."}),
                   setNameModel),
        dedupe(&DedupeOptions::mode, {"dedupe", "Duplicates", "Which repeated chunks exports leave out.", Type::Choice,
                                      Saved, 0, 0, dedupeModes}),
        dedupe(&DedupeOptions::threshold,
               {"dedupe-threshold", "Near threshold", "The similarity from which chunks are near twins.", Type::Number,
                Saved, 0.5, 1}),

        settingAll(
            budget(&BudgetOptions::preset, {"model", "Chat model", "A chat model's preset. Sets the context window."}),
            setModel),
        budget(&BudgetOptions::tokenizer,
               {"model-tokenizer", "Chat model's tokenizer", "The tokenizer that the context budget is counted with."}),
        budget(&BudgetOptions::window, {"window", "Context window", "The chat model's window, in tokens.",
                                        Type::Integer, Saved, 1, largestCount}),
        budget(&BudgetOptions::systemTokens,
               {"system-tokens", "System prompt", "The tokens that the system prompt takes.", Type::Integer, Saved, 0,
                largestCount}),
        budget(&BudgetOptions::systemPrompt,
               {"system-prompt", "System prompt text", "The prompt itself. Its count replaces --system-tokens."}),
        budget(&BudgetOptions::outputTokens, {"output-tokens", "Output reserve", "The tokens kept free for the answer.",
                                              Type::Integer, Saved, 0, largestCount}),
        budget(&BudgetOptions::topK,
               {"top-k", "Chunks retrieved", "How many chunks go into one prompt.", Type::Integer, Saved, 1, 100'000}),
        retrieval(&RetrievalOptions::retriever, {"retriever", "Search", "How chunks are ranked for a question.",
                                                 Type::Choice, Saved, 0, 0, retrievers}),
        retrieval(&RetrievalOptions::stemming,
                  {"stemming", "Stemming",
                   "Lets the lexical search match \"loans\" with \"loan\": off, auto, or a language such as english."}),
        settingAll(retrieval(&RetrievalOptions::reranker,
                             {"reranker", "Reranker",
                              "A cross-encoder that reorders the first hits: a preset, hf:OWNER/MODEL or a folder."}),
                   setReranker),
        retrieval(&RetrievalOptions::rerankDepth,
                  {"rerank-depth", "Hits reranked", "How many of the first hits the reranker reorders.", Type::Integer,
                   Saved, 1, 10'000}),
        retrieval(&RetrievalOptions::neighbours,
                  {"neighbours", "Neighbours", "A hit also returns this many chunks on either side.", Type::Integer,
                   Saved, 0, 1000}),
        retrieval(&RetrievalOptions::endpoint,
                  {"endpoint", "Endpoint", "An OpenAI-compatible server, such as http://localhost:11434/v1."}),
        retrieval(&RetrievalOptions::endpointModel,
                  {"endpoint-model", "Endpoint's model", "The embedding model's name at that server."}),

        read(&ReadOptions::format,
             {"as", "Read as", "The format, such as text, markdown or html. By content and ending if not given.",
              Type::Text, Shapes}),
        read(&ReadOptions::encoding,
             {"encoding", "Encoding", "Such as windows-1252. If not given: what the file declares, else UTF-8."}),
        read(&ReadOptions::password,
             {"password", "Password", "Opens an encrypted PDF. Never saved.", Type::Text, Local}),
        read(&ReadOptions::ocr,
             {"ocr", "OCR", "When to recognise text in pictures.", Type::Choice, Saved, 0, 0, ocrModes}),
        read(&ReadOptions::ocrLanguage, {"ocr-language", "OCR language", "Tesseract's names, such as eng or deu+fra."}),
        read(&ReadOptions::cache,
             {"cache", "Cache", "Whether slow extractions and embeddings are kept on disk. Never saved in a recipe.",
              Type::Choice, Local, 0, 0, switches}),
        read(&ReadOptions::maxFileMib,
             {"max-file-mib", "File limit", "The largest file, in MiB.", Type::Integer, Saved, 1, largestMib}),
        read(&ReadOptions::maxUnpackedMib,
             {"max-unpacked-mib", "Unpacked limit", "The most that an archive unpacks to, in MiB.", Type::Integer,
              Saved, 1, largestMib}),
        read(&ReadOptions::maxNesting, {"max-nesting", "Nesting limit", "The deepest markup, archives or mail parts.",
                                        Type::Integer, Saved, 1, 4096}),
        read(&ReadOptions::maxPages,
             {"max-pages", "Page limit", "The most pages of a document.", Type::Integer, Saved, 1, largestCount}),
        read(&ReadOptions::maxPixels, {"max-pixels", "Pixel limit", "Larger pages are rendered smaller.", Type::Integer,
                                       Saved, 10'000, largestCount}),
        chunk(&ChunkOptions::maxChunks,
              {"max-chunks", "Chunk limit", "The most chunks of a document.", Type::Integer, Saved, 1, largestCount}),
        overridesOption(),
    };
}

bool holdsCredentials(std::string_view address) {
    const std::string query = asciiLower(address.substr(std::min(address.find('?'), address.size())));
    return address.find('@') < address.find_first_of("/?#", address.find("//") + 2) ||
           query.find("key=") != query.npos || query.find("token=") != query.npos;
}

} // namespace

const std::vector<Option>& allOptions() {
    static const std::vector<Option> table = makeTable();
    return table;
}

const Option& findOption(std::string_view name) {
    for (const Option& option : allOptions())
        if (option.name == name)
            return option;
    throw Error(ErrorCode::Option, fmt::format("There is no option \"{}\".", name),
                "\"chunkscope-cli chunk --help\" lists them.");
}

Recipe withSettings(Recipe recipe, const Settings& settings) {
    for (const auto& setting : settings)
        findOption(setting.first);
    for (const Option& option : allOptions())
        for (const auto& [name, value] : settings)
            if (name == option.name)
                option.set(recipe, value);
    validate(recipe);
    return recipe;
}

void validate(const Recipe& recipe) {
    Recipe scratch;
    for (const Option& option : allOptions())
        if (option.maximum > 0)
            option.set(scratch, option.get(recipe));

    const ChunkOptions& chunk = recipe.chunk;
    if (chunk.overlap.of(chunk.size) >= chunk.size)
        throw Error(ErrorCode::Option,
                    fmt::format("An overlap of {} leaves no room for new text at a size of {}.",
                                chunk.overlap.of(chunk.size), chunk.size),
                    "Make --overlap smaller than --size.");
    if (chunk.parentSize > 0 && chunk.parentSize <= chunk.size)
        throw Error(
            ErrorCode::Option,
            fmt::format("A parent of size {} is no larger than its chunks of size {}.", chunk.parentSize, chunk.size),
            "Make --parent-size larger than --size, or 0 for no parents.");
    if (holdsCredentials(recipe.retrieval.endpoint))
        throw Error(ErrorCode::Option, "The endpoint's address holds a user name or a key, which recipes would save.",
                    "Take it out, and put the key in CHUNKSCOPE_API_KEY.");
    if (chunk.separators.empty())
        throw Error(ErrorCode::Option, "--separators is empty.", R"(Give at least one, such as ["\n\n", ""].)");
}

const Choice& describe(Strategy strategy) {
    return strategies.begin()[static_cast<std::size_t>(strategy)];
}

const Choice& describe(Unit unit) {
    return units.begin()[static_cast<std::size_t>(unit)];
}

} // namespace chunkscope
