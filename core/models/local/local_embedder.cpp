#include "core/base/sha256.h"
#include "core/base/utf8.h"
#include "core/models/caching_embedder.h"
#include "core/models/local/local_model.h"
#include "core/models/local/tasks.h"
#include "core/recipe/model_files/model_card.h"
#include "core/text/letters.h"

#include <fmt/core.h>

#include <algorithm>

namespace chunkscope {

namespace {

std::string identityOf(const LocalModel& model, const ModelCard& card) {
    return sha256(
        fmt::format("{} {} {} {}", model.hash(), static_cast<int>(card.pooling), card.normalizes, card.lowersCase));
}

class LocalEmbedder final : public CachingEmbedder {
public:
    LocalEmbedder(std::shared_ptr<const LocalModel> model, ModelCard card, bool cacheOnDisk)
        : CachingEmbedder({fmt::format("{} {} {}", identityOf(*model, card), card.inputLimit, model->arithmetic()),
                           cacheOnDisk, !card.normalizes}),
          model_(std::move(model)), card_(std::move(card)) {}

    std::string identity() const override { return identityOf(*model_, card_); }

private:
    void compute(const std::vector<std::string_view>& texts, const Deliver& deliver, const Work& work) const override {
        std::vector<encoder::Input> inputs;
        inputs.reserve(texts.size());
        for (const std::string_view text : texts) {
            work.throwIfStopped();
            const std::string valid = validUtf8(text);
            inputs.push_back(model_->input(model_->tokenizer().encode(card_.lowersCase ? lowerCase(valid) : valid),
                                           card_.inputLimit));
        }
        model_->run(
            inputs, [&](std::size_t index, std::span<const float> states) { deliver(index, model_->pooled(states)); },
            work);
    }

    std::shared_ptr<const LocalModel> model_;
    ModelCard card_;
};

} // namespace

std::shared_ptr<const Embedder> localEmbedder(std::shared_ptr<const LocalModel> model, std::size_t inputLimit,
                                              bool cacheOnDisk) {
    if (model->isClassifier())
        throw Error(ErrorCode::Option,
                    "This model is a classifier or a reranker, and its vectors are not meant for search.",
                    "Choose an embedding model, such as all-MiniLM-L6-v2.");
    ModelCard card = model->card();
    if (!card.unsupportedStep.empty())
        throw encoder::cannotRun("has " + card.unsupportedStep);
    if (inputLimit > 0)
        card.inputLimit = std::min(inputLimit, model->config().maxTokens());
    return std::make_shared<LocalEmbedder>(std::move(model), std::move(card), cacheOnDisk);
}

} // namespace chunkscope
