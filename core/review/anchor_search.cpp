#include "core/base/utf8.h"
#include "core/review/anchor.h"
#include "core/review/landmarks.h"
#include "core/text/boundaries/graphemes.h"

#include <algorithm>
#include <bitset>
#include <tuple>
#include <unordered_map>

namespace chunkscope {

namespace {

using landmarks::width;
/// Counts the bytes of the text that are not white space.
using Position = std::int64_t;

/// Of a landmark that repeats all over the text, only so many hits on each side of the old place are tried.
constexpr std::ptrdiff_t hitsTried = 32;
/// How far an edit may move one part of a passage against another, beyond the passage's own length.
constexpr Position drift = 1000;
/// An estimated end moves outwards by at most this many bytes to get out of a word.
constexpr std::size_t longestWord = 40;

/// One way in which an anchor may lie on the text.
struct Match {
    struct Hit {
        Position offset;
        Position at;
    };
    /// Of the landmarks along the passage.
    std::vector<Hit> along;
    std::optional<Position> before;
    std::optional<Position> after;
    std::size_t score = 0;
    /// A landmark along the passage occurs nowhere else.
    bool distinct = false;
};

class Search {
public:
    Search(const std::vector<const Anchor*>& anchors, std::string_view text) : text_(text) {
        std::string bytes(width, landmarks::padding);
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (landmarks::counts(text[at])) {
                bytes += text[at];
                offsets_.push_back(static_cast<std::uint32_t>(at));
            }
        }
        bytes.append(width, landmarks::padding);

        std::bitset<1U << 16U> wanted;
        for (const Anchor* anchor : anchors) {
            for (const auto& landmark : anchor->landmarks) {
                hits_.try_emplace(landmark.hash);
                wanted[landmark.hash % wanted.size()] = true;
            }
        }
        landmarks::RollingHash hash;
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            hash.add(bytes[i]);
            if (i >= width)
                hash.drop(bytes[i - width]);
            if (i + 1 < width || !wanted[hash.value() % wanted.size()])
                continue;
            if (const auto hits = hits_.find(hash.value()); hits != hits_.end())
                hits->second.push_back(static_cast<Position>(i) + 1 - 2 * Position{width});
        }
    }

    std::optional<FoundPassage> find(const Anchor& anchor) const {
        const Position old = std::ranges::lower_bound(offsets_, anchor.source.start) - offsets_.begin();
        std::optional<Match> best;
        Position bestDistance = 0;
        for (const auto& landmark : anchor.landmarks) {
            const std::vector<Position>& hits = hits_.at(landmark.hash);
            const std::ptrdiff_t near = std::ranges::lower_bound(hits, old + landmark.offset) - hits.begin();
            const std::ptrdiff_t end = std::min(std::ssize(hits), near + hitsTried);
            for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(0, near - hitsTried); i < end; ++i) {
                const Position start = hits[static_cast<std::size_t>(i)] - landmark.offset;
                Match match = matchAt(anchor, start);
                const Position distance = std::abs(start - old);
                if (convinces(anchor, match) &&
                    (!best || std::tie(match.score, bestDistance) > std::tie(best->score, distance))) {
                    best = std::move(match);
                    bestDistance = distance;
                }
            }
        }
        return best ? passageOf(anchor, *best) : std::nullopt;
    }

private:
    static bool isAlong(const Anchor& anchor, Position offset) { return offset > -width && offset < anchor.length; }

    static std::size_t countAlong(const Anchor& anchor) {
        return static_cast<std::size_t>(
            std::ranges::count_if(anchor.landmarks, [&](const auto& mark) { return isAlong(anchor, mark.offset); }));
    }

    Match matchAt(const Anchor& anchor, Position start) const {
        Match match;
        for (const auto& landmark : anchor.landmarks) {
            const std::vector<Position>& hits = hits_.at(landmark.hash);
            if (hits.empty())
                continue;
            const Position expected = start + landmark.offset;
            auto hit = std::ranges::lower_bound(hits, expected);
            if (hit == hits.end() || (hit != hits.begin() && expected - hit[-1] < *hit - expected))
                --hit;
            const bool inOrder = match.along.empty() || *hit > match.along.back().at;
            if (std::abs(*hit - expected) > anchor.length + drift || !inOrder)
                continue;
            match.score += (*hit == expected ? 2 : 1) + (hits.size() == 1 ? 2 : 0);
            if (isAlong(anchor, landmark.offset)) {
                match.along.push_back({landmark.offset, *hit});
                match.distinct = match.distinct || hits.size() == 1;
            } else {
                (landmark.offset < 0 ? match.before : match.after) = *hit;
            }
        }
        return match;
    }

    static bool isWhole(const Anchor& anchor, const Match& match) {
        return match.along.size() == countAlong(anchor) && std::ranges::all_of(match.along, [&](const auto& hit) {
                   return hit.at - hit.offset == match.along[0].at - match.along[0].offset;
               });
    }

    /// Separates an edited passage from another one that only shares a stock phrase with it.
    static bool convinces(const Anchor& anchor, const Match& match) {
        const bool framed = match.before && match.after;
        if (match.along.empty())
            return framed && countAlong(anchor) == 0;
        return isWhole(anchor, match) || (3 * match.along.size() >= countAlong(anchor) && match.distinct) ||
               (framed && *match.after - *match.before - width > anchor.length / 2);
    }

    std::optional<FoundPassage> passageOf(const Anchor& anchor, const Match& match) const {
        const bool whole = isWhole(anchor, match);
        const Position length = anchor.length;
        const bool any = !match.along.empty();
        const bool hasHead = any && (whole || match.along.front().offset <= 0);
        const bool hasTail = any && (whole || match.along.back().offset + width >= length);
        const bool byBefore = !hasHead && match.before && (!any || *match.before + width <= match.along.front().at);
        const bool byAfter = !hasTail && match.after;
        const Position start =
            std::max<Position>(0, byBefore ? *match.before + width : match.along[0].at - match.along[0].offset);
        const Position end = std::min<Position>(
            std::ssize(offsets_), byAfter ? *match.after : match.along.back().at - match.along.back().offset + length);
        if (start >= end)
            return std::nullopt;

        Span span{offsets_[static_cast<std::size_t>(start)], offsets_[static_cast<std::size_t>(end) - 1] + 1};
        const Span estimate = span;
        while (!hasHead && !byBefore && span.start > 0 && landmarks::counts(text_[span.start - 1]) &&
               estimate.start - span.start < longestWord)
            --span.start;
        while (!hasTail && !byAfter && span.end < text_.size() && landmarks::counts(text_[span.end]) &&
               span.end - estimate.end < longestWord)
            ++span.end;
        return FoundPassage{{cutAtOrBefore(text_, span.start), cutAtOrAfter(text_, span.end)}, !whole};
    }

    std::string_view text_;
    /// For each position, its offset in the text.
    std::vector<std::uint32_t> offsets_;
    /// For each landmark's hash, the positions at which it starts, in order.
    std::unordered_map<std::uint32_t, std::vector<Position>> hits_;
};

} // namespace

std::vector<std::optional<FoundPassage>> findAnchors(const std::vector<const Anchor*>& anchors,
                                                     std::string_view extracted) {
    const std::uint64_t textHash = landmarks::hashOfText(extracted);
    const auto isStart = [&](std::size_t at) { return at <= extracted.size() && codePointStart(extracted, at) == at; };
    std::optional<Search> search;
    std::vector<std::optional<FoundPassage>> found;
    for (const Anchor* anchor : anchors) {
        if (anchor->textHash == textHash && isStart(anchor->source.start) && isStart(anchor->source.end)) {
            found.emplace_back(FoundPassage{anchor->source});
            continue;
        }
        if (!search)
            search.emplace(anchors, extracted);
        found.push_back(search->find(*anchor));
    }
    return found;
}

} // namespace chunkscope
