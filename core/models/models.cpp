#include "core/models/models.h"

#include "core/base/wording.h"
#include "core/models/added_embedders.h"
#include "core/models/endpoint/chat_client.h"
#include "core/models/endpoint/client.h"
#include "core/models/local/download.h"
#include "core/models/local/local_model.h"
#include "core/models/local/tasks.h"
#include "core/models/shelf.h"
#include "core/recipe/model_files/hub_cache.h"
#include "core/recipe/model_files/model_card.h"
#include "core/recipe/model_presets.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace chunkscope {

namespace {

std::map<std::string, std::shared_ptr<const Embedder>>& addedEmbedders() {
    static std::map<std::string, std::shared_ptr<const Embedder>> added;
    return added;
}

bool isListed(const std::vector<std::string>& list, const std::string& name) {
    return std::find(list.begin(), list.end(), name) != list.end();
}

/// The model's name on the hub; none for a folder.
std::optional<std::string> hubNameOf(const std::string& model) {
    const std::string source = sourceOfModel(model);
    return source.starts_with(hf::hubPrefix) ? std::optional(source.substr(hf::hubPrefix.size())) : std::nullopt;
}

/// Throws an Error that says why if the model is not on this computer.
std::filesystem::path folderOf(const std::string& model, std::string_view option) {
    if (std::optional<std::filesystem::path> folder = folderOfModel(sourceOfModel(model)))
        return *folder;
    if (hubNameOf(model))
        throw Error(ErrorCode::Option,
                    "The model " + printable(model) +
                        " has not been downloaded, and a recipe or project downloads nothing by itself.",
                    "To download it, choose it with --" + std::string(option) + ' ' + printable(model) + '.');
    throw Error(ErrorCode::Option, "There is no model preset or folder named " + printable(model) + ".",
                "Give a preset such as all-MiniLM-L6-v2, ms-marco-MiniLM-L6-v2 or bert-base-NER, hf:OWNER/MODEL, or a "
                "model's folder.");
}

} // namespace

/// The clients of one allowed endpoint.
struct EndpointClients {
    std::stop_source withdrawn;
    /// By the model's name, and whether vectors are kept on disk.
    std::map<std::pair<std::string, bool>, std::shared_ptr<const Embedder>> embedders;
    std::map<std::string, std::shared_ptr<const Chat>> chats;
};

struct Models::State {
    /// Guards the consent and the connections.
    std::mutex mutex;
    Consent consent;
    /// By address.
    std::map<std::string, EndpointClients> connections;

    Shelf<LocalModel> models;
    Shelf<Embedder> embedders;
    Shelf<Reranker> rerankers;
    Shelf<NameFinder> nameFinders;

    bool mayDownload(const std::string& model) {
        const std::lock_guard lock(mutex);
        return isListed(consent.downloads, model);
    }

    /// Loads the model that an option names, and gives what `use` makes of it.
    template <class Use>
    auto load(const std::string& model, std::string_view option, const Work& work, const Use& use) {
        if (mayDownload(model))
            download(model, work);
        const std::filesystem::path folder = folderOf(model, option);
        try {
            return use(
                models.get(folder.string(), work, [&] { return std::make_shared<const LocalModel>(folder, work); }));
        } catch (const Error& error) {
            // The remedy for a damaged file is to delete it, so the user needs its place in the cache.
            throw error.in(error.code() == ErrorCode::Damaged ? folder.string() : model);
        }
    }
};

void registerEmbedder(const std::string& name, std::shared_ptr<const Embedder> embedder) {
    addedEmbedders()[name] = std::move(embedder);
}

Consent consentOf(const Settings& typed) {
    Consent consent;
    for (const auto& [name, value] : typed) {
        if (value.empty() || value == "none")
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

std::shared_ptr<const Embedder> Models::embedder(const Recipe& recipe, const Work& work) const {
    if (const auto added = addedEmbedders().find(recipe.embedder.model); added != addedEmbedders().end())
        return added->second;
    if (const EmbedderOptions& local = recipe.embedder; !local.model.empty()) {
        const std::string key =
            local.model + '\n' + std::to_string(local.inputLimit) + (recipe.read.cache ? " on disk" : "");
        return state_->embedders.get(key, work, [&] {
            return state_->load(local.model, "embedding-model", work, [&](auto model) {
                return localEmbedder(std::move(model), local.inputLimit, recipe.read.cache);
            });
        });
    }
    const RetrievalOptions& options = recipe.retrieval;
    const std::lock_guard lock(state_->mutex);
    if (options.endpoint.empty() || !isListed(state_->consent.endpoints, options.endpoint))
        return nullptr;
    EndpointClients& connection = state_->connections[options.endpoint];
    std::shared_ptr<const Embedder>& client = connection.embedders[{options.endpointModel, recipe.read.cache}];
    if (!client)
        client = embeddingClient(Server(options.endpoint, {}, connection.withdrawn.get_token()), options.endpointModel,
                                 recipe.read.cache);
    return client;
}

std::shared_ptr<const Reranker> Models::reranker(const Recipe& recipe, const Work& work) const {
    const std::string& name = recipe.retrieval.reranker;
    if (name.empty())
        return nullptr;
    return state_->rerankers.get(name, work, [&] { return state_->load(name, "reranker", work, localReranker); });
}

std::shared_ptr<const NameFinder> Models::nameFinder(const Recipe& recipe, const Work& work) const {
    const std::string& name = recipe.clean.nameModel;
    if (name.empty())
        return nullptr;
    return state_->nameFinders.get(name + (recipe.read.cache ? "\non disk" : ""), work, [&] {
        return state_->load(name, "name-model", work,
                            [&](auto model) { return localNameFinder(std::move(model), recipe.read.cache); });
    });
}

std::shared_ptr<const Chat> Models::chat(const std::string& endpoint, const std::string& model) const {
    const std::lock_guard lock(state_->mutex);
    if (endpoint.empty() || !isListed(state_->consent.endpoints, endpoint))
        return nullptr;
    EndpointClients& connection = state_->connections[endpoint];
    std::shared_ptr<const Chat>& client = connection.chats[model];
    if (!client)
        client = chatClient(Server(endpoint, {}, connection.withdrawn.get_token()), model);
    return client;
}

bool Models::needsDownload(const std::string& model) {
    try {
        return hubNameOf(model) && !folderOfModel(sourceOfModel(model));
    } catch (const Error&) {
        // Loading will fail in the same way, before it goes anywhere.
        return false;
    }
}

std::uintmax_t Models::presetSize(const std::string& model) {
    try {
        return presetOfModel(model).value_or(ModelPreset()).megabytes * std::uintmax_t{1'000'000};
    } catch (const Error&) {
        return 0;
    }
}

std::uintmax_t Models::downloadSize(const std::string& model, const Work& work) {
    return needsDownload(model) ? bytesToDownload(hubNameOf(model).value_or(""), work) : 0;
}

void Models::download(const std::string& model, const Work& work) {
    if (needsDownload(model))
        downloadModel(hubNameOf(model).value_or(""), work);
    // A wrong name is reported here, and not later as that of a tokenizer.
    folderOf(model, "embedding-model");
}

void downloadTypedModels(const Settings& typed, const Work& work) {
    for (const std::string& model : consentOf(typed).downloads)
        if (!addedEmbedders().contains(model))
            Models::download(model, work);
}

} // namespace chunkscope
