#include "core/corpus/chunker.h"

#include "core/base/utf8.h"
#include "core/corpus/project/project_export.h"
#include "core/corpus/record_models.h"
#include "core/models/models.h"
#include "core/recipe/option_values.h"
#include "core/recipe/recipe_json.h"
#include "core/review/reviewed.h"

#include <mutex>

namespace chunkscope {

Recipe withTypedOptions(const Recipe& recipe, Settings typed, const Work& work) {
    for (auto& [name, value] : typed)
        value = std::string(option_values::stripped(findOption(name), value));
    downloadTypedModels(typed, work);
    return withSettings(recipe, typed);
}

std::shared_ptr<const Models> sharedModels(const Recipe& recipe, bool useEndpoint) {
    static std::mutex mutex;
    static std::map<std::vector<std::string>, std::shared_ptr<const Models>> byEndpoint;
    Consent consent;
    if (useEndpoint && !recipe.retrieval.endpoint.empty())
        consent.endpoints = {recipe.retrieval.endpoint};
    const std::scoped_lock lock(mutex);
    std::shared_ptr<const Models>& models = byEndpoint[consent.endpoints];
    if (!models)
        models = std::make_shared<const Models>(consent);
    return models;
}

Chunked chunkDocument(const Recipe& shared, const std::filesystem::path& file, std::optional<std::string> bytes,
                      const Request& request, RequestDetails details) {
    ProjectDocument& document = details.document;
    const std::filesystem::path name = bytes ? file : file == "-" ? "stdin" : file.filename();
    document.id = request.docId.empty() ? validUtf8(name.string()) : request.docId;
    const Recipe recipe = recipeFor(shared, document);
    refuseUnaskedDownload(recipe);
    const std::size_t maxMib = recipe.read.maxFileMib;
    if (bytes && bytes->size() > maxMib << 20U)
        throw limitError("The file", maxMib, "MiB", "max-file-mib").in(file.string());
    Pipeline pipeline(bytes ? Source{validUtf8(file.string()), std::move(*bytes)} : loadSource(file, maxMib),
                      {sharedModels(recipe, request.useEndpoint)});
    if (request.vectors) {
        if (details.fields.empty())
            details.fields = recordFields();
        details.fields.emplace_back("embedding");
    }
    const RecordOptions options = recordOptionsFor(document, {{}, request.metadata, std::move(details.fields)});
    const Records records(runReviewed(pipeline, recipe, document.review, false, request.work), options, request.work);

    const Result& result = records.result();
    Chunked chunked{{}, result.text(), result.document().warnings, result.emptyReason()};
    for (std::string& warning : reviewWarnings(result))
        chunked.warnings.push_back(std::move(warning));
    for (std::size_t i = 0; i < records.size(); ++i) {
        request.work.throwIfStopped();
        if (!result.isDropped(i) && !result.isExcluded(i))
            chunked.records.push_back(records.at(i));
    }
    return chunked;
}

Chunker::Chunker(const Options& options) : recipe_(std::make_shared<const Recipe>(withTypedOptions({}, options))) {}

Chunker Chunker::fromRecipe(const std::filesystem::path& file, const Options& options) {
    Chunker chunker;
    chunker.recipe_ = std::make_shared<const Recipe>(withTypedOptions(loadRecipe(file), options));
    return chunker;
}

Chunked Chunker::chunkFile(const std::filesystem::path& file, const Request& request) const {
    return chunkDocument(*recipe_, file, std::nullopt, request);
}

Chunked Chunker::chunkBytes(std::string bytes, const std::string& name, const Request& request) const {
    return chunkDocument(*recipe_, name, std::move(bytes), request);
}

} // namespace chunkscope
