#pragma once

#include "core/models/local/encoder/kernels.h"

#include <cstdint>

namespace chunkscope::encoder {

/// What a linear layer's inputs were like on a sample text: a mean and a deviation for each.
struct InputStatistics {
    std::vector<float> mean;
    std::vector<float> deviation;
};

/// A linear layer that multiplies 8-bit integers.
///
/// Plain rounding is too coarse for an encoder, because a few of a token's numbers are far larger than the rest and
/// set the step for all. So three things come first, each undone in the weights and so exact by itself: the inputs'
/// usual mean is taken out; inputs and weights share their differences of scale (as in SmoothQuant); and a Hadamard
/// transform spreads what still stands out over up to 128 numbers. Then each token gets a step of its own, so that it
/// is rounded in the same way whatever else is in the batch.
class Int8Linear {
public:
    /// The number of inputs must be a multiple of this.
    static constexpr std::size_t inputMultiple = 8;

    /// `weights` has one row for each number of `bias`.
    Int8Linear(const std::vector<float>& weights, std::vector<float> bias, const InputStatistics& inputs,
               Kernels& kernels);

    /// From one tile to another.
    void apply(const float* input, float* output, Kernels& kernels) const;

private:
    MatrixShape shape_;
    /// For each input: what is subtracted from it, and what it is then multiplied by.
    std::vector<float> mean_;
    std::vector<float> factor_;
    Aligned<std::byte> packed_;
    /// For each output: the step of its rounded weights, their sum, and its bias.
    std::vector<float> step_;
    std::vector<float> sum_;
    std::vector<float> bias_;
    std::vector<float> noBias_;
};

} // namespace chunkscope::encoder
