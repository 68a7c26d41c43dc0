#include "core/pipeline/pipeline.h"

#include "core/analyze/similarity.h"
#include "core/base/error.h"
#include "core/chunk/shifts.h"
#include "core/chunk/strategy.h"
#include "core/models/models.h"
#include "core/pipeline/budgeting.h"
#include "core/pipeline/cleaning_figures.h"
#include "core/read/formats.h"
#include "core/recipe/options.h"

#include <future>
#include <utility>

namespace chunkscope {

namespace {

/// A shorter text is measured faster than a second thread starts.
constexpr std::size_t parallelFrom = std::size_t{256} << 10U;

std::shared_ptr<const Cleaned> cleanSource(const Source& source, const Document& extracted, const CleanOptions& options,
                                           const std::shared_ptr<const NameFinder>& nameFinder,
                                           const std::vector<TextCorrection>& corrections, const Work& work) {
    const auto cleaned =
        std::make_shared<Cleaned>(cleanDocument(extracted, options, work, {}, nameFinder, corrections));
    if (maskText(source.name, options, *cleaned) != source.name)
        cleaned->document.warnings.emplace_back("The file's name seems to hold personal data, and records carry it "
                                                "unmasked as their source. Rename the file before you export.");
    return cleaned;
}

} // namespace

/// What depends on the cleaned text alone.
struct Pipeline::Structure {
    Structure(std::shared_ptr<const Cleaned> text, const Work& work)
        : cleaned(std::move(text)), outline(cleaned->document, cleaned->language, work),
          words(wordRuler(cleaned->document.text)), chars(charRuler(cleaned->document.text)),
          sentences(sentenceRuler(cleaned->document.text, outline.sentences())) {}

    std::shared_ptr<const Cleaned> cleaned;
    Outline outline;
    std::unique_ptr<Ruler> words;
    std::unique_ptr<Ruler> chars;
    std::unique_ptr<Ruler> sentences;
};

/// A ruler, with what it must not outlive.
struct Pipeline::TokenIndex {
    TokenIndex(std::shared_ptr<const Cleaned> text, std::shared_ptr<const Tokenizer> by, const Work& work)
        : cleaned(std::move(text)), tokenizer(std::move(by)), ruler(tokenizer->index(cleaned->document.text, work)) {}

    std::shared_ptr<const Cleaned> cleaned;
    std::shared_ptr<const Tokenizer> tokenizer;
    std::unique_ptr<Ruler> ruler;
};

Pipeline::Pipeline(Source source, Services services)
    : Pipeline(std::make_shared<const Source>(std::move(source)), std::move(services)) {}

Pipeline::Pipeline(std::shared_ptr<const Source> source, Services services) : services_(std::move(services)) {
    last_.source = std::move(source);
}

void Pipeline::setModels(std::shared_ptr<const Models> models) {
    services_.models = std::move(models);
}

void Pipeline::setCorrections(std::vector<TextCorrection> corrections) {
    corrections_ = std::move(corrections);
}

std::shared_ptr<const Document> Pipeline::extract(const Recipe& recipe, const Work& work) {
    validate(recipe);
    // Where the text is kept does not change it.
    last_.recipe.read.cache = recipe.read.cache;
    if (!last_.extracted || recipe.read != last_.recipe.read) {
        // Corrections were placed in the earlier reading.
        corrections_.clear();
        last_.extracted =
            std::make_shared<const Document>(services_.read ? services_.read(*last_.source, recipe.read, work)
                                                            : readDocument(*last_.source, recipe.read, work));
        last_.recipe.read = recipe.read;
        last_.cleaned = nullptr;
    }
    return last_.extracted;
}

std::shared_ptr<const NameFinder> Pipeline::nameFinderFor(const Recipe& recipe, const Work& work) const {
    if (recipe.clean.nameModel.empty() || !recipe.clean.rules.has(Rule::Pii))
        return nullptr;
    // Going on with the rules alone would leave names in the text that the user believes to be masked.
    if (!services_.models)
        throw Error(ErrorCode::Option, "The recipe masks names with a model, and no models are available here.",
                    "Set --name-model to none.");
    return services_.models->nameFinder(recipe, work);
}

Result Pipeline::clean(const Recipe& recipe, const Work& work) {
    extract(recipe, work);
    if (!last_.cleaned || recipe.clean != last_.recipe.clean || corrections_ != last_.cleaned->corrections) {
        const auto nameFinder = nameFinderFor(recipe, work);
        try {
            last_.cleaned = cleanSource(*last_.source, *last_.extracted, recipe.clean, nameFinder, corrections_, work);
        } catch (const Error& error) {
            throw error.in(last_.source->label());
        }
        last_.recipe.clean = recipe.clean;
        last_.measured = nullptr;
        structure_ = nullptr;
        index_ = nullptr;
        last_.chatTokens = nullptr;
        chatIndex_ = nullptr;
        figures_ = nullptr;
    }
    return {recipe, last_.source, last_.extracted, last_.cleaned};
}

void Pipeline::measure(const Recipe& recipe, const Work& work) {
    if (!index_ || recipe.embedder.tokenizer != last_.recipe.embedder.tokenizer) {
        const auto tokenizer = loadTokenizer(recipe.embedder.tokenizer, work);
        const auto launch =
            !structure_ && last_.text().size() >= parallelFrom ? std::launch::async : std::launch::deferred;
        auto structure = std::async(
            launch, [&] { return structure_ ? structure_ : std::make_shared<const Structure>(last_.cleaned, work); });
        const auto index = std::make_shared<const TokenIndex>(last_.cleaned, tokenizer, work);
        structure_ = structure.get();
        index_ = index;
        last_.tokenizer = tokenizer;
        last_.recipe.embedder.tokenizer = recipe.embedder.tokenizer;
        last_.measured = nullptr;
        shifts_ = nullptr;
        figures_ = nullptr;
    }
    if (last_.measured && last_.measured->passagePrefix == recipe.embedder.passagePrefix)
        return;
    const auto prefix = std::make_shared<const std::string>(recipe.embedder.passagePrefix);
    last_.measured = {new MeasuredText{last_.document(), structure_->outline, *index_->ruler, *structure_->words,
                                       *structure_->chars, *structure_->sentences, *prefix, last_.tokenizer.get()},
                      [keptAlive = std::tuple(structure_, index_, prefix)](const MeasuredText* view) { delete view; }};
    last_.set = nullptr;
}

std::shared_ptr<const std::vector<float>> Pipeline::shiftsFor(const Recipe& recipe, const Work& work) {
    if (!descriptorOf(recipe.chunk.strategy).comparesMeaning)
        return nullptr;
    const auto embedder = services_.models ? services_.models->embedder(recipe, work) : nullptr;
    const std::size_t inputLimit = embedder ? recipe.embedder.inputLimit : 0;
    const std::string prefix = embedder ? recipe.embedder.passagePrefix : "";
    if (shifts_ && embedder == shiftsEmbedder_ && inputLimit == shiftsInputLimit_ && prefix == shiftsPrefix_)
        return shifts_;
    const MeasuredText& text = *last_.measured;
    const std::vector<Span>& sentences = text.outline.sentences();
    shifts_ = std::make_shared<const std::vector<float>>(
        embedder ? denseShifts(embedParts(text, inputLimit, *embedder, work), sentences, work)
                 : lexicalShifts(last_.text(), sentences, work));
    shiftsEmbedder_ = embedder;
    shiftsInputLimit_ = inputLimit;
    shiftsPrefix_ = prefix;
    return shifts_;
}

void Pipeline::cut(const Recipe& recipe, const Work& work) {
    try {
        const auto shifts = shiftsFor(recipe, work);
        if (last_.set && recipe.chunk == last_.recipe.chunk && shifts == last_.shifts)
            return;
        last_.set = std::make_shared<const ChunkSet>(
            chunkText(*last_.measured, recipe.chunk, work, shifts ? *shifts : std::span<const float>()));
        last_.shifts = shifts;
    } catch (const Error& error) {
        throw error.in(last_.source->label());
    }
    last_.recipe.chunk = recipe.chunk;
    last_.analysis = nullptr;
}

Result Pipeline::run(const Recipe& recipe, const Work& work) {
    clean(recipe, work);
    measure(recipe, work);
    cut(recipe, work);
    if (!last_.analysis || recipe.embedder.inputLimit != last_.recipe.embedder.inputLimit ||
        recipe.dedupe != last_.recipe.dedupe) {
        last_.analysis = std::make_shared<const Analysis>(analyzeChunks(*last_.measured, *last_.set, recipe, work));
        last_.inspection = nullptr;
    }
    last_.recipe = recipe;
    last_.models = services_.models;
    last_.budget = budgetFor(recipe, work);
    return last_;
}

Result Pipeline::inspect(const Recipe& recipe, const Work& work) {
    return last_ = inspected(run(recipe, work), work);
}

Budget Pipeline::budgetFor(const Recipe& recipe, const Work& work) {
    const BudgetOptions& options = recipe.budget;
    const bool standsIn = options.tokenizer.empty() && !options.preset.empty();
    const std::string name = standsIn                    ? EmbedderOptions().tokenizer
                             : options.tokenizer.empty() ? recipe.embedder.tokenizer
                                                         : options.tokenizer;
    const bool sameTokenizer = name == recipe.embedder.tokenizer;
    const auto tokenizer = sameTokenizer ? last_.tokenizer : loadTokenizer(name, work);
    if (!sameTokenizer && (!chatIndex_ || chatIndex_->tokenizer != tokenizer))
        chatIndex_ = std::make_shared<const TokenIndex>(last_.cleaned, tokenizer, work);
    const auto& index = sameTokenizer ? index_ : chatIndex_;
    last_.chatTokens = {index, index->ruler.get()};
    return budgetOf(
        last_, {.system = options.systemPrompt.empty() ? options.systemTokens : tokenizer->count(options.systemPrompt),
                .documentTokens = index->ruler->length({0, last_.text().size()}),
                .tokenizer = name,
                .approximate = standsIn || tokenizer->isEstimate()});
}

std::shared_ptr<const CleaningFigures> Pipeline::cleaningFigures(const Recipe& recipe, const Work& work) {
    clean(recipe, work);
    measure(recipe, work);
    if (!figures_)
        figures_ = std::make_shared<const CleaningFigures>(countCleaning(last_, work));
    return figures_;
}

} // namespace chunkscope
