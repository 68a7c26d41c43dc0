#pragma once

// Every use of a machine-learning model goes through four small interfaces: Embedder, Reranker, NameFinder and Chat.
// Start with `Models` below, which makes them from a recipe and holds the user's consent. `local/` runs models of the
// BERT family in this process and downloads them, `endpoint/` talks to OpenAI-compatible servers, and CachingEmbedder
// sees that no vector is computed twice.

#include "core/models/chat.h"
#include "core/models/embedder.h"
#include "core/models/name_finder.h"
#include "core/models/reranker.h"
#include "core/recipe/options.h"

#include <cstdint>

namespace chunkscope {

/// What the user has agreed to. A recipe or project that names an endpoint or a model is no consent.
struct Consent {
    /// The addresses that text may be sent to, spelled as in the recipe.
    std::vector<std::string> endpoints;
    /// The models that may be downloaded, spelled as in the recipe.
    std::vector<std::string> downloads;
};

/// The consent in options that the user typed, on the command line or as Python keywords: `endpoint` allows sending
/// text there, and `embedding-model`, `reranker` and `name-model` allow downloading those.
Consent consentOf(const Settings& typed);

/// Makes the models that a recipe names, when they are first asked for, and keeps them: asking again is cheap and gives
/// the same object. Safe to use from several threads.
///
/// Loading a local model takes up to seconds. It throws Cancelled, or an Error if the model is damaged, is of another
/// architecture, or is neither on this computer nor allowed to be downloaded.
class Models {
public:
    explicit Models(Consent consent = {});
    ~Models();
    Models(const Models&) = delete;
    Models& operator=(const Models&) = delete;

    Consent consent() const;
    /// Never waits. Clients of an endpoint that is no longer allowed throw Cancelled from now on, even in mid-request.
    void setConsent(Consent consent);

    /// Whether `embedder` would give one or try to load one. Never waits.
    bool hasEmbedder(const Recipe& recipe) const;

    /// The recipe's `embedding-model`; else its endpoint, if that is allowed; else null.
    std::shared_ptr<const Embedder> embedder(const Recipe& recipe, const Work& work = {}) const;
    /// Null if the recipe names no `reranker`.
    std::shared_ptr<const Reranker> reranker(const Recipe& recipe, const Work& work = {}) const;
    /// Null if the recipe names no `name-model`.
    std::shared_ptr<const NameFinder> nameFinder(const Recipe& recipe, const Work& work = {}) const;
    /// Null unless the endpoint is allowed. `model` may be empty for a server that has only one. Sends nothing yet.
    std::shared_ptr<const Chat> chat(const std::string& endpoint, const std::string& model) const;

    // In the following, `model` is a value of `embedding-model`, `reranker` or `name-model`.

    /// Whether it is a model of the Hugging Face Hub that is not whole on this computer. Uses no network.
    static bool needsDownload(const std::string& model);
    /// About how many bytes its download has, if it is a preset; else 0. Uses no network.
    static std::uintmax_t presetSize(const std::string& model);
    /// Asks the hub how many bytes are still to be downloaded. Throws an Error, or Cancelled.
    static std::uintmax_t downloadSize(const std::string& model, const Work& work = {});
    /// Downloads it if it needs that, with progress; calling this is the consent. An interrupted download goes on where
    /// it stopped. Set the option again afterwards, since a model's files hold its input limit and prefixes. Throws an
    /// Error, or Cancelled.
    static void download(const std::string& model, const Work& work = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Downloads the models that the user typed. Call it before `withSettings`, which reads their files.
void downloadTypedModels(const Settings& typed, const Work& work = {});

} // namespace chunkscope
