#include "core/corpus/batch/producer.h"

#include "core/base/sha256.h"
#include "core/base/utf8.h"
#include "core/base/version.h"
#include "core/corpus/generations/record_lines.h"
#include "core/corpus/generations/storage.h"
#include "core/corpus/project/project_json.h"
#include "core/corpus/record_models.h"
#include "core/read/foreign_files.h"
#include "core/read/formats.h"
#include "core/read/reader_version.h"
#include "core/recipe/options.h"
#include "core/recipe/overrides.h"
#include "core/recipe/recipe_json.h"

namespace chunkscope::batch {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t sniffedBytes = 8192;

/// The user's own rules count as masking, since they are the way to hide what `pii` does not know.
std::string maskingHashOf(const Recipe& recipe, const ModelHashes& models) {
    std::string rules = findOption("replace").get(recipe);
    if (recipe.clean.rules.has(Rule::Pii))
        for (const char* option : {"pii-kinds", "pii-region", "mask-names", "keep-names"})
            rules += '\n' + findOption(option).get(recipe);
    if (const auto model = models.find("name-model"); model != models.end())
        rules += '\n' + model->second.sha256;
    return sha256(rules);
}

bool sameWordLists(const Product& product) {
    return std::all_of(product.wordLists.begin(), product.wordLists.end(),
                       [](const auto& list) { return wordListSha256(list.first) == list.second; });
}

bool hasReview(const BatchDocument& document) {
    return document.inProject && !document.inProject->review.empty();
}

std::string reviewHashOf(const BatchDocument& document) {
    return hasReview(document) ? reviewHash(document.inProject->review) : "";
}

Outcome outcomeOf(Product product) {
    return {.status = product.status,
            .reason = product.reason,
            .rawSha256 = product.origin.rawSha256,
            .warnings = product.warnings,
            .product = std::move(product)};
}

Outcome unreadable(const Error& error, const fs::path& file) {
    // A film or an archive is no document, however large it is.
    const bool isForeign = error.code() == ErrorCode::Limit && !hasKnownEnding(file.filename().string()) &&
                           looksBinary(readSlice(file, 0, sniffedBytes));
    const DocumentReport report = reportOn(isForeign ? unknownBinaryError() : error, {});
    return {report.status, report.reason};
}

} // namespace

Producer::Producer(const Recipe& recipe, std::string tokenizerFingerprint, const BatchOptions& options,
                   const PreviousGeneration& previous, fs::path generation, const Work& work)
    : recipe_(recipe), tokenizerFingerprint_(std::move(tokenizerFingerprint)), options_(options), previous_(previous),
      generation_(std::move(generation)), models_(options.consent), usual_(planFor(recipe, work)) {}

Producer::Plan Producer::planFor(const Recipe& recipe, const Work& work) const {
    Plan plan{.read = recipe.read, .shownJson = publicRecipeJson(recipe)};
    for (const Option& option : allOptions())
        if (isDocumentOption(option.name) && option.get(recipe) != option.get(recipe_))
            plan.settings.emplace(option.name, option.get(recipe));

    Recipe shaping{recipe.read, recipe.clean, recipe.chunk, recipe.embedder, {}, recipe.dedupe};
    shaping.embedder.preset = shaping.embedder.queryPrefix = {};
    shaping.embedder.price = 0;
    const auto [embedder, finder] = loadRecordModels(models_, recipe, work);
    if (!embedder) {
        shaping.embedder.model = {};
    } else if (!recipe.embedder.model.empty()) {
        plan.models["embedding-model"] = {recipe.embedder.model, embedder->identity()};
    } else {
        shaping.retrieval.endpoint = recipe.retrieval.endpoint;
        shaping.retrieval.endpointModel = recipe.retrieval.endpointModel;
    }
    if (finder)
        plan.models["name-model"] = {recipe.clean.nameModel, finder->identity()};
    plan.shapingJson = recipeToJson(shaping);
    plan.maskingHash = maskingHashOf(recipe, plan.models);
    return plan;
}

std::map<std::string, std::string> Producer::metadataOf(const BatchDocument& document) const {
    std::map<std::string, std::string> metadata;
    if (const auto row = options_.metadata.find(document.docId); row != options_.metadata.end())
        metadata = row->second;
    if (const auto& own = document.inProject)
        metadata.insert(own->options.metadata.begin(), own->options.metadata.end());
    return metadata;
}

Outcome Producer::produce(const BatchDocument& document, std::size_t number, WorkerProcess& worker,
                          const std::stop_token& stop) const {
    if (const auto kind = document.inProject ? std::nullopt : ownKindOf(document.path))
        return {Status::Unsupported,
                "This is " + std::string(describe(*kind)) + " of Chunkscope's own, not a document." +
                    (kind == OwnKind::Project ? " Name it in place of the folder to apply it." : "")};
    const Recipe recipe =
        document.inProject ? recipeFor(recipe_, *document.inProject) : withOverridesFor(recipe_, document.docId);
    const bool isUsual = recipe.read == recipe_.read && recipe.clean == recipe_.clean && recipe.chunk == recipe_.chunk;
    const Plan plan = isUsual ? usual_ : planFor(recipe, {stop});
    std::optional<Product> before = previous_.productOf(document.docId);
    Outcome outcome = read(document, plan, number, before, worker, stop);
    outcome.settings = plan.settings;
    if (document.inProject)
        outcome.acceptedProblems = document.inProject->acceptedProblems;
    if (!before || before->status != Status::Ready)
        return outcome;
    outcome.maskingChanged = before->origin.maskingHash != plan.maskingHash;
    if (outcome.status != Status::Ready)
        keep(document, number, std::move(*before), outcome);
    return outcome;
}

Outcome Producer::read(const BatchDocument& document, const Plan& plan, std::size_t number,
                       const std::optional<Product>& before, WorkerProcess& worker, const std::stop_token& stop) const {
    std::string bytes;
    try {
        bytes = readFile(document.path, plan.read.maxFileMib);
    } catch (const Error& error) {
        return unreadable(error, document.path);
    }

    Task task{validUtf8(document.path.filename().string()), document.docId, plan.shapingJson, metadataOf(document),
              reviewHashOf(document)};
    const std::string rawSha256 = sha256(bytes);
    // The worker knows only its task and the bytes, so nothing else that the caller chose can shape a record.
    std::string key = toJson(task) + rawSha256 + tokenizerFingerprint_ + std::string(version()) + ' ' +
                      std::to_string(extractionVersion);
    for (const auto& [option, model] : plan.models)
        key += model.sha256;
    key = sha256(key);
    if (!options_.redo && before && before->origin.key == key && sameWordLists(*before) &&
        previous_.handOn(*before, generation_)) {
        Outcome outcome = outcomeOf(*before);
        outcome.reused = true;
        outcome.records = previous_.recordsFileOf(*before);
        return outcome;
    }

    if (hasReview(document))
        task.review = projectToJson({.documents = {{.id = document.docId, .review = document.inProject->review}}}, {});
    task.password = plan.read.password;
    task.cache = plan.read.cache;
    auto [product, records, text] = runTask(worker, task, bytes, stop);
    product.origin = {key,        rawSha256, std::string(version()), plan.shownJson, plan.maskingHash, task.reviewHash,
                      plan.models};
    Outcome outcome = outcomeOf(std::move(product));
    if (outcome.status == Status::Ready) {
        writeFile(textFile(generation_, outcome.product.textSha256), text);
        outcome.product.place.textChecksum = checksumOf(text);
        spool(records, number, outcome);
    }
    return outcome;
}

void Producer::keep(const BatchDocument& document, std::size_t number, Product before, Outcome& outcome) const {
    const std::optional<std::string> records =
        outcome.maskingChanged ? std::nullopt : previous_.handOn(before, generation_);
    if (!records) {
        outcome.warnings.emplace_back(outcome.maskingChanged
                                          ? "Its earlier chunks are not kept, because the masking rules have changed."
                                          : "Its earlier chunks are not kept, because their files were changed.");
        return;
    }
    if (before.origin.reviewHash != reviewHashOf(document))
        outcome.warnings.emplace_back("Its earlier chunks are kept, and do not have the review work done since.");
    // Metadata may say who can see a chunk, so it does not wait for the document to be mended.
    const std::string current = withMetadata(*records, metadataOf(document));
    if (current != *records)
        before.origin.key.clear();
    outcome.kept = true;
    outcome.product = std::move(before);
    spool(current, number, outcome);
}

void Producer::spool(std::string_view records, std::size_t number, Outcome& outcome) const {
    outcome.records = generation_ / spoolFolder / std::to_string(number);
    outcome.spooled = true;
    writeScratch(outcome.records, records);
    Product::Place& place = outcome.product.place;
    place = {.size = records.size(), .checksum = checksumOf(records), .textChecksum = place.textChecksum};
}

} // namespace chunkscope::batch
