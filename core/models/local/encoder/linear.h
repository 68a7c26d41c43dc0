#pragma once

#include "core/models/local/encoder/int8.h"
#include "core/models/local/encoder/weights.h"

#include <optional>

namespace chunkscope::encoder {

/// A linear layer, with its weights packed for the processor. Any thread may apply it.
class Linear {
public:
    Linear() = default;
    /// The parts have the same inputs, and their outputs stand side by side. `inputs` is needed for Int8 only.
    Linear(std::initializer_list<Affine> parts, Precision precision, const InputStatistics& inputs, Kernels& kernels);

    /// From one tile to another.
    void apply(const float* input, float* output, Kernels& kernels) const;

private:
    MatrixShape shape_;
    Aligned<std::byte> packed_;
    std::vector<float> bias_;
    /// If it is there, it does all the work.
    std::optional<Int8Linear> int8_;
};

} // namespace chunkscope::encoder
