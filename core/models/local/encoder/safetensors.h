#pragma once

#include "core/base/error.h"

#include <map>
#include <span>
#include <vector>

namespace chunkscope::encoder {

/// A view of one tensor in a file's bytes.
struct Tensor {
    enum class Type { Float32, Float16, BFloat16, Other };

    Type type = Type::Other;
    std::vector<std::size_t> shape;
    std::string_view bytes;

    /// Fills `values` from the element `first` on. The type is not Other, and the tensor has that many.
    void read(std::size_t first, std::span<float> values) const;
    /// All elements, row by row.
    std::vector<float> floats() const;
};

/// The tensors of a file in the safetensors format, whose bytes must outlive this object.
class Safetensors {
public:
    /// Takes any bytes. Throws an Error if they are not such a file, or if a tensor lies outside them.
    explicit Safetensors(std::string_view file);

    const std::map<std::string, Tensor>& all() const { return tensors_; }
    bool has(const std::string& name) const { return tensors_.contains(name); }
    /// Throws an Error unless there is such a tensor of floating-point numbers, with this shape.
    const Tensor& get(const std::string& name, const std::vector<std::size_t>& shape) const;

private:
    std::map<std::string, Tensor> tensors_;
};

/// `fault` ends the sentence "The model's weights are damaged: ".
Error damagedWeights(const std::string& fault);

} // namespace chunkscope::encoder
