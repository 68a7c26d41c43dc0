#include "core/models/local/encoder/linear.h"

namespace chunkscope::encoder {

Linear::Linear(std::initializer_list<Affine> parts, Precision precision, const InputStatistics& inputs,
               Kernels& kernels) {
    const std::size_t partOutputs = parts.begin()->weight->shape[0];
    shape_ = {partOutputs * parts.size(), parts.begin()->weight->shape[1], precision};
    std::vector<float> weights(shape_.outputs * shape_.inputs);
    bias_.resize(shape_.outputs);
    for (std::size_t row = 0; const Affine& part : parts) {
        part.weight->read(0, std::span(weights).subspan(row * shape_.inputs, partOutputs * shape_.inputs));
        part.bias->read(0, std::span(bias_).subspan(row, partOutputs));
        row += partOutputs;
    }
    if (precision == Precision::Int8)
        int8_.emplace(weights, bias_, inputs, kernels);
    else
        packed_ = kernels.pack(shape_, weights.data());
}

void Linear::apply(const float* input, float* output, Kernels& kernels) const {
    if (int8_)
        int8_->apply(input, output, kernels);
    else
        kernels.multiply(shape_, input, packed_, bias_.data(), output);
}

} // namespace chunkscope::encoder
