#include "core/read/pdf/headings/headings.h"

#include "core/base/utf8.h"
#include "core/read/pdf/headings/heading_style.h"
#include "core/read/pdf/headings/steps.h"
#include "core/read/pdf/page/text_shape.h"

#include <set>

namespace chunkscope::pdf {

namespace {

/// Longer text that is tagged as a heading was given a heading's style for its looks.
constexpr std::size_t longestTaggedHeading = 250;
/// Tags are complete if they mark at least this many headings, and one for every so many that stand out.
constexpr std::size_t fewestTaggedHeadings = 2;
constexpr std::size_t mostUntaggedForEach = 3;

/// Where the tags are complete, an untagged block stays a heading only if it is set as a tagged one is, or larger:
/// a title, or a heading that the author formatted by hand.
void markTagged(std::vector<DraftBlock>& blocks) {
    std::set<std::pair<HeadingStyle, bool>> styles;
    std::size_t tagged = 0;
    std::size_t unsound = 0;
    std::vector<DraftBlock*> untagged;
    const auto lookOf = [](const DraftBlock& block) { return std::pair(styleOf(block), block.lines.front().coloured); };
    for (DraftBlock& block : blocks) {
        if (block.kind == BlockKind::Table || block.kind == BlockKind::Furniture)
            continue;
        const Tag& tag = block.lines.front().tag;
        if (tag.role != Tag::Role::Heading || block.lines.back().tag.element != tag.element) {
            if (block.kind == BlockKind::Heading)
                untagged.push_back(&block);
        } else if (countCodePoints(block.text()) > longestTaggedHeading || folded(block.text()).empty()) {
            ++unsound;
        } else {
            block.kind = BlockKind::Heading;
            block.level = tag.level;
            styles.insert(lookOf(block));
            ++tagged;
        }
    }
    if (tagged < fewestTaggedHeadings || 4 * unsound > tagged || untagged.size() > mostUntaggedForEach * tagged)
        return;
    for (DraftBlock* block : untagged) {
        const bool isLarger = styleOf(*block).size > styles.begin()->first.size;
        const bool isNumbered = divisionRank(block->lines.front()) > 0 || numberDepth(*block) > 1;
        if (!isLarger && !isNumbered && !styles.contains(lookOf(*block)))
            block->kind = BlockKind::Paragraph;
    }
}

std::string withoutNumber(std::string_view text) {
    const std::string_view first = text.substr(0, text.find(' '));
    return folded(first.size() < text.size() && countLetters(first) <= 1 ? text.substr(first.size()) : text);
}

void markBookmarked(std::vector<DraftBlock>& blocks, const std::vector<OutlineEntry>& outline) {
    std::multimap<std::pair<std::size_t, std::string>, int> levels;
    for (const OutlineEntry& entry : outline)
        levels.emplace(std::pair(entry.page, withoutNumber(collapsed(entry.title))), entry.level);
    // Type that stands out goes first, since the title's words may also be a label or a line of contents.
    for (const bool standingOut : {true, false})
        for (DraftBlock& block : blocks) {
            if (levels.empty() || (standingOut ? block.kind != BlockKind::Heading : !isShortText(block)))
                continue;
            const std::pair<std::size_t, std::string> key(block.page, withoutNumber(block.text()));
            const auto entry = levels.lower_bound(key);
            if (key.second.empty() || entry == levels.end() || entry->first != key)
                continue;
            block.kind = BlockKind::Heading;
            block.level = block.level > 0 ? block.level : entry->second;
            levels.erase(entry);
        }
}

/// "Chapter 3" on a line of its own and the title under it are one heading.
void joinChapterLabels(std::vector<DraftBlock>& blocks) {
    constexpr int chapter = 2;
    std::vector<DraftBlock> joined;
    joined.reserve(blocks.size());
    for (DraftBlock& block : blocks) {
        DraftBlock* label = joined.empty() ? nullptr : &joined.back();
        if (label != nullptr && label->kind == BlockKind::Heading && block.kind == BlockKind::Heading &&
            label->page == block.page && label->lines.size() == 1 && label->lines.front().words.size() == 2 &&
            divisionRank(label->lines.front()) == chapter && divisionRank(block.lines.front()) == 0 &&
            numberDepth(block) == 0 && block.size() > 0.75F * label->size()) {
            label->level = label->level > 0 ? label->level : block.level;
            std::move(block.lines.begin(), block.lines.end(), std::back_inserter(label->lines));
        } else {
            joined.push_back(std::move(block));
        }
    }
    blocks = std::move(joined);
}

} // namespace

std::string markHeadings(std::vector<DraftBlock>& blocks, const std::vector<OutlineEntry>& outline,
                         const BodyType& body, bool recognized) {
    markStandingOut(blocks, body, recognized);
    unmarkLookalikes(blocks);
    markTagged(blocks);
    markBookmarked(blocks, outline);
    joinChapterLabels(blocks);
    const DraftBlock* title = titleAmong(blocks);
    setLevels(blocks, title);
    return title != nullptr && title->size() >= largeSize * body.size() ? title->text() : "";
}

} // namespace chunkscope::pdf
