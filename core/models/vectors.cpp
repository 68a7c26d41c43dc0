#include "core/models/vectors.h"

#include <algorithm>
#include <cmath>

namespace chunkscope {

float cosine(const Embedding& a, const Embedding& b) {
    double product = 0;
    double squareA = 0;
    double squareB = 0;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        product += static_cast<double>(a[i]) * b[i];
        squareA += static_cast<double>(a[i]) * a[i];
        squareB += static_cast<double>(b[i]) * b[i];
    }
    return product == 0 ? 0 : static_cast<float>(std::clamp(product / std::sqrt(squareA * squareB), -1.0, 1.0));
}

void addTo(Embedding& sum, const Embedding& vector, float weight) {
    sum.resize(vector.size());
    for (std::size_t i = 0; i < vector.size(); ++i)
        sum[i] += weight * vector[i];
}

} // namespace chunkscope
