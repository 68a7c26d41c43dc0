#include "core/base/utf8.h"
#include "core/export/records.h"
#include "core/include/chunkscope/chunkscope.h"
#include "core/models/endpoint/client.h"
#include "core/pipeline/pipeline.h"
#include "core/recipe/options.h"
#include "core/recipe/recipe_json.h"

namespace chunkscope {

namespace {

Chunked chunk(Source source, const Recipe& recipe, const Request& request) {
    Pipeline pipeline(std::move(source));
    if (request.useEndpoint && recipe.chunk.strategy == Strategy::Topic && !recipe.retrieval.endpoint.empty())
        pipeline.setEmbedder(
            embeddingClient(Server(recipe.retrieval.endpoint), recipe.retrieval.endpointModel, recipe.read.cache));
    const Records records(pipeline.run(recipe, request.work), {request.docId, request.metadata}, request.work);
    const Result& result = records.result();
    Chunked chunked{{}, result.text(), result.document().warnings, result.emptyReason()};
    for (std::size_t i = 0; i < records.size(); ++i) {
        request.work.throwIfStopped();
        if (!result.isDropped(i))
            chunked.records.push_back(records.at(i));
    }
    return chunked;
}

} // namespace

Chunker::Chunker(const Options& options) : recipe_(std::make_shared<const Recipe>(withSettings({}, options))) {}

Chunker Chunker::fromRecipe(const std::filesystem::path& file, const Options& options) {
    Chunker chunker;
    chunker.recipe_ = std::make_shared<const Recipe>(withSettings(loadRecipe(file), options));
    return chunker;
}

Chunked Chunker::chunkFile(const std::filesystem::path& file, const Request& request) const {
    return chunk(loadSource(file, recipe_->read.maxFileMib), *recipe_, request);
}

Chunked Chunker::chunkBytes(std::string bytes, const std::string& name, const Request& request) const {
    if (const std::size_t maxMib = recipe_->read.maxFileMib; bytes.size() > maxMib << 20U)
        throw limitError("The file", maxMib, "MiB", "max-file-mib").in(name);
    return chunk({validUtf8(name), std::move(bytes)}, *recipe_, request);
}

} // namespace chunkscope
