#pragma once

#include "core/models/local/encoder/config.h"
#include "core/models/local/encoder/safetensors.h"

namespace chunkscope::encoder {

/// A weight and its bias: a linear layer's matrix, with one row for each output, or a layer norm's scale and shift.
struct Affine {
    const Tensor* weight = nullptr;
    const Tensor* bias = nullptr;
};

struct LayerWeights {
    Affine query, key, value, attentionOutput, attentionNorm;
    Affine widen, narrow, outputNorm;
};

/// The tensors of an encoder, by their jobs and not by the names that each family gives them. It points into the file.
struct Weights {
    /// How many classes of distance between two tokens MPNet tells apart.
    static constexpr std::size_t distanceBuckets = 32;

    /// What the encoder's names start with in a file that also holds a classifier, such as "bert.".
    std::string prefix;
    const Tensor* words = nullptr;
    const Tensor* positions = nullptr;
    /// Null if the family has none.
    const Tensor* tokenTypes = nullptr;
    const Tensor* distanceBias = nullptr;
    Affine inputNorm;
    std::vector<LayerWeights> layers;
};

/// Throws an Error if a tensor is missing, or has another shape than the config gives.
Weights findWeights(const Config& config, const Safetensors& file);

/// The linear layer of this name. Throws an Error.
Affine findLinear(const Safetensors& file, const std::string& name, std::size_t outputs, std::size_t inputs);

} // namespace chunkscope::encoder
