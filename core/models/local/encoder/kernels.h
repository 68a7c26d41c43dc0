#pragma once

#include "core/base/work.h"

#include <cstddef>
#include <functional>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <vector>

namespace chunkscope::encoder {

template <class Value>
struct CacheLineAllocator {
    using value_type = Value;
    static constexpr std::align_val_t alignment{64};

    CacheLineAllocator() = default;
    template <class Other>
    explicit CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}

    Value* allocate(std::size_t count) { return static_cast<Value*>(::operator new(count * sizeof(Value), alignment)); }
    void deallocate(Value* values, std::size_t /*count*/) { ::operator delete(values, alignment); }
    friend bool operator==(const CacheLineAllocator&, const CacheLineAllocator&) = default;
};

template <class Value>
using Aligned = std::vector<Value, CacheLineAllocator<Value>>;

/// A matrix has one row for each token, and is worked on in tiles of this many rows. With one shape of tile, a token's
/// sums run in the same order wherever it stands in a batch, so its result never depends on the other texts.
constexpr std::size_t tileRows = 48;

enum class Activation { Gelu, GeluTanh, Relu };

/// The kind of number in which a layer multiplies. Sums and all other steps have 32 bits.
enum class Precision { Float32, BFloat16, Int8 };

constexpr std::string_view nameOf(Precision precision) {
    return precision == Precision::Int8 ? "int8" : precision == Precision::BFloat16 ? "bfloat16" : "float32";
}

struct MatrixShape {
    std::size_t outputs = 0;
    std::size_t inputs = 0;
    Precision precision = Precision::Float32;
};

/// Rows of a larger matrix that start `stride` numbers apart.
struct Strided {
    float* first = nullptr;
    std::size_t stride = 0;
};

/// The encoder's arithmetic, done by oneDNN on the thread that makes and owns this object. Failures are Errors.
class Kernels {
public:
    Kernels();
    ~Kernels();
    Kernels(const Kernels&) = delete;
    Kernels& operator=(const Kernels&) = delete;

    /// Tells one version of oneDNN, and one instruction set, from another.
    static std::string identity();
    /// Whether the processor has instructions for sums of BF16 products, and of 8-bit products.
    static bool hasBFloat16();
    static bool hasVnni();

    /// Takes one row for each output: `float`s, or for Int8 `std::int8_t`s.
    Aligned<std::byte> pack(const MatrixShape& shape, const void* weights);
    /// One tile: `output = input * weights + bias`. The input has `float`s, or for Int8 `std::uint8_t`s.
    void multiply(const MatrixShape& shape, const void* input, const Aligned<std::byte>& packed, const float* bias,
                  float* output);
    /// One tile, in place.
    void activate(Activation activation, std::size_t width, float* tile);
    /// One tile, in place.
    void normalize(std::span<const float> scale, std::span<const float> shift, float epsilon, float* tile);

    /// One head's attention within one text. `biasByDistance` is null, or points to what is added to the score of a
    /// token for itself, with those for earlier and later tokens before and after it.
    void attend(std::size_t tokens, std::size_t width, Strided queries, Strided keys, Strided values,
                const float* biasByDistance, Strided output);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Does `count` jobs on up to `threads` new threads, and waits for them. A job that runs long should heed the Work
/// that it gets, which also stops when another job throws. Throws what the first job threw.
void runJobs(std::size_t count, std::size_t threads, const Work& work,
             const std::function<void(std::size_t job, Kernels& kernels, const Work& work)>& run);

} // namespace chunkscope::encoder
