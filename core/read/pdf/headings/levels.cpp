#include "core/read/pdf/headings/heading_style.h"
#include "core/read/pdf/headings/steps.h"
#include "core/read/pdf/page/text_shape.h"

#include <tuple>

namespace chunkscope::pdf {

namespace {

/// A part or an item of a report is often set no larger than the headings inside it. Its label counts for this much.
constexpr float divisionWeight = 1.3F;
/// The depth of a style that no numbered heading has.
constexpr int unnumbered = 99;

/// Where a heading stands among the others. One that is greater holds those after it that are less.
struct Rank {
    int size = 0;
    int division = 0;    ///< greater for a part than for a chapter; 0 without a label
    int shallowness = 0; ///< the depth of its number, negated
    std::tuple<bool, bool, bool, bool> emphasis;

    friend auto operator<=>(const Rank&, const Rank&) = default;
};

class Ranking {
public:
    explicit Ranking(const std::vector<DraftBlock*>& headings) {
        for (const DraftBlock* heading : headings) {
            const HeadingStyle style = styleOf(*heading);
            if (const int depth = numberDepth(*heading); depth > 0) {
                int& known = shallowest_.try_emplace({style.size, style.bold}, depth).first->second;
                known = std::min(known, depth);
            }
            if (const int division = divisionRank(heading->lines.front()); division > 0) {
                ++divisionCounts_[division];
                divisionSizes_[division] = std::max(divisionSizes_[division], style.size);
            }
            inCapitals_[{style.size, style.bold}] += style.capitals ? 1 : 0;
        }
        // A part is never below the items in it, however it is set.
        int size = 0;
        for (auto division = divisionSizes_.rbegin(); division != divisionSizes_.rend(); ++division)
            if (divisionCounts_[division->first] > 1)
                size = division->second = std::max(size, division->second);
    }

    Rank of(const DraftBlock& heading) const {
        const HeadingStyle style = styleOf(heading);
        const int division = divisionRank(heading.lines.front());
        if (division > 0 && divisionCounts_.at(division) > 1)
            return {static_cast<int>(divisionWeight * static_cast<float>(divisionSizes_.at(division))), 100 - division};
        // "References" stands with the numbered sections that are set as it is.
        const auto numbered = shallowest_.find({style.size, style.bold});
        const int depth = numberDepth(heading) > 0        ? numberDepth(heading)
                          : numbered != shallowest_.end() ? numbered->second
                                                          : unnumbered;
        // A lone heading in capitals is a name such as "README", and no style of its own.
        const bool capitals = style.capitals && inCapitals_.at({style.size, style.bold}) > 1;
        // Bold italic ranks under bold. Among lighter headings it is the italic that stands out.
        return {style.size, 0, -depth, {style.bold, capitals, style.underlined, style.upright == style.bold}};
    }

private:
    using Type = std::pair<int, bool>;

    std::map<Type, int> shallowest_;
    std::map<Type, std::size_t> inCapitals_;
    std::map<int, std::size_t> divisionCounts_;
    std::map<int, int> divisionSizes_;
};

} // namespace

const DraftBlock* titleAmong(const std::vector<DraftBlock>& blocks) {
    const DraftBlock* largest = nullptr;
    bool isAlone = false;
    for (const DraftBlock& block : blocks) {
        if (block.kind != BlockKind::Heading)
            continue;
        const int lead = largest == nullptr ? 1 : sizeClass(block.size()) - sizeClass(largest->size());
        isAlone = lead > 0 || (isAlone && lead < 0);
        largest = lead > 0 ? &block : largest;
    }
    return isAlone && largest->page == 0 ? largest : nullptr;
}

void setLevels(std::vector<DraftBlock>& blocks, const DraftBlock* title) {
    std::vector<DraftBlock*> headings;
    for (DraftBlock& block : blocks)
        if (block.kind == BlockKind::Heading)
            headings.push_back(&block);
    const Ranking ranking(headings);
    const int belowTitle = title != nullptr && title->level == 0 ? 1 : 0;
    std::vector<Rank> ranks;
    std::map<Rank, int> statedLevels;
    std::map<Rank, std::size_t> uses;
    for (DraftBlock* heading : headings) {
        ranks.push_back(heading == title ? Rank{std::numeric_limits<int>::max()} : ranking.of(*heading));
        ++uses[ranks.back()];
        if (heading->level > 0) {
            heading->level += belowTitle;
            int& level = statedLevels.try_emplace(ranks.back(), heading->level).first->second;
            level = std::min(level, heading->level);
        }
    }
    // The headings that hold the present one, outermost first, as places in `headings`.
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < headings.size(); ++i) {
        DraftBlock& heading = *headings[i];
        if (const auto stated = statedLevels.find(ranks[i]); heading.level == 0 && stated != statedLevels.end())
            heading.level = stated->second;
        const auto holds = [&](std::size_t outer) {
            // What a cover says in a style of its own does not hold the rest of the document.
            const bool isCover = headings[outer]->page == 0 && heading.page > 0 && headings[outer] != title &&
                                 uses[ranks[outer]] == 1 && outer + 1 < i && isCentred(*headings[outer]);
            return heading.level > 0 ? headings[outer]->level < heading.level : ranks[outer] > ranks[i] && !isCover;
        };
        open.erase(std::find_if_not(open.begin(), open.end(), holds), open.end());
        const bool isBeforeLarger = i + 1 < headings.size() && ranks[i + 1] > ranks[i];
        if (heading.level == 0)
            heading.level = open.empty() ? (isBeforeLarger ? 2 : 1) : headings[open.back()]->level + 1;
        open.push_back(i);
    }
}

} // namespace chunkscope::pdf
