#include "core/retrieval/words/relevance.h"

#include <algorithm>

namespace chunkscope {

std::vector<std::size_t> bestChunks(const Relevance& relevance, std::size_t count) {
    const auto better = [&](std::size_t a, std::size_t b) {
        return relevance[a] > relevance[b] || (relevance[a] == relevance[b] && a < b);
    };
    // A heap with the worst on top, so that most chunks cost one comparison.
    std::vector<std::size_t> best;
    float toBeat = unranked;
    for (std::size_t chunk = 0; chunk < relevance.size(); ++chunk) {
        if (relevance[chunk] <= toBeat)
            continue;
        best.push_back(chunk);
        std::push_heap(best.begin(), best.end(), better);
        if (best.size() > count) {
            std::pop_heap(best.begin(), best.end(), better);
            best.pop_back();
        }
        if (best.size() == count && count > 0)
            toBeat = relevance[best.front()];
    }
    std::sort_heap(best.begin(), best.end(), better);
    return best;
}

std::size_t rankOf(const Relevance& relevance, std::size_t chunk) {
    const float own = relevance[chunk];
    const auto place = relevance.begin() + static_cast<std::ptrdiff_t>(chunk);
    return 1 + std::count_if(relevance.begin(), place, [own](float score) { return score >= own; }) +
           std::count_if(place, relevance.end(), [own](float score) { return score > own; });
}

Relevance fused(const Relevance& a, const Relevance& b) {
    constexpr std::size_t depth = 1000;
    constexpr float damping = 60;
    Relevance sum(a.size(), unranked);
    for (const Relevance* each : {&a, &b}) {
        float rank = 0;
        for (const std::size_t chunk : bestChunks(*each, depth))
            sum[chunk] = std::max(sum[chunk], 0.0F) + 1 / (damping + ++rank);
    }
    return sum;
}

} // namespace chunkscope
