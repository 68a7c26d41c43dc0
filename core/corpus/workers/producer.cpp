#include "core/corpus/workers/producer.h"

#include "core/base/sha256.h"
#include "core/base/utf8.h"
#include "core/base/version.h"
#include "core/corpus/batch/record_lines.h"
#include "core/corpus/batch/storage.h"
#include "core/corpus/project/project_json.h"
#include "core/read/foreign_files.h"
#include "core/read/formats.h"
#include "core/recipe/options.h"
#include "core/recipe/recipe_json.h"

namespace chunkscope::batch {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t sniffedBytes = 8192;

/// The user's own rules count as masking, since they are the way to hide what `pii` does not know.
std::string maskingHashOf(const Recipe& recipe) {
    std::string rules = findOption("replace").get(recipe);
    if (recipe.clean.rules.has(Rule::Pii))
        for (const char* option : {"pii-kinds", "pii-region", "mask-names", "keep-names"})
            rules += '\n' + findOption(option).get(recipe);
    return sha256(rules);
}

bool sameWordLists(const Product& product) {
    return std::all_of(product.wordLists.begin(), product.wordLists.end(),
                       [](const auto& list) { return wordListSha256(list.first) == list.second; });
}

std::string reviewHashOf(const BatchDocument& document) {
    return document.review ? reviewHash(*document.review) : "";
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
                   const Earlier& earlier, fs::path generation)
    : recipe_(recipe), tokenizerFingerprint_(std::move(tokenizerFingerprint)), options_(options), earlier_(earlier),
      generation_(std::move(generation)),
      useEndpoint_(options.useEndpoint && recipe.chunk.strategy == Strategy::Topic &&
                   !recipe.retrieval.endpoint.empty()),
      usual_(spell(recipe.read)), maskingHash_(maskingHashOf(recipe)) {}

Producer::Spelled Producer::spell(const ReadOptions& read) const {
    Recipe recipe = recipe_;
    recipe.read = read;
    std::string shown = publicRecipeJson(recipe);
    recipe.budget = {};
    recipe.embedder.preset = {};
    recipe.embedder.price = 0;
    recipe.retrieval.retriever = {};
    if (!useEndpoint_)
        recipe.retrieval = {};
    return {recipeToJson(recipe), std::move(shown)};
}

std::map<std::string, std::string> Producer::metadataOf(const BatchDocument& document) const {
    std::map<std::string, std::string> metadata;
    if (const auto row = options_.metadata.find(document.docId); row != options_.metadata.end())
        metadata = row->second;
    if (document.options)
        metadata.insert(document.options->metadata.begin(), document.options->metadata.end());
    return metadata;
}

Outcome Producer::produce(const BatchDocument& document, std::size_t number, WorkerProcess& worker) const {
    std::optional<Product> before = earlier_.productOf(document.docId);
    Outcome outcome = read(document, number, before, worker);
    if (!before || before->status != Status::Ready)
        return outcome;
    outcome.maskingChanged = before->origin.maskingHash != maskingHash_;
    if (outcome.status != Status::Ready)
        keep(document, number, std::move(*before), outcome);
    return outcome;
}

Outcome Producer::read(const BatchDocument& document, std::size_t number, const std::optional<Product>& before,
                       WorkerProcess& worker) const {
    if (isProjectFile(document.path))
        return {Status::Unsupported, "This is a project, not a document. Name it in place of the folder to apply it."};
    const ReadOptions read = document.options ? recipeFor(recipe_, *document.options).read : recipe_.read;
    std::string bytes;
    try {
        bytes = readFile(document.path, read.maxFileMib);
    } catch (const Error& error) {
        return unreadable(error, document.path);
    }

    Spelled recipe = read == recipe_.read ? usual_ : spell(read);
    Task task{validUtf8(document.path.filename().string()),
              document.docId,
              std::move(recipe.shaping),
              metadataOf(document),
              reviewHashOf(document),
              useEndpoint_};
    const std::string rawSha256 = sha256(bytes);
    // The worker knows only its task and the bytes, so nothing else that the caller chose can shape a record.
    const std::string key = sha256(toJson(task) + rawSha256 + tokenizerFingerprint_ + std::string(version()));
    if (!options_.redo && before && before->origin.key == key && sameWordLists(*before) &&
        earlier_.handOn(*before, generation_)) {
        Outcome outcome = outcomeOf(*before);
        outcome.reused = true;
        outcome.records = earlier_.recordsFileOf(*before);
        return outcome;
    }

    if (document.review)
        task.review = projectToJson({.documents = {{.id = document.docId, .review = *document.review}}}, {});
    task.password = read.password;
    task.cache = read.cache;
    auto [product, records, text] = worker.read(task, std::move(bytes));
    product.origin = {key, rawSha256, std::string(version()), std::move(recipe.shown), maskingHash_, task.reviewHash};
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
        outcome.maskingChanged ? std::nullopt : earlier_.handOn(before, generation_);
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
