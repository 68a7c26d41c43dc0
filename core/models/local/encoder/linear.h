#pragma once

#include "core/models/local/encoder/weights.h"

namespace chunkscope::encoder {

/// A linear layer, with its weights packed for the processor. Any thread may apply it.
class Linear {
public:
    Linear() = default;
    /// The parts have the same inputs, and their outputs stand side by side.
    Linear(std::initializer_list<Affine> parts, Precision precision, Kernels& kernels);

    /// From one tile to another.
    void apply(const float* input, float* output, Kernels& kernels) const;

private:
    MatrixShape shape_;
    Aligned<std::byte> packed_;
    std::vector<float> bias_;
};

} // namespace chunkscope::encoder
