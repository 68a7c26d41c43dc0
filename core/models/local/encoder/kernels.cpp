#include "core/models/local/encoder/kernels.h"

#include "core/models/local/encoder/onednn.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>
#include <thread>

namespace chunkscope::encoder {

using onednn::Primitive;

namespace {

dnnl_dim_t dim(std::size_t size) {
    return static_cast<dnnl_dim_t>(size);
}

onednn::Layout tileLayout(std::size_t width, dnnl_data_type_t type = dnnl_f32) {
    return {{dim(tileRows), dim(width)}, type};
}

bool hasInstructions(dnnl_cpu_isa_t wanted) {
    // An instruction set has the bits of all those that it includes.
    return (onednn::instructionSet() & wanted) == wanted;
}

/// The primitive under a key, which is made when it is first needed.
template <class Key, class Make>
const Primitive& primitiveAt(std::map<Key, Primitive>& primitives, const Key& key, const Make& make) {
    const auto found = primitives.find(key);
    return found != primitives.end() ? found->second : primitives.emplace(key, make()).first->second;
}

} // namespace

struct Kernels::State {
    std::map<std::tuple<std::size_t, std::size_t, Precision>, Primitive> products;
    std::map<std::size_t, Primitive> roundings;
    std::map<std::pair<Activation, std::size_t>, Primitive> activations;
    std::map<std::pair<std::size_t, float>, Primitive> norms;
    std::map<std::size_t, Primitive> softmaxes;
    Aligned<std::uint16_t> rounded;
    Aligned<float> scores;
    Aligned<float> values;

    /// A product is done as a 1x1 convolution over a row of tokens. Unlike oneDNN's matrix product, that takes weights
    /// that were packed once on every kind of processor, which makes it up to twice as fast with AVX2.
    const Primitive& product(const MatrixShape& shape) {
        return primitiveAt(products, std::tuple(shape.outputs, shape.inputs, shape.precision), [&] {
            const dnnl_data_type_t floats = shape.precision == Precision::BFloat16 ? dnnl_bf16 : dnnl_f32;
            const bool isInt8 = shape.precision == Precision::Int8;
            return Primitive::convolution(
                {{1, dim(shape.inputs), 1, dim(tileRows)}, isInt8 ? dnnl_u8 : floats, dnnl_nhwc},
                {{dim(shape.outputs), dim(shape.inputs), 1, 1}, isInt8 ? dnnl_s8 : floats, dnnl_format_tag_any},
                {{1, dim(shape.outputs), 1, dim(tileRows)}, dnnl_f32, dnnl_nhwc});
        });
    }
};

Kernels::Kernels() : state_(std::make_unique<State>()) {
    onednn::useCallingThreadOnly();
}

Kernels::~Kernels() = default;

std::string Kernels::identity() {
    return onednn::version() + ' ' + std::to_string(onednn::instructionSet());
}

bool Kernels::hasBFloat16() {
    return hasInstructions(dnnl_cpu_isa_avx512_core_bf16);
}

bool Kernels::hasVnni() {
    return hasInstructions(dnnl_cpu_isa_avx512_core_vnni) || hasInstructions(dnnl_cpu_isa_avx2_vnni);
}

Aligned<std::byte> Kernels::pack(const MatrixShape& shape, const void* weights) {
    const Primitive packer =
        state_->product(shape).weightPacker({{dim(shape.outputs), dim(shape.inputs), 1, 1},
                                             shape.precision == Precision::Int8 ? dnnl_s8 : dnnl_f32,
                                             dnnl_oihw});
    Aligned<std::byte> packed(packer.outputBytes());
    packer.run({weights}, packed.data());
    return packed;
}

void Kernels::multiply(const MatrixShape& shape, const void* input, const Aligned<std::byte>& packed, const float* bias,
                       float* output) {
    if (shape.precision == Precision::BFloat16) {
        state_->rounded.resize(std::max(state_->rounded.size(), tileRows * shape.inputs));
        primitiveAt(state_->roundings, shape.inputs, [&] {
            return Primitive::converter(tileLayout(shape.inputs), tileLayout(shape.inputs, dnnl_bf16));
        }).run({input}, state_->rounded.data());
        input = state_->rounded.data();
    }
    state_->product(shape).run({input, packed.data(), bias}, output);
}

void Kernels::activate(Activation activation, std::size_t width, float* tile) {
    primitiveAt(state_->activations, std::pair(activation, width), [&] {
        const dnnl_alg_kind_t gelu = activation == Activation::Gelu ? dnnl_eltwise_gelu_erf : dnnl_eltwise_gelu_tanh;
        return Primitive::elementwise(activation == Activation::Relu ? dnnl_eltwise_relu : gelu, tileLayout(width));
    }).run({tile}, tile);
}

void Kernels::normalize(std::span<const float> scale, std::span<const float> shift, float epsilon, float* tile) {
    primitiveAt(state_->norms, std::pair(scale.size(), epsilon), [&] {
        return Primitive::layerNorm(tileLayout(scale.size()), epsilon);
    }).run({tile, scale.data(), shift.data()}, tile);
}

void Kernels::attend(std::size_t tokens, std::size_t width, Strided queries, Strided keys, Strided values,
                     const float* biasByDistance, Strided output) {
    const dnnl_dim_t count = dim(tokens);
    state_->scores.resize(std::max(state_->scores.size(), tokens * tokens));
    float* scores = state_->scores.data();
    if (biasByDistance != nullptr)
        for (std::size_t token = 0; token < tokens; ++token)
            std::copy_n(biasByDistance - token, tokens, scores + token * tokens);
    onednn::sgemm(true, count, count, dim(width), 1 / std::sqrt(static_cast<float>(width)), queries.first,
                  dim(queries.stride), keys.first, dim(keys.stride), biasByDistance != nullptr ? 1 : 0, scores, count);
    primitiveAt(state_->softmaxes, tokens, [&] { return Primitive::softmax({{count, count}}); }).run({scores}, scores);
    // The product reads the values again for every few tokens, and rows that lie far apart crowd each other out of the
    // cache.
    state_->values.resize(std::max(state_->values.size(), tokens * width));
    for (std::size_t token = 0; token < tokens; ++token)
        std::copy_n(values.first + token * values.stride, width, &state_->values[token * width]);
    onednn::sgemm(false, count, dim(width), count, 1, scores, count, state_->values.data(), dim(width), 0, output.first,
                  dim(output.stride));
}

void runJobs(std::size_t count, std::size_t threads, const Work& work,
             const std::function<void(std::size_t, Kernels&, const Work&)>& run) {
    std::stop_source stop;
    const std::stop_callback onCancel(work.stop, [&stop] { stop.request_stop(); });
    const Work shared{stop.get_token(), work.progress};
    std::atomic<std::size_t> next = 0;
    std::once_flag failed;
    std::exception_ptr failure;
    const auto serve = [&] {
        try {
            Kernels kernels;
            for (std::size_t job = next++; job < count; job = next++) {
                shared.throwIfStopped();
                run(job, kernels, shared);
            }
        } catch (...) {
            std::call_once(failed, [&] { failure = std::current_exception(); });
            stop.request_stop();
        }
    };
    // The calling thread takes no job, because Kernels would change its OpenMP setting, which may be the host
    // program's.
    std::vector<std::jthread> workers(std::min(count, threads));
    for (std::jthread& worker : workers)
        worker = std::jthread(serve);
    workers.clear();
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace chunkscope::encoder
