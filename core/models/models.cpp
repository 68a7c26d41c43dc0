#include "core/models/models.h"

#include "core/models/endpoint/chat_client.h"
#include "core/models/endpoint/client.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace chunkscope {

namespace {

bool isListed(const std::vector<std::string>& list, const std::string& name) {
    return std::find(list.begin(), list.end(), name) != list.end();
}

/// The clients of one allowed endpoint.
struct Connection {
    std::stop_source withdrawn;
    /// By the model's name, and whether vectors are kept on disk.
    std::map<std::pair<std::string, bool>, std::shared_ptr<const Embedder>> embedders;
    std::map<std::string, std::shared_ptr<const Chat>> chats;
};

void refuseLocal(const std::string& model) {
    if (!model.empty())
        throw Error(ErrorCode::Unsupported, "This build cannot run " + model + ".", "Use --endpoint.");
}

} // namespace

struct Models::State {
    std::mutex mutex;
    Consent consent;
    /// By address.
    std::map<std::string, Connection> connections;
};

Consent consentOf(const Settings& typed) {
    Consent consent;
    for (const auto& [name, value] : typed) {
        if (value.empty())
            continue;
        if (name == "endpoint")
            consent.endpoints.push_back(value);
        else if (name == "embedding-model" || name == "reranker" || name == "name-model")
            consent.downloads.push_back(value);
    }
    return consent;
}

Models::Models(Consent consent) : state_(std::make_unique<State>()) {
    state_->consent = std::move(consent);
}

Models::~Models() = default;

Consent Models::consent() const {
    const std::lock_guard lock(state_->mutex);
    return state_->consent;
}

void Models::setConsent(Consent consent) {
    const std::lock_guard lock(state_->mutex);
    for (auto& [address, connection] : state_->connections)
        if (!isListed(consent.endpoints, address))
            connection.withdrawn.request_stop();
    std::erase_if(state_->connections, [](const auto& entry) { return entry.second.withdrawn.stop_requested(); });
    state_->consent = std::move(consent);
}

bool Models::hasEmbedder(const Recipe& recipe) const {
    const std::string& address = recipe.retrieval.endpoint;
    return !recipe.embedder.model.empty() || (!address.empty() && isListed(consent().endpoints, address));
}

std::shared_ptr<const Embedder> Models::embedder(const Recipe& recipe, const Work& /*work*/) const {
    refuseLocal(recipe.embedder.model);
    const RetrievalOptions& options = recipe.retrieval;
    const std::lock_guard lock(state_->mutex);
    if (options.endpoint.empty() || !isListed(state_->consent.endpoints, options.endpoint))
        return nullptr;
    Connection& connection = state_->connections[options.endpoint];
    std::shared_ptr<const Embedder>& client = connection.embedders[{options.endpointModel, recipe.read.cache}];
    if (!client)
        client = embeddingClient(Server(options.endpoint, {}, connection.withdrawn.get_token()), options.endpointModel,
                                 recipe.read.cache);
    return client;
}

std::shared_ptr<const Reranker> Models::reranker(const Recipe& recipe, const Work& /*work*/) const {
    refuseLocal(recipe.retrieval.reranker);
    return nullptr;
}

std::shared_ptr<const NameFinder> Models::nameFinder(const Recipe& recipe, const Work& /*work*/) const {
    refuseLocal(recipe.clean.nameModel);
    return nullptr;
}

std::shared_ptr<const Chat> Models::chat(const std::string& endpoint, const std::string& model) const {
    const std::lock_guard lock(state_->mutex);
    if (endpoint.empty() || !isListed(state_->consent.endpoints, endpoint))
        return nullptr;
    Connection& connection = state_->connections[endpoint];
    std::shared_ptr<const Chat>& client = connection.chats[model];
    if (!client)
        client = chatClient(Server(endpoint, {}, connection.withdrawn.get_token()), model);
    return client;
}

bool Models::needsDownload(const std::string& /*model*/) {
    return false;
}

std::uintmax_t Models::presetSize(const std::string& /*model*/) {
    return 0;
}

std::uintmax_t Models::downloadSize(const std::string& /*model*/, const Work& /*work*/) {
    return 0;
}

void Models::download(const std::string& model, const Work& /*work*/) {
    refuseLocal(model);
}

void downloadTypedModels(const Settings& typed, const Work& work) {
    for (const std::string& model : consentOf(typed).downloads)
        Models::download(model, work);
}

} // namespace chunkscope
