#include "core/retrieval/questions/passage_finder.h"

#include "core/base/utf8.h"
#include "core/retrieval/words/terms.h"
#include "core/text/boundaries/words.h"
#include "core/text/letters.h"

#include <algorithm>
#include <cstring>

namespace chunkscope {

namespace {

constexpr std::size_t npos = std::string_view::npos;
/// About five words: two texts rarely share as much by chance.
constexpr std::size_t probeBytes = 24;
constexpr std::size_t anchorProbes = 6;
/// Separates a chunk with a heading or a page header added from one that only quotes the text.
constexpr double leastShared = 0.6;

bool isBone(std::string_view text, std::size_t at) {
    if (text[at] == '.' || text[at] == ',')
        return at > 0 && at + 1 < text.size() && isAsciiDigit(text[at - 1]) && isAsciiDigit(text[at + 1]);
    return isWordCharacter(decodeAt(text, at).point);
}

std::string skeletonOf(std::string_view text, std::vector<std::size_t>* origins) {
    std::string skeleton;
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size) {
        if (!isBone(text, at))
            continue;
        appendFolded(skeleton, decodeAt(text, at).point);
        if (origins != nullptr)
            origins->resize(skeleton.size(), at);
    }
    return skeleton;
}

/// Linear in the worst case, which string_view's own search is not.
std::size_t findIn(std::string_view text, std::string_view part, std::size_t from) {
    if (from > text.size() || part.empty())
        return npos;
    const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
    return found == nullptr ? npos : static_cast<const char*>(found) - text.data();
}

/// Takes in as many marks, such as "## " or ".)", at each end as the passage has there.
Span withMarks(std::string_view text, Span span, std::string_view passage) {
    const auto isMark = [](char32_t point) { return !isWordCharacter(point); };
    for (std::size_t at = 0; at < passage.size() && isMark(decodeAt(passage, at).point);
         at += decodeAt(passage, at).size)
        if (span.start > 0 && isMark(decodeBefore(text, span.start).point) && text[span.start - 1] != '\n')
            span.start -= decodeBefore(text, span.start).size;
    for (std::size_t at = passage.size(); at > 0 && isMark(decodeBefore(passage, at).point);
         at -= decodeBefore(passage, at).size)
        if (span.end < text.size() && isMark(decodeAt(text, span.end).point) && text[span.end] != '\n')
            span.end += decodeAt(text, span.end).size;
    return trimmed(text, span);
}

} // namespace

std::string skeletonOf(std::string_view text) {
    return skeletonOf(text, nullptr);
}

std::size_t PassageFinder::inSkeleton(std::size_t offset) {
    if (origins_.empty()) {
        skeleton_ = skeletonOf(text_, &origins_);
        origins_.push_back(text_.size());
    }
    return std::lower_bound(origins_.begin(), origins_.end(), offset) - origins_.begin();
}

Span PassageFinder::inText(Span bones) const {
    const std::size_t last = origins_[bones.end - 1];
    return {origins_[bones.start], last + decodeAt(text_, last).size};
}

std::optional<Span> PassageFinder::exact(std::string_view passage, std::size_t from) {
    const std::size_t at = findIn(text_, passage, from);
    return at == npos ? std::nullopt : std::optional(Span{at, at + passage.size()});
}

std::optional<Span> PassageFinder::loose(std::string_view passage, std::size_t from) {
    const std::string bones = skeletonOf(passage);
    for (std::size_t at = inSkeleton(from); (at = findIn(skeleton_, bones, at)) != npos; ++at) {
        const Span span = inText({at, at + bones.size()});
        // Without spaces, "the rapist" would be found in "therapists".
        if (bones.size() >= probeBytes || !(isInsideWord(text_, span.start) || isInsideWord(text_, span.end)))
            return withMarks(text_, span, passage);
    }
    return std::nullopt;
}

std::vector<Span> PassageFinder::sharedStretches(std::string_view passage, std::size_t from) {
    const std::string own = skeletonOf(passage);
    const std::string_view bones = own;
    const std::size_t hint = inSkeleton(from);
    for (std::size_t probe = 0; probe < anchorProbes && bones.size() >= probeBytes; ++probe) {
        const std::size_t offset = (bones.size() - probeBytes) * probe / (anchorProbes - 1);
        std::size_t anchor = findIn(skeleton_, bones.substr(offset, probeBytes), hint);
        if (anchor == npos)
            anchor = findIn(skeleton_, bones.substr(offset, probeBytes), 0);
        if (anchor == npos)
            continue;

        const std::string_view near = std::string_view(skeleton_).substr(0, anchor + 2 * (bones.size() - offset));
        std::vector<Span> stretches;
        std::size_t floor = anchor - std::min(anchor, 2 * offset);
        std::size_t used = 0;
        std::size_t shared = 0;
        for (std::size_t at = 0; at + probeBytes <= bones.size();) {
            const std::size_t found = findIn(near, bones.substr(at, probeBytes), floor);
            if (found == npos) {
                at += probeBytes / 2;
                continue;
            }
            Span run{found, found};
            for (std::size_t back = at; back > used && run.start > floor && bones[back - 1] == near[run.start - 1];
                 --back)
                --run.start;
            for (; at < bones.size() && run.end < near.size() && bones[at] == near[run.end]; ++at)
                ++run.end;
            stretches.push_back(inText(run));
            shared += run.size();
            floor = run.end;
            used = at;
        }
        if (static_cast<double>(shared) >= leastShared * static_cast<double>(bones.size())) {
            const Span whole = withMarks(text_, {stretches.front().start, stretches.back().end}, passage);
            stretches.front().start = whole.start;
            stretches.back().end = whole.end;
            return stretches;
        }
    }
    return {};
}

} // namespace chunkscope
