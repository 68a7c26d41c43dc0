#include "core/corpus/extensions/registration.h"
#include "core/measure/added_tokenizers.h"
#include "core/models/added_embedders.h"
#include "core/models/caching_embedder.h"
#include "core/recipe/model_presets.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace chunkscope {

namespace {

/// Its vectors are cached in memory only, since nothing tells when the model behind the name has changed.
class WrappedEmbedder final : public CachingEmbedder {
public:
    explicit WrappedEmbedder(CustomEmbedder own)
        : CachingEmbedder({.cacheName = own.name, .needsScaling = true}), own_(std::move(own)) {}

    std::string identity() const override { return "custom:" + own_.name; }

private:
    void compute(const std::vector<std::string_view>& texts, const Deliver& deliver, const Work& work) const override {
        std::vector<Embedding> vectors = own_.embed({texts.begin(), texts.end()}, work);
        if (vectors.size() != texts.size() ||
            !std::ranges::all_of(vectors, [this](const Embedding& vector) { return isSound(vector); }))
            throw Error(ErrorCode::Damaged, "The embedder \"" + own_.name + "\" gave wrong vectors.",
                        "Give one for each text, all of one size, with finite numbers.");
        for (std::size_t i = 0; i < vectors.size(); ++i)
            deliver(i, std::move(vectors[i]));
    }

    bool isSound(const Embedding& vector) const {
        std::size_t unknown = 0;
        dimensions_.compare_exchange_strong(unknown, vector.size());
        return !vector.empty() && vector.size() == dimensions_ &&
               std::ranges::all_of(vector, [](float number) { return std::isfinite(number); });
    }

    CustomEmbedder own_;
    /// Those of the first vector.
    mutable std::atomic<std::size_t> dimensions_ = 0;
};

} // namespace

void addEmbedder(CustomEmbedder embedder) {
    requireNameAndFunction("embedder", embedder.name, embedder.embed != nullptr);
    const std::string name = embedder.name;
    // Choosing an embedding model that is no preset sets the option `tokenizer` to the model's name.
    if (presetOfModel(name) || !registerTokenizer(name, loadTokenizer(embedder.tokenizer)))
        throw nameTaken("embedder", name);
    registerEmbedder(name, std::make_shared<const WrappedEmbedder>(std::move(embedder)));
}

} // namespace chunkscope
