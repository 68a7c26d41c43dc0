#pragma once

#include <oneapi/dnnl/dnnl.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

// oneDNN's C interface in RAII types, for its versions 2 and 3. The library has 40 MB, so it is loaded when the first
// model is, and not when a program starts. Failures are Errors.
namespace chunkscope::onednn {

/// The sizes, element type and order in memory of a primitive's argument.
struct Layout {
    std::vector<dnnl_dim_t> sizes;
    dnnl_data_type_t type = dnnl_f32;
    dnnl_format_tag_t order = dnnl_ab;
};

/// Keeps oneDNN from starting threads of its own for the calling thread, whose sums then always run in one order.
void useCallingThreadOnly();

/// Such as "2.6".
std::string version();
dnnl_cpu_isa_t instructionSet();

/// Row-major `c = alpha * a * b + beta * c`, in which `b` may be given transposed.
void sgemm(bool transposeB, dnnl_dim_t m, dnnl_dim_t n, dnnl_dim_t k, float alpha, const float* a, dnnl_dim_t aStride,
           const float* b, dnnl_dim_t bStride, float beta, float* c, dnnl_dim_t cStride);

/// One operation, compiled for one shape. Only the thread that made it may use it.
class Primitive {
public:
    /// Its inputs are {input, weights, bias}. The weights are in the order that `weightPacker` gives.
    static Primitive convolution(const Layout& input, const Layout& weights, const Layout& output);
    static Primitive elementwise(dnnl_alg_kind_t function, const Layout& data);
    /// Of each row.
    static Primitive softmax(const Layout& data);
    /// Of each row. Its inputs are {input, scale, shift}.
    static Primitive layerNorm(const Layout& data, float epsilon);
    /// Changes the type or the order.
    static Primitive converter(const Layout& from, const Layout& to);
    /// Puts weights into the order that this convolution prefers.
    Primitive weightPacker(const Layout& from) const;

    std::size_t outputBytes() const;
    void run(std::initializer_list<const void*> inputs, void* output) const;

private:
    Primitive(dnnl_primitive_desc_t description, std::initializer_list<int> roles);

    std::shared_ptr<dnnl_primitive_desc> description_;
    std::shared_ptr<dnnl_primitive> primitive_;
    std::shared_ptr<dnnl_stream> stream_;
    std::vector<std::shared_ptr<dnnl_memory>> memories_;
    std::vector<dnnl_exec_arg_t> arguments_;
};

} // namespace chunkscope::onednn
