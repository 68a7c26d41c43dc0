#pragma once

#include <string>
#include <vector>

namespace chunkscope {

/// A mean with its 95% interval.
struct Estimate {
    double mean = 0;
    double low = 0;
    double high = 0;
};

/// By the percentile bootstrap, with a fixed seed: the same values give the same interval everywhere. All 0 for none.
Estimate estimateMean(const std::vector<double>& values);

/// The same for how far `a` is ahead of `b`, which has a value for each of the same questions.
Estimate estimateLead(std::vector<double> a, const std::vector<double>& b);

/// Whether a lead in recall proves nothing: its interval holds 0, or it is at most two points.
bool isTie(const Estimate& lead);

/// "+4.2 points (95% interval -1.0 to +9.3)"
std::string describeLead(const Estimate& lead);

} // namespace chunkscope
