#include "core/analyze/findings.h"

#include "core/base/error.h"
#include "core/base/wording.h"

#include <array>

namespace chunkscope {

namespace {

constexpr std::array<FindingInfo, 15> findings{{
    {Finding::OverSize, "over-size", "Over the size",
     "Raise the size, or use a strategy other than recursive: the others overrun only for a single character.", true},
    {Finding::Truncated, "truncated", "Truncated by the embedder",
     "The model never reads this chunk's end; count in its tokens, with a size no larger than its input limit.", true},
    {Finding::Unspaced, "unspaced", "Unspaced text as one word",
     "This script has no spaces between words, so word counts are far too low; count in tokens or characters.", true},
    {Finding::MidWord, "mid-word", "Cut mid-word", "Use a strategy that packs sentences, or raise the size."},
    {Finding::TableCut, "table-cut", "Table cut",
     "Raise the size, or use structure with context, which repeats the header in each part."},
    {Finding::CodeCut, "code-cut", "Code cut", "Use structure, with a size that holds the whole block."},
    {Finding::EndsOnHeading, "ends-on-heading", "Ends on a heading",
     "The heading is parted from its text; use structure, or raise the size."},
    {Finding::MidSentence, "mid-sentence", "Cut mid-sentence",
     "Use a strategy that packs sentences, with a size that holds the longest."},
    {Finding::Tiny, "tiny", "Tiny", "So little text is seldom worth retrieving; structure joins it to a neighbour."},
    {Finding::OverlapMissing, "overlap-missing", "Overlap missing",
     "Overlap was asked for and none is shared; raise the size or the overlap, or use a packing strategy."},
    {Finding::OverlapExceeded, "overlap-exceeded", "More overlap than asked",
     "Recursive adds up its pieces and never measures their sum; the other strategies keep to the overlap."},
    {Finding::NoProgress, "no-progress", "Adds no text",
     "This chunk lies inside a neighbour; lower the overlap, or use a strategy other than recursive."},
    {Finding::Untrimmed, "untrimmed", "White space at its ends",
     "Recursive passes on a piece that it cannot divide as it is; add \"\" as the last separator."},
    {Finding::Duplicate, "duplicate", "Duplicate", "An earlier chunk has the same text; dedupe leaves this one out."},
    {Finding::NearDuplicate, "near-duplicate", "Near duplicate",
     "An earlier chunk has nearly the same text; check the words that differ before dropping it."},
}};

} // namespace

std::span<const FindingInfo> allFindings() {
    return findings;
}

const FindingInfo& describe(Finding finding) {
    return findings.at(static_cast<std::size_t>(finding));
}

Finding findingNamed(std::string_view name) {
    std::vector<std::string> names;
    for (const FindingInfo& info : findings) {
        if (info.name == name)
            return info.finding;
        names.emplace_back(info.name);
    }
    throw Error(ErrorCode::Option, "There is no finding \"" + std::string(name) + "\".",
                "Choose from " + joined(names, ", ") + ".");
}

std::vector<Finding> FindingSet::list() const {
    std::vector<Finding> present;
    for (const FindingInfo& info : findings)
        if (has(info.finding))
            present.push_back(info.finding);
    return present;
}

} // namespace chunkscope
