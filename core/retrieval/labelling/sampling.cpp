#include "core/retrieval/labelling/sampling.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace chunkscope {

namespace {

/// Less says too little to ask about, and more gives a small model too much to choose from.
constexpr std::size_t leastPassageBytes = 80;
constexpr std::size_t usualPassageBytes = 400;
constexpr std::size_t mostPassageBytes = 1200;
/// Steps of this share around a circle stay as evenly spread as steps can.
constexpr double goldenShare = 0.6180339887498949;

struct Sampled {
    SampledPassage passage;
    /// The heading over it.
    std::uint32_t section = 0;
};

/// A document's passages of prose, and those of its tables.
std::array<std::vector<Sampled>, 2> passagesToSample(const Outline& outline, std::size_t document) {
    std::array<std::vector<Sampled>, 2> kinds;
    const std::vector<Span>& sentences = outline.sentences();
    const std::vector<Outline::Place>& places = outline.places();
    Span header;
    for (std::size_t first = 0, end = 0; first < sentences.size(); first = end) {
        const Outline::Place& place = places[first];
        end = first + 1;
        if (first > 0 && places[first - 1].block != place.block)
            header = {};
        if (place.kind == BlockKind::Table)
            header = {header.empty() ? sentences[first].start : header.start, sentences[first].end};
        if (place.kind == BlockKind::Table || place.kind == BlockKind::Heading || place.kind == BlockKind::Furniture)
            continue;
        Span span = sentences[first];
        const auto belongs = [&](std::size_t next) {
            if (places[next].block == places[next - 1].block)
                return true;
            return !place.isVerbatim() && !places[next].barsOverlap() && span.size() < usualPassageBytes;
        };
        for (; end < sentences.size() && sentences[end].end - span.start <= mostPassageBytes && belongs(end); ++end)
            span.end = sentences[end].end;
        const bool isTable = place.kind == BlockKind::Row;
        if (span.size() + header.size() >= leastPassageBytes && span.size() <= 2 * mostPassageBytes)
            kinds.at(isTable ? 1 : 0).push_back({{document, span, header}, place.heading});
    }
    return kinds;
}

/// Puts them in an order that jumps evenly through the text from the share `start`, and comes to every section before
/// it returns to one. A section that holds much of the text is returned to sooner.
void spread(std::vector<Sampled>& passages, double start) {
    const std::size_t count = passages.size();
    std::vector<std::pair<double, std::size_t>> steps;
    steps.reserve(count);
    for (std::size_t step = 0; step < count; ++step)
        steps.emplace_back(std::fmod(start + static_cast<double>(step) * goldenShare, 1.0), step);
    std::sort(steps.begin(), steps.end());
    std::vector<Sampled> jumping(count);
    std::map<std::uint32_t, double> sizes;
    for (std::size_t i = 0; i < count; ++i) {
        jumping[steps[i].second] = passages[i];
        ++sizes[passages[i].section];
    }
    std::map<std::uint32_t, double> visits;
    for (std::size_t i = 0; i < count; ++i)
        steps[i] = {visits[jumping[i].section]++ / sizes[jumping[i].section], i};
    std::sort(steps.begin(), steps.end());
    for (std::size_t i = 0; i < count; ++i)
        passages[i] = jumping[steps[i].second];
}

} // namespace

std::vector<SampledPassage> samplePassages(const Collection& collection, std::size_t count) {
    // Each document's prose, and its tables, take turns at a pace that grows with the root of their length.
    std::vector<std::pair<double, SampledPassage>> turns;
    double phase = 0;
    for (std::size_t document = 0; document < collection.size(); ++document)
        for (std::vector<Sampled>& passages :
             passagesToSample(collection[document].result.measured->outline, document)) {
            if (passages.empty())
                continue;
            phase = std::fmod(phase + goldenShare, 1.0);
            spread(passages, phase);
            const double pace = std::sqrt(static_cast<double>(passages.size()));
            for (std::size_t i = 0; i < std::min(passages.size(), count); ++i)
                turns.emplace_back((static_cast<double>(i) + phase / 2) / pace, passages[i].passage);
        }
    std::stable_sort(turns.begin(), turns.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<SampledPassage> sampled;
    for (std::size_t i = 0; i < std::min(turns.size(), count); ++i)
        sampled.push_back(turns[i].second);
    return sampled;
}

} // namespace chunkscope
