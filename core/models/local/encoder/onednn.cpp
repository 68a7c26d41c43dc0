#include "core/models/local/encoder/onednn.h"

#include "core/base/error.h"
#include "core/platform/shared_library.h"

#include <oneapi/dnnl/dnnl_version.h>

#include <array>
#include <string>

// clang-format off
#if DNNL_VERSION_MAJOR < 3
#define CHUNKSCOPE_DNNL_OF_VERSION(X) X(memory_desc_init_by_tag) X(primitive_desc_create) \
    X(convolution_forward_desc_init) X(eltwise_forward_desc_init) X(softmax_forward_desc_init) \
    X(layer_normalization_forward_desc_init)
#else
#define CHUNKSCOPE_DNNL_OF_VERSION(X) X(memory_desc_create_with_tag) X(memory_desc_destroy) \
    X(convolution_forward_primitive_desc_create) X(eltwise_forward_primitive_desc_create) \
    X(softmax_forward_primitive_desc_create) X(layer_normalization_forward_primitive_desc_create)
#endif
#define CHUNKSCOPE_DNNL_FUNCTIONS(X) CHUNKSCOPE_DNNL_OF_VERSION(X) X(version) X(get_effective_cpu_isa) X(sgemm) \
    X(engine_create) X(stream_create) X(stream_wait) X(stream_destroy) X(memory_desc_get_size) X(memory_create) \
    X(memory_set_data_handle) X(memory_destroy) X(reorder_primitive_desc_create) X(primitive_desc_query_md) \
    X(primitive_desc_destroy) X(primitive_create) X(primitive_execute) X(primitive_destroy)
// clang-format on

namespace chunkscope::onednn {

namespace {

void check(dnnl_status_t status) {
    if (status == dnnl_out_of_memory)
        throw std::bad_alloc();
    if (status != dnnl_success)
        throw Error(ErrorCode::Unsupported,
                    "oneDNN cannot run this model on this processor (status " + std::to_string(status) + ").",
                    "Serve the model with another program, and name that with --endpoint.");
}

/// The library's functions, without their prefix `dnnl_`.
struct Api {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define CHUNKSCOPE_DECLARE(name) decltype(&dnnl_##name) name = nullptr;
    CHUNKSCOPE_DNNL_FUNCTIONS(CHUNKSCOPE_DECLARE)
#undef CHUNKSCOPE_DECLARE
    /// Null if the library was built without OpenMP.
    void (*setOpenMpThreads)(int) = nullptr;
    dnnl_engine_t engine = nullptr;

    Api() {
        const std::optional<SharedLibrary> library = SharedLibrary::load(ONEDNN_LIBRARY);
#define CHUNKSCOPE_BIND(name) &&library->bind(name, "dnnl_" #name)
        if (!(library CHUNKSCOPE_DNNL_FUNCTIONS(CHUNKSCOPE_BIND)) || version()->major != DNNL_VERSION_MAJOR)
            throw Error(ErrorCode::Unsupported,
                        "Local models need version " + std::to_string(DNNL_VERSION_MAJOR) +
                            " of the oneDNN library, which could not be loaded.",
                        "Install it (on Debian, the package libdnnl-dev), or use --endpoint.");
#undef CHUNKSCOPE_BIND
        library->bind(setOpenMpThreads, "omp_set_num_threads");
        check(engine_create(&engine, dnnl_cpu, 0));
    }
};

const Api& api() {
    static const Api loaded;
    return loaded;
}

/// A Layout as oneDNN describes it.
auto described(const Layout& layout) {
    const int rank = static_cast<int>(layout.sizes.size());
#if DNNL_VERSION_MAJOR < 3
    auto description = std::make_shared<dnnl_memory_desc_t>();
    check(api().memory_desc_init_by_tag(description.get(), rank, layout.sizes.data(), layout.type, layout.order));
    return description;
#else
    dnnl_memory_desc_t description = nullptr;
    check(api().memory_desc_create_with_tag(&description, rank, layout.sizes.data(), layout.type, layout.order));
    return std::shared_ptr<dnnl_memory_desc>(description, api().memory_desc_destroy);
#endif
}

#if DNNL_VERSION_MAJOR < 3
/// Version 2 describes an operation first, and then looks for a primitive that does it.
template <class Operation, class... Parameters, class... Arguments>
dnnl_primitive_desc_t primitiveFor(dnnl_status_t (*describe)(Operation*, Parameters...), Arguments... arguments) {
    Operation operation;
    check(describe(&operation, arguments...));
    dnnl_primitive_desc_t description = nullptr;
    check(api().primitive_desc_create(&description, &operation, nullptr, api().engine, nullptr));
    return description;
}
#else
template <class Create, class... Arguments>
dnnl_primitive_desc_t primitiveFor(Create create, Arguments... arguments) {
    dnnl_primitive_desc_t description = nullptr;
    check(create(&description, api().engine, arguments..., nullptr));
    return description;
}
#endif

template <class Description, class Other>
dnnl_primitive_desc_t reorderFor(Description from, Other to) {
    dnnl_primitive_desc_t description = nullptr;
    check(api().reorder_primitive_desc_create(&description, from, api().engine, to, api().engine, nullptr));
    return description;
}

} // namespace

void useCallingThreadOnly() {
    if (api().setOpenMpThreads != nullptr)
        api().setOpenMpThreads(1);
}

std::string version() {
    return std::to_string(api().version()->major) + '.' + std::to_string(api().version()->minor);
}

dnnl_cpu_isa_t instructionSet() {
    return api().get_effective_cpu_isa();
}

void sgemm(bool transposeB, dnnl_dim_t m, dnnl_dim_t n, dnnl_dim_t k, float alpha, const float* a, dnnl_dim_t aStride,
           const float* b, dnnl_dim_t bStride, float beta, float* c, dnnl_dim_t cStride) {
    check(api().sgemm('N', transposeB ? 'T' : 'N', m, n, k, alpha, a, aStride, b, bStride, beta, c, cStride));
}

Primitive Primitive::convolution(const Layout& input, const Layout& weights, const Layout& output) {
    const auto in = described(input);
    const auto filter = described(weights);
    const auto bias = described({{weights.sizes[0]}, dnnl_f32, dnnl_a});
    const auto out = described(output);
    const std::array<dnnl_dim_t, DNNL_MAX_NDIMS> strides{1, 1};
    const std::array<dnnl_dim_t, DNNL_MAX_NDIMS> none{};
#if DNNL_VERSION_MAJOR < 3
    auto* description =
        primitiveFor(api().convolution_forward_desc_init, dnnl_forward_inference, dnnl_convolution_direct, in.get(),
                     filter.get(), bias.get(), out.get(), strides.data(), none.data(), none.data());
#else
    auto* description = primitiveFor(api().convolution_forward_primitive_desc_create, dnnl_forward_inference,
                                     dnnl_convolution_direct, in.get(), filter.get(), bias.get(), out.get(),
                                     strides.data(), none.data(), none.data(), none.data());
#endif
    return {description, {DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_BIAS, DNNL_ARG_DST}};
}

Primitive Primitive::elementwise(dnnl_alg_kind_t function, const Layout& data) {
    const auto both = described(data);
#if DNNL_VERSION_MAJOR < 3
    auto* description =
        primitiveFor(api().eltwise_forward_desc_init, dnnl_forward_inference, function, both.get(), 0.0F, 0.0F);
#else
    auto* description = primitiveFor(api().eltwise_forward_primitive_desc_create, dnnl_forward_inference, function,
                                     both.get(), both.get(), 0.0F, 0.0F);
#endif
    return {description, {DNNL_ARG_SRC, DNNL_ARG_DST}};
}

Primitive Primitive::softmax(const Layout& data) {
    const auto both = described(data);
#if DNNL_VERSION_MAJOR < 3
    auto* description = primitiveFor(api().softmax_forward_desc_init, dnnl_forward_inference, both.get(), 1);
#else
    auto* description = primitiveFor(api().softmax_forward_primitive_desc_create, dnnl_forward_inference,
                                     dnnl_softmax_accurate, both.get(), both.get(), 1);
#endif
    return {description, {DNNL_ARG_SRC, DNNL_ARG_DST}};
}

Primitive Primitive::layerNorm(const Layout& data, float epsilon) {
    const auto both = described(data);
    constexpr unsigned flags = dnnl_use_scale | dnnl_use_shift;
#if DNNL_VERSION_MAJOR < 3
    auto* description = primitiveFor(api().layer_normalization_forward_desc_init, dnnl_forward_inference, both.get(),
                                     nullptr, epsilon, flags);
#else
    auto* description = primitiveFor(api().layer_normalization_forward_primitive_desc_create, dnnl_forward_inference,
                                     both.get(), both.get(), nullptr, epsilon, flags);
#endif
    return {description, {DNNL_ARG_SRC, DNNL_ARG_SCALE, DNNL_ARG_SHIFT, DNNL_ARG_DST}};
}

Primitive Primitive::converter(const Layout& from, const Layout& to) {
    return {reorderFor(described(from).get(), described(to).get()), {DNNL_ARG_SRC, DNNL_ARG_DST}};
}

Primitive Primitive::weightPacker(const Layout& from) const {
    const auto* packed = api().primitive_desc_query_md(description_.get(), dnnl_query_weights_md, 0);
    return {reorderFor(described(from).get(), packed), {DNNL_ARG_SRC, DNNL_ARG_DST}};
}

Primitive::Primitive(dnnl_primitive_desc_t description, std::initializer_list<int> roles)
    : description_(description, api().primitive_desc_destroy) {
    dnnl_primitive_t primitive = nullptr;
    check(api().primitive_create(&primitive, description));
    primitive_.reset(primitive, api().primitive_destroy);
    dnnl_stream_t stream = nullptr;
    check(api().stream_create(&stream, api().engine, dnnl_stream_default_flags));
    stream_.reset(stream, api().stream_destroy);
    for (const int role : roles) {
        dnnl_memory_t memory = nullptr;
        check(api().memory_create(&memory, api().primitive_desc_query_md(description, dnnl_query_exec_arg_md, role),
                                  api().engine, DNNL_MEMORY_NONE));
        memories_.emplace_back(memory, api().memory_destroy);
        arguments_.push_back({role, memory});
    }
}

std::size_t Primitive::outputBytes() const {
    return api().memory_desc_get_size(api().primitive_desc_query_md(description_.get(), dnnl_query_dst_md, 0));
}

void Primitive::run(std::initializer_list<const void*> inputs, void* output) const {
    const Api& library = api();
    for (std::size_t i = 0; i < inputs.size(); ++i)
        check(library.memory_set_data_handle(arguments_[i].memory, const_cast<void*>(inputs.begin()[i])));
    check(library.memory_set_data_handle(arguments_.back().memory, output));
    check(library.primitive_execute(primitive_.get(), stream_.get(), static_cast<int>(arguments_.size()),
                                    arguments_.data()));
    check(library.stream_wait(stream_.get()));
}

} // namespace chunkscope::onednn
