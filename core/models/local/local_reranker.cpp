#include "core/base/utf8.h"
#include "core/models/caching_embedder.h"
#include "core/models/local/local_model.h"
#include "core/models/local/tasks.h"

#include <algorithm>
#include <cmath>

namespace chunkscope {

namespace {

/// The two layers that turn the first token's numbers into a score.
struct ClassifierNames {
    std::string hidden;
    std::string output;
};

ClassifierNames classifierOf(const LocalModel& model) {
    if (model.config().family == encoder::Family::Bert)
        return {model.weights().prefix + "pooler.dense", "classifier"};
    if (model.config().family == encoder::Family::DistilBert)
        return {"pre_classifier", "classifier"};
    return {"classifier.dense", "classifier.out_proj"};
}

/// A pair's score is kept as a vector of one number, so that pairs share the cache and the progress of embeddings.
class PairScorer final : public CachingEmbedder {
public:
    /// Stands between the query and the passage. No valid UTF-8 holds it.
    static constexpr char divider = '\xFF';

    PairScorer(std::shared_ptr<const LocalModel> model, const ClassifierNames& names, std::size_t outputs)
        : CachingEmbedder({.activity = "Reranking"}), model_(std::move(model)),
          hidden_(*model_, names.hidden, model_->config().width), output_(*model_, names.output, outputs) {}

    std::string identity() const override { return model_->hash(); }

private:
    void compute(const std::vector<std::string_view>& pairs, const Deliver& deliver, const Work& work) const override {
        std::vector<encoder::Input> inputs;
        inputs.reserve(pairs.size());
        for (const std::string_view pair : pairs) {
            work.throwIfStopped();
            const std::size_t middle = pair.find(divider);
            inputs.push_back(model_->input(model_->tokenizer().encode(pair.substr(0, middle)),
                                           model_->tokenizer().encode(pair.substr(middle + 1)),
                                           model_->card().inputLimit));
        }
        model_->run(
            inputs, [&](std::size_t index, std::span<const float> states) { deliver(index, {scoreOf(states)}); }, work);
    }

    float scoreOf(std::span<const float> states) const {
        std::vector<float> hidden = hidden_.apply(states.first(model_->config().width));
        for (float& number : hidden)
            number =
                model_->config().family == encoder::Family::DistilBert ? std::max(number, 0.0F) : std::tanh(number);
        const std::vector<float> logits = output_.apply(hidden);
        const float score = logits.size() == 1 ? logits[0] : logits[1] - logits[0];
        if (!std::isfinite(score))
            throw encoder::damagedWeights("they give results that are not numbers");
        return score;
    }

    std::shared_ptr<const LocalModel> model_;
    Head hidden_;
    Head output_;
};

class LocalReranker final : public Reranker {
public:
    LocalReranker(std::shared_ptr<const LocalModel> model, const ClassifierNames& names, std::size_t outputs)
        : scorer_(std::move(model), names, outputs) {}

    std::vector<float> score(const std::string& query, const std::vector<std::string>& passages,
                             const Work& work) const override {
        const std::string start = validUtf8(query) + PairScorer::divider;
        std::vector<std::string> pairs;
        pairs.reserve(passages.size());
        for (const std::string& passage : passages)
            pairs.push_back(start + validUtf8(passage));
        std::vector<float> scores;
        scores.reserve(passages.size());
        for (const Embedding& score : scorer_.embedUnscaled(pairs, work))
            scores.push_back(score[0]);
        return scores;
    }

    std::string identity() const override { return scorer_.identity(); }

private:
    PairScorer scorer_;
};

} // namespace

std::shared_ptr<const Reranker> localReranker(std::shared_ptr<const LocalModel> model) {
    const ClassifierNames names = classifierOf(*model);
    const auto& tensors = model->tensors().all();
    const auto bias = tensors.find(names.output + ".bias");
    const std::size_t outputs = bias != tensors.end() && bias->second.shape.size() == 1 ? bias->second.shape[0] : 0;
    // Two outputs stand for "irrelevant" and "relevant".
    if (!tensors.contains(names.hidden + ".weight") || (outputs != 1 && outputs != 2))
        throw Error(ErrorCode::Option, "This model is not a cross-encoder that gives a pair of texts one score.",
                    "Choose a reranker, such as ms-marco-MiniLM-L6-v2.");
    return std::make_shared<LocalReranker>(std::move(model), names, outputs);
}

} // namespace chunkscope
