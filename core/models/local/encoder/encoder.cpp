#include "core/models/local/encoder/encoder.h"

#include "core/platform/system.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

namespace chunkscope::encoder {

namespace {

/// Enough that fetching a layer's weights costs little, and few enough that the batch stays in the processor's cache.
constexpr std::size_t batchTokens = 12 * tileRows;
constexpr std::size_t linearsInLayer = 4;

std::size_t tilesFor(std::size_t tokens) {
    return (tokens + tileRows - 1) / tileRows;
}

/// The inputs' indexes in batches that fill their tiles: each takes the longest inputs that still fit.
std::vector<std::vector<std::size_t>> batchesOf(std::span<const Input> inputs, std::size_t threads) {
    std::multimap<std::size_t, std::size_t, std::greater<>> byLength;
    std::size_t tokensLeft = 0;
    for (std::size_t i = 0; i < inputs.size(); ++i)
        tokensLeft += byLength.emplace(inputs[i].ids.size(), i)->first;
    std::vector<std::vector<std::size_t>> batches;
    while (!byLength.empty()) {
        // The last batches are smaller, so that the threads finish together.
        const std::size_t share =
            std::clamp(tokensLeft / threads, byLength.begin()->first, std::max(batchTokens, byLength.begin()->first));
        std::size_t room = tilesFor(share) * tileRows;
        std::vector<std::size_t>& batch = batches.emplace_back();
        for (auto next = byLength.begin(); next != byLength.end(); next = byLength.lower_bound(room)) {
            room -= next->first;
            tokensLeft -= next->first;
            batch.push_back(next->second);
            byLength.erase(next);
        }
    }
    return batches;
}

/// T5's classes of distance: each of its own up to 8, then two for each doubling, and as many again for later tokens.
std::size_t distanceBucket(std::size_t distance, bool isLater) {
    constexpr std::size_t half = Weights::distanceBuckets / 2;
    constexpr std::size_t exact = half / 2;
    const auto doublingsOfSquare = static_cast<std::size_t>(std::bit_width(distance * distance / (exact * exact)));
    return (distance < exact ? distance : std::min(exact + doublingsOfSquare - 1, half - 1)) + (isLater ? half : 0);
}

InputStatistics statisticsOf(std::span<const float> matrix, std::size_t width) {
    const float share = static_cast<float>(width) / static_cast<float>(matrix.size());
    InputStatistics statistics{std::vector<float>(width), std::vector<float>(width)};
    for (std::size_t row = 0; row < matrix.size(); row += width)
        for (std::size_t i = 0; i < width; ++i)
            statistics.mean[i] += matrix[row + i] * share;
    for (std::size_t row = 0; row < matrix.size(); row += width)
        for (std::size_t i = 0; i < width; ++i)
            statistics.deviation[i] += (matrix[row + i] - statistics.mean[i]) * (matrix[row + i] - statistics.mean[i]);
    for (float& deviation : statistics.deviation)
        deviation = std::sqrt(deviation * share);
    return statistics;
}

} // namespace

/// Some inputs, one after the other in matrices that have a row for each token.
class Encoder::Batch {
public:
    Batch(const Encoder& encoder, std::vector<const Input*> inputs, Kernels& kernels)
        : encoder_(encoder), config_(encoder.config_), width_(config_.width), inputs_(std::move(inputs)),
          kernels_(kernels) {
        for (const Input* input : inputs_)
            starts_.push_back(starts_.back() + input->ids.size());
        rows_ = tilesFor(starts_.back()) * tileRows;
        states_.resize(rows_ * width_);
        attended_.resize(rows_ * width_);
        wide_.resize(rows_ * std::max(3 * width_, config_.innerWidth));
        tile_.resize(tileRows * width_);
    }

    /// `seen` gets the statistics of each linear part's inputs, if it is not null.
    void run(const Work& work, std::vector<InputStatistics>* seen = nullptr) {
        const auto note = [&](const Aligned<float>& matrix, std::size_t width) {
            if (seen != nullptr)
                seen->push_back(statisticsOf({matrix.data(), starts_.back() * width}, width));
        };
        lookUpTokens();
        for (const Layer& layer : encoder_.layers_) {
            work.throwIfStopped();
            note(states_, width_);
            for (std::size_t row = 0; row < rows_; row += tileRows)
                layer.attentionInput.apply(&states_[row * width_], &wide_[row * 3 * width_], kernels_);
            attend(work);
            note(attended_, width_);
            addAndNormalize(layer.attentionOutput, attended_.data(), width_, layer.attentionNorm);
            note(states_, width_);
            for (std::size_t row = 0; row < rows_; row += tileRows) {
                work.throwIfStopped();
                float* tile = &wide_[row * config_.innerWidth];
                layer.widen.apply(&states_[row * width_], tile, kernels_);
                kernels_.activate(config_.activation, config_.innerWidth, tile);
            }
            note(wide_, config_.innerWidth);
            addAndNormalize(layer.narrow, wide_.data(), config_.innerWidth, layer.outputNorm);
        }
        if (!std::all_of(states_.begin(), states_.end(), [](float number) { return std::isfinite(number); }))
            throw damagedWeights("they give results that are not numbers");
    }

    std::span<const float> statesOf(std::size_t input) const {
        return {&states_[starts_[input] * width_], inputs_[input]->ids.size() * width_};
    }

private:
    void lookUpTokens() {
        const Weights& weights = encoder_.weights_;
        float* state = states_.data();
        const auto addRow = [&](const Tensor& table, std::size_t row) {
            table.read(row * width_, {tile_.data(), width_});
            std::transform(state, state + width_, tile_.data(), state, std::plus());
        };
        for (const Input* input : inputs_) {
            for (std::size_t i = 0; i < input->ids.size(); ++i, state += width_) {
                if (input->ids[i] >= config_.vocabulary)
                    throw damagedWeights("the tokenizer has more tokens than they do");
                addRow(*weights.words, input->ids[i]);
                if (weights.tokenTypes != nullptr)
                    addRow(*weights.tokenTypes,
                           config_.tokenTypes > 1 && i + input->secondTokens >= input->ids.size() ? 1 : 0);
                addRow(*weights.positions, config_.firstPosition + i);
            }
        }
        for (std::size_t row = 0; row < rows_; row += tileRows)
            normalize(encoder_.inputNorm_, row);
    }

    void attend(const Work& work) {
        const std::size_t headWidth = width_ / config_.heads;
        for (std::size_t input = 0; input < inputs_.size(); ++input) {
            for (std::size_t head = 0; head < config_.heads; ++head) {
                work.throwIfStopped();
                const auto part = [&](std::size_t index) {
                    return Strided{&wide_[(starts_[input] * 3 + index) * width_ + head * headWidth], 3 * width_};
                };
                const float* bias =
                    encoder_.distanceBias_.empty() ? nullptr : &encoder_.distanceBias_[head][config_.maxTokens()];
                kernels_.attend(inputs_[input]->ids.size(), headWidth, part(0), part(1), part(2), bias,
                                {&attended_[starts_[input] * width_ + head * headWidth], width_});
            }
        }
    }

    void addAndNormalize(const Linear& linear, const float* input, std::size_t inputWidth, const Norm& norm) {
        for (std::size_t row = 0; row < rows_; row += tileRows) {
            linear.apply(input + row * inputWidth, tile_.data(), kernels_);
            float* states = &states_[row * width_];
            std::transform(tile_.begin(), tile_.end(), states, states, std::plus());
            normalize(norm, row);
        }
    }

    void normalize(const Norm& norm, std::size_t firstRow) {
        kernels_.normalize(norm.scale, norm.shift, config_.epsilon, &states_[firstRow * width_]);
    }

    const Encoder& encoder_;
    const Config& config_;
    std::size_t width_;
    std::vector<const Input*> inputs_;
    Kernels& kernels_;
    /// The first row of each input, and then the end of the last.
    std::vector<std::size_t> starts_{0};
    /// A whole number of tiles.
    std::size_t rows_ = 0;
    Aligned<float> states_;
    Aligned<float> attended_;
    /// First the queries, keys and values, and later the inside of the feed-forward part.
    Aligned<float> wide_;
    Aligned<float> tile_;
};

Encoder::Encoder(Config config, Weights weights, const Work& work)
    : config_(std::move(config)), weights_(std::move(weights)) {
    packLayers(std::vector<InputStatistics>(config_.layers * linearsInLayer), work);
    if (weights_.distanceBias == nullptr)
        return;
    const std::vector<float> table = weights_.distanceBias->floats();
    const std::size_t middle = config_.maxTokens();
    distanceBias_.resize(config_.heads);
    for (std::size_t head = 0; head < config_.heads; ++head)
        for (std::size_t i = 0; i <= 2 * middle; ++i)
            distanceBias_[head].push_back(
                table[distanceBucket(i > middle ? i - middle : middle - i, i > middle) * config_.heads + head]);
}

Encoder::Encoder(const Encoder& exact, Precision precision, std::span<const Input> samples, const Work& work)
    : config_(exact.config_), weights_(exact.weights_), precision_(precision), distanceBias_(exact.distanceBias_) {
    std::vector<InputStatistics> inputs;
    if (precision == Precision::Int8)
        runJobs(1, 1, work, [&](std::size_t, Kernels& kernels, const Work& shared) {
            std::vector<const Input*> members;
            for (const Input& sample : samples)
                members.push_back(&sample);
            Batch(exact, std::move(members), kernels).run(shared, &inputs);
        });
    inputs.resize(config_.layers * linearsInLayer);
    packLayers(inputs, work);
}

void Encoder::packLayers(const std::vector<InputStatistics>& inputs, const Work& work) {
    const auto normOf = [](Affine norm) { return Norm{norm.weight->floats(), norm.bias->floats()}; };
    inputNorm_ = normOf(weights_.inputNorm);
    layers_.resize(config_.layers);
    runJobs(layers_.size(), processorCount(), work, [&](std::size_t index, Kernels& kernels, const Work&) {
        const LayerWeights& layer = weights_.layers[index];
        // Rounding in the last third of the layers makes half of the error, so those keep floating-point numbers.
        const bool keepsFloats = precision_ == Precision::Int8 && 3 * index >= 2 * layers_.size();
        const Precision floats = Kernels::hasBFloat16() ? Precision::BFloat16 : Precision::Float32;
        const Precision precision = keepsFloats ? floats : precision_;
        const InputStatistics* seen = &inputs[index * linearsInLayer];
        layers_[index] = {.attentionInput = Linear({layer.query, layer.key, layer.value}, precision, seen[0], kernels),
                          .attentionOutput = Linear({layer.attentionOutput}, precision, seen[1], kernels),
                          .widen = Linear({layer.widen}, precision, seen[2], kernels),
                          .narrow = Linear({layer.narrow}, precision, seen[3], kernels),
                          .attentionNorm = normOf(layer.attentionNorm),
                          .outputNorm = normOf(layer.outputNorm)};
    });
}

void Encoder::run(std::span<const Input> inputs, std::size_t threads, const Deliver& deliver, const Work& work) const {
    const std::vector<std::vector<std::size_t>> batches = batchesOf(inputs, threads);
    runJobs(batches.size(), threads, work, [&](std::size_t index, Kernels& kernels, const Work& shared) {
        std::vector<const Input*> members;
        for (const std::size_t input : batches[index])
            members.push_back(&inputs[input]);
        Batch batch(*this, std::move(members), kernels);
        batch.run(shared);
        for (std::size_t i = 0; i < batches[index].size(); ++i)
            deliver(batches[index][i], batch.statesOf(i));
    });
}

} // namespace chunkscope::encoder
