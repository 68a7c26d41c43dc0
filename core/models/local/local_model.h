#pragma once

// Models that run in this process. `LocalModel` below loads a folder: its tokenizer, and the encoder of encoder/.
// tasks.h makes an Embedder, a Reranker or a NameFinder of it, and download.h fetches folders from the hub.

#include "core/measure/hf/tokenizer_file.h"
#include "core/models/local/encoder/encoder.h"
#include "core/platform/mapped_file.h"
#include "core/recipe/model_files/model_card.h"

#include <mutex>

namespace chunkscope {

constexpr const char* weightsFile = "model.safetensors";
/// The largest encoders of these families, XLM-R large and its kin, have 2.2 GB.
constexpr std::uintmax_t maxWeightsBytes = std::uintmax_t{4} << 30U;

Error noWeights();
Error oversizedFile(const std::string& name, std::uintmax_t limit);

/// A model's tokenizer and encoder. Immutable, and safe to use from several threads.
class LocalModel {
public:
    /// Throws an Error, or Cancelled.
    LocalModel(const std::filesystem::path& folder, const Work& work);

    const ModelCard& card() const { return card_; }
    const encoder::Weights& weights() const { return weights_; }
    const encoder::Config& config() const { return config_; }
    const Tokenizer& tokenizer() const { return *tokenizer_; }
    encoder::Precision precision() const { return encoder_->precision(); }
    /// Names the precision and the instruction set. They decide a result's last digits, so caches keep them apart.
    std::string arithmetic() const;
    /// The SHA-256 of the configuration, the tokenizer and the weights. The first call reads them all.
    const std::string& hash() const;

    /// Whether a classifier stands on top of the encoder. Its layers are among the `tensors`.
    bool isClassifier() const {
        return tensors_.has("classifier.weight") || tensors_.has("classifier.out_proj.weight");
    }
    const encoder::Safetensors& tensors() const { return tensors_; }

    /// The tokens between the model's special ones, cut off so that all are at most `limit`.
    encoder::Input input(std::span<const Token> text, std::size_t limit) const;
    /// The same for a pair of texts, of which the longer is cut first.
    encoder::Input input(std::span<const Token> first, std::span<const Token> second, std::size_t limit) const;

    /// Runs the encoder on every core.
    void run(std::span<const encoder::Input> inputs, const encoder::Encoder::Deliver& deliver, const Work& work) const;
    /// One vector from the numbers of all of an input's tokens, pooled and scaled as the model's files say.
    std::vector<float> pooled(std::span<const float> states) const;

private:
    std::filesystem::path folder_;
    std::string configFile_;
    encoder::Config config_;
    MappedFile weightsFile_;
    encoder::Safetensors tensors_;
    encoder::Weights weights_;
    std::shared_ptr<const Tokenizer> tokenizer_;
    hf::Frame frame_;
    ModelCard card_;
    std::unique_ptr<const encoder::Encoder> encoder_;
    mutable std::once_flag hashed_;
    mutable std::string hash_;
};

/// A linear layer of a classifier. It is small, so it is not worth packing.
class Head {
public:
    /// Throws an Error if the model has no such layer.
    Head(const LocalModel& model, const std::string& name, std::size_t outputs);

    /// Takes one token's numbers.
    std::vector<float> apply(std::span<const float> state) const;

private:
    std::vector<float> weights_;
    std::vector<float> bias_;
};

} // namespace chunkscope
