#pragma once

// A transformer encoder of the BERT family, from token ids to the last layer's numbers. Start with `Encoder` below.
// config.h, safetensors.h and weights.h read a model's files; linear.h, int8.h and kernels.h do the arithmetic, on
// oneDNN.

#include "core/models/local/encoder/linear.h"

#include <cstdint>

namespace chunkscope::encoder {

/// One text or one pair of texts, with its special tokens. It has from 1 to Config::maxTokens() ids.
struct Input {
    std::vector<std::uint32_t> ids;
    /// How many of the last tokens have the second token type.
    std::size_t secondTokens = 0;
};

/// Immutable, and safe to use from several threads. An input's result is the same to the last bit, whatever is run
/// beside it and on however many threads.
class Encoder {
public:
    /// Takes an input's index, and Config::width numbers for each of its tokens. It is called from several threads.
    using Deliver = std::function<void(std::size_t input, std::span<const float> states)>;

    /// In 32 bits. The file that the weights point into must outlive it. Throws an Error, or Cancelled.
    Encoder(Config config, Weights weights, const Work& work);
    /// The same model in another precision. For Int8, `exact` is run on the samples to learn how to round.
    Encoder(const Encoder& exact, Precision precision, std::span<const Input> samples, const Work& work);

    Precision precision() const { return precision_; }

    /// Packs the inputs into batches without padding, and runs those on up to `threads` threads. Throws an Error, or
    /// Cancelled.
    void run(std::span<const Input> inputs, std::size_t threads, const Deliver& deliver, const Work& work) const;

private:
    struct Norm {
        std::vector<float> scale;
        std::vector<float> shift;
    };

    struct Layer {
        /// Queries, keys and values side by side.
        Linear attentionInput, attentionOutput, widen, narrow;
        Norm attentionNorm, outputNorm;
    };

    class Batch;

    /// `inputs` has four for each layer, in the order in which its linear parts run.
    void packLayers(const std::vector<InputStatistics>& inputs, const Work& work);

    Config config_;
    Weights weights_;
    Precision precision_ = Precision::Float32;
    Norm inputNorm_;
    std::vector<Layer> layers_;
    /// MPNet's term for how far apart two tokens are: for each head, one for each distance from -maxTokens to
    /// maxTokens.
    std::vector<std::vector<float>> distanceBias_;
};

} // namespace chunkscope::encoder
