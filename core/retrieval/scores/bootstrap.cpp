#include "core/retrieval/scores/bootstrap.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>

namespace chunkscope {

namespace {

constexpr std::size_t resamples = 1000;
constexpr std::size_t tail = resamples / 40;
/// A lead of this much between chunkers does not carry over to other documents.
constexpr double noise = 0.02;

} // namespace

Estimate estimateMean(const std::vector<double>& values) {
    if (values.empty())
        return {};
    const auto count = static_cast<double>(values.size());
    // The standard fixes this engine's numbers, but not what its distributions make of them.
    std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0> random(1);
    std::vector<double> means(resamples);
    for (double& mean : means) {
        for (std::size_t i = 0; i < values.size(); ++i)
            mean += values[(random() >> 32U) * values.size() >> 32U];
        mean /= count;
    }
    std::sort(means.begin(), means.end());
    return {std::accumulate(values.begin(), values.end(), 0.0) / count, means[tail], means[resamples - 1 - tail]};
}

Estimate estimateLead(std::vector<double> a, const std::vector<double>& b) {
    for (std::size_t i = 0; i < a.size(); ++i)
        a[i] -= b[i];
    return estimateMean(a);
}

bool isTie(const Estimate& lead) {
    return std::abs(lead.mean) <= noise || (lead.low <= 0 && lead.high >= 0);
}

std::string describeLead(const Estimate& lead) {
    return fmt::format("{:+.1f} points (95% interval {:+.1f} to {:+.1f})", 100 * lead.mean, 100 * lead.low,
                       100 * lead.high);
}

} // namespace chunkscope
