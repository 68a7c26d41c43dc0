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

void scaleToUnitLength(Embedding& vector) {
    double square = 0;
    for (const float number : vector)
        square += static_cast<double>(number) * number;
    const double length = square > 0 ? std::sqrt(square) : 1;
    for (float& number : vector)
        number = static_cast<float>(number / length);
}

void addTo(Embedding& sum, const Embedding& vector, float weight) {
    sum.resize(vector.size());
    for (std::size_t i = 0; i < vector.size(); ++i)
        sum[i] += weight * vector[i];
}

} // namespace chunkscope
