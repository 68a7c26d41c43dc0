#include "app/cli/endpoint.h"

#include "app/cli/console.h"
#include "core/models/endpoint/client.h"

#include <algorithm>

namespace chunkscope::cli {

bool namesEndpoint(const Arguments& arguments) {
    return std::any_of(arguments.settings.begin(), arguments.settings.end(),
                       [](const auto& setting) { return setting.first == "endpoint" && !setting.second.empty(); });
}

std::shared_ptr<const Embedder> embedderFor(const Arguments& arguments, const Recipe& recipe) {
    const RetrievalOptions& options = recipe.retrieval;
    if (options.endpoint.empty())
        return nullptr;
    if (namesEndpoint(arguments))
        return embeddingClient(Server(options.endpoint), options.endpointModel, recipe.read.cache);
    if (recipe.chunk.strategy == Strategy::Topic || options.retriever != Retriever::Lexical)
        say("The recipe names the endpoint " + publicUrl(options.endpoint) +
            ", but nothing is sent without --endpoint. Shared words stand in for embeddings.");
    return nullptr;
}

} // namespace chunkscope::cli
