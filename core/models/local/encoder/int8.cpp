#include "core/models/local/encoder/int8.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

namespace chunkscope::encoder {

namespace {

/// Four numbers at once, which every 64-bit processor can do.
using Four = float __attribute__((vector_size(4 * sizeof(float))));

Four loadFour(const float* from) {
    Four four;
    std::memcpy(&four, from, sizeof four);
    return four;
}

void storeFour(float* to, Four four) {
    std::memcpy(to, &four, sizeof four);
}

/// How many numbers are mixed with each other: 8, 32 or 128.
std::size_t hadamardSize(std::size_t width) {
    return width % 128 == 0 ? 128 : width % 32 == 0 ? 32 : 8;
}

Four hadamardOfFour(Four x) {
    x = __builtin_shufflevector(x, x, 1, 0, 3, 2) + x * Four{1, -1, 1, -1};
    return __builtin_shufflevector(x, x, 2, 3, 0, 1) + x * Four{1, 1, -1, -1};
}

/// `row = H((input - mean) * factor)`. Doing H twice multiplies by `hadamardSize`.
void spread(const float* input, const float* mean, const float* factor, std::size_t width, float* row) {
    for (std::size_t i = 0; i < width; i += 8) {
        const auto part = [&](std::size_t at) {
            return hadamardOfFour((loadFour(input + at) - loadFour(mean + at)) * loadFour(factor + at));
        };
        const Four a = part(i);
        const Four b = part(i + 4);
        storeFour(row + i, a + b);
        storeFour(row + i + 4, a - b);
    }
    for (std::size_t apart = 8; apart < hadamardSize(width); apart *= 4) {
        for (float* block = row; block < row + width; block += 4 * apart) {
            for (float* at = block; at < block + apart; at += 4) {
                const Four a = loadFour(at);
                const Four b = loadFour(at + apart);
                const Four c = loadFour(at + 2 * apart);
                const Four d = loadFour(at + 3 * apart);
                storeFour(at, (a + b) + (c + d));
                storeFour(at + apart, (a - b) + (c - d));
                storeFour(at + 2 * apart, (a + b) - (c + d));
                storeFour(at + 3 * apart, (a - b) - (c - d));
            }
        }
    }
}

/// The least and the largest number of a row.
std::pair<float, float> rangeOf(const float* row, std::size_t width) {
    // Two of each, since every comparison waits for the one before it.
    std::array<Four, 2> least{loadFour(row), loadFour(row + 4)};
    std::array<Four, 2> largest = least;
    for (std::size_t i = 8; i < width; i += 8) {
        for (std::size_t half = 0; half < 2; ++half) {
            const Four next = loadFour(row + i + 4 * half);
            least[half] = least[half] < next ? least[half] : next;
            largest[half] = largest[half] > next ? largest[half] : next;
        }
    }
    std::pair range{row[0], row[0]};
    for (std::size_t i = 0; i < 8; ++i)
        range = {std::min<float>(range.first, least[i / 4][i % 4]),
                 std::max<float>(range.second, largest[i / 4][i % 4])};
    return range;
}

/// What each input is divided by, and its weights are multiplied by, so that both are about as even as the other.
std::vector<float> balancingScales(const std::vector<float>& weights, const std::vector<float>& deviation) {
    const std::size_t width = deviation.size();
    std::vector<float> squares(width);
    for (std::size_t row = 0; row < weights.size(); row += width)
        for (std::size_t i = 0; i < width; ++i)
            squares[i] += weights[row + i] * weights[row + i];
    const auto meanOf = [&](const std::vector<float>& numbers) {
        return std::accumulate(numbers.begin(), numbers.end(), 1e-20F) / static_cast<float>(width);
    };
    // An input that was quiet in the sample may be loud in another text.
    const float leastDeviation = meanOf(deviation) / 2;
    const float leastSquare = meanOf(squares) / 100;
    std::vector<float> scales(width);
    for (std::size_t i = 0; i < width; ++i)
        scales[i] = std::sqrt((deviation[i] + leastDeviation) / std::sqrt(squares[i] + leastSquare));
    return scales;
}

} // namespace

Int8Linear::Int8Linear(const std::vector<float>& weights, std::vector<float> bias, const InputStatistics& inputs,
                       Kernels& kernels)
    : shape_{bias.size(), inputs.mean.size(), Precision::Int8}, mean_(inputs.mean), bias_(std::move(bias)),
      noBias_(shape_.outputs) {
    const std::size_t width = shape_.inputs;
    const std::vector<float> scales = balancingScales(weights, inputs.deviation);
    for (const float scale : scales)
        factor_.push_back(1 / (scale * static_cast<float>(hadamardSize(width))));

    const bool addsPairsIn16Bits = !Kernels::hasVnni();
    const std::vector<float> zeros(width);
    std::vector<float> row(width);
    std::vector<std::int8_t> rounded(weights.size());
    for (std::size_t output = 0; output < shape_.outputs; ++output) {
        const float* own = &weights[output * width];
        bias_[output] += std::transform_reduce(own, own + width, mean_.data(), 0.0F);
        spread(own, zeros.data(), scales.data(), width, row.data());
        const auto [least, most] = rangeOf(row.data(), width);
        float largest = std::max({-least, most, std::numeric_limits<float>::min() * 127});
        // Without VNNI, each two neighbouring products are added in 16 bits, which 255 * 128 just fits.
        for (std::size_t i = 0; addsPairsIn16Bits && i < width; i += 2)
            largest = std::max(largest, std::abs(row[i] + row[i + 1]));
        const float perStep = 127 / largest;
        std::int8_t* whole = &rounded[output * width];
        std::transform(row.begin(), row.end(), whole, [&](float weight) {
            return static_cast<std::int8_t>(static_cast<int>(weight * perStep + 128.5F) - 128);
        });
        step_.push_back(largest / 127);
        sum_.push_back(step_.back() * static_cast<float>(std::accumulate(whole, whole + width, 0)));
    }
    packed_ = kernels.pack(shape_, rounded.data());
}

void Int8Linear::apply(const float* input, float* output, Kernels& kernels) const {
    const std::size_t width = shape_.inputs;
    const std::size_t outputs = shape_.outputs;
    thread_local Aligned<float> row;
    thread_local Aligned<std::uint8_t> rounded;
    row.resize(std::max(row.size(), width));
    rounded.resize(std::max(rounded.size(), tileRows * width));

    // A token's number is `least + step * byte`.
    std::array<float, tileRows> leasts{};
    std::array<float, tileRows> steps{};
    for (std::size_t token = 0; token < tileRows; ++token) {
        spread(input + token * width, mean_.data(), factor_.data(), width, row.data());
        const auto [least, largest] = rangeOf(row.data(), width);
        leasts[token] = least;
        steps[token] = std::max((largest - least) / 255, std::numeric_limits<float>::min());
        // Half a step lower, so that cutting off the fraction rounds. std::lround would not be vectorized.
        const float origin = least - steps[token] / 2;
        const float perStep = 1 / steps[token];
        std::transform(row.data(), row.data() + width, &rounded[token * width], [=](float number) {
            return static_cast<std::uint8_t>(static_cast<int>((number - origin) * perStep));
        });
    }
    kernels.multiply(shape_, rounded.data(), packed_, noBias_.data(), output);
    for (std::size_t token = 0; token < tileRows; ++token, output += outputs)
        for (std::size_t i = 0; i < outputs; ++i)
            output[i] = output[i] * steps[token] * step_[i] + (leasts[token] * sum_[i] + bias_[i]);
}

} // namespace chunkscope::encoder
