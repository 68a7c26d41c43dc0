#include "core/analyze/health/near_copies.h"

#include "core/analyze/fingerprint.h"
#include "core/base/utf8.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace chunkscope {

namespace {

constexpr std::size_t sketchSize = 128;
/// With fewer different runs than this, two texts can agree by chance.
constexpr std::size_t leastRuns = 12;
/// A long text is read a slice at a time, which keeps the memory small and Cancel quick.
constexpr std::size_t sketchSliceBytes = std::size_t{1} << 20U;
/// The share of their runs that two near copies have in common. One changed word in forty leaves about this much.
constexpr double nearCopyShare = 0.8;
/// Two near copies miss each other in all of this many smallest hashes less than once in 100,000 times.
constexpr std::size_t indexedHashes = 8;
/// A hash of boilerplate is in thousands of sketches, and only the first so many are compared.
constexpr std::size_t mostPerHash = 32;
/// A copy loses no text, but it crowds other hits out.
constexpr double copyLoss = 0.1;

/// Estimates the Jaccard similarity from the smallest hashes of the two texts together.
double sharedRuns(const TextSketch& first, const TextSketch& second) {
    std::size_t both = 0;
    std::size_t either = 0;
    for (std::size_t a = 0, b = 0; either < sketchSize && (a < first.size() || b < second.size()); ++either) {
        const bool inFirst = b == second.size() || (a < first.size() && first[a] <= second[b]);
        const bool inSecond = a == first.size() || (b < second.size() && second[b] <= first[a]);
        both += inFirst && inSecond ? 1 : 0;
        a += inFirst ? 1 : 0;
        b += inSecond ? 1 : 0;
    }
    return static_cast<double>(both) / static_cast<double>(either);
}

} // namespace

TextSketch sketchOf(std::string_view text, const Work& work) {
    std::set<std::uint32_t> smallest;
    std::uint32_t bound = UINT32_MAX;
    // Four ids of 16 bits fill it.
    std::uint64_t run = 0;
    while (!text.empty()) {
        work.throwIfStopped();
        const std::size_t size = codePointStart(text, std::min(text.size(), sketchSliceBytes));
        for (const WordId word : fingerprintOf(text.substr(0, size)).words) {
            run = run << 16U | word;
            const std::uint64_t mixed = run * 0x9E3779B97F4A7C15;
            if (const auto hash = static_cast<std::uint32_t>((mixed ^ mixed >> 32U) * 0xD6E8FEB86659FD93 >> 32U);
                hash < bound) {
                smallest.insert(hash);
                if (smallest.size() > sketchSize)
                    bound = smallest.extract(std::prev(smallest.end())).value();
            }
        }
        text.remove_prefix(size);
    }
    return smallest.size() < leastRuns ? TextSketch() : TextSketch(smallest.begin(), smallest.end());
}

std::optional<Problem> NearCopyFinder::add(const std::string& docId, const TextSketch& sketch) {
    const auto keys = std::span(sketch).first(std::min(sketch.size(), indexedHashes));
    std::set<std::uint32_t> candidates;
    for (const std::uint32_t hash : keys)
        if (const auto found = byHash_.find(hash); found != byHash_.end())
            candidates.insert(found->second.begin(), found->second.end());
    for (const std::uint32_t candidate : candidates) {
        const auto& [original, itsSketch] = originals_[candidate];
        if (const double share = sharedRuns(sketch, itsSketch); share >= nearCopyShare)
            return Problem{ProblemKind::NearCopy, "Nearly the same as " + original,
                           fmt::format("about {}% of the text", std::lround(100 * share)),
                           fmt::format("Most of its text is also in {}. A search returns both, and they crowd out "
                                       "other answers. Check which one is current.",
                                       original),
                           copyLoss * share};
    }
    for (const std::uint32_t hash : keys)
        if (std::vector<std::uint32_t>& documents = byHash_[hash]; documents.size() < mostPerHash)
            documents.push_back(static_cast<std::uint32_t>(originals_.size()));
    if (!sketch.empty())
        originals_.emplace_back(docId, sketch);
    return std::nullopt;
}

} // namespace chunkscope
