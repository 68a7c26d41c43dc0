#include "core/read/pdf/headings/heading_style.h"
#include "core/read/pdf/headings/steps.h"
#include "core/read/pdf/page/text_shape.h"

#include <cmath>
#include <set>

namespace chunkscope::pdf {

namespace {

/// This many headings of one style in a row are a list of names or a table of contents.
constexpr std::size_t listOfLines = 3;
/// A figure has no more labels between its title and its caption.
constexpr std::size_t mostLabels = 60;

bool isHeading(const DraftBlock& block) {
    return block.kind == BlockKind::Heading;
}

bool isNumbered(const DraftBlock& block) {
    return numberDepth(block) > 0 || divisionRank(block.lines.front()) > 0;
}

void unmarkLists(std::vector<DraftBlock>& blocks) {
    const auto areAlike = [](const DraftBlock& a, const DraftBlock& b) {
        return isHeading(a) && isHeading(b) && a.page == b.page && styleOf(a) == styleOf(b) &&
               numberDepth(a) == numberDepth(b) && divisionRank(a.lines.front()) == divisionRank(b.lines.front());
    };
    for (std::size_t first = 0, end = 0; first < blocks.size(); first = end) {
        for (end = first + 1; end < blocks.size() && areAlike(blocks[first], blocks[end]);)
            ++end;
        for (std::size_t i = first; end - first >= listOfLines && i < end; ++i)
            blocks[i].kind = BlockKind::Paragraph;
    }
}

/// What stands over a figure's caption, with no running text in between, is lettering of that figure.
void unmarkFigureLabels(std::vector<DraftBlock>& blocks) {
    std::set<HeadingStyle> sectionStyles;
    for (const DraftBlock& block : blocks)
        if (isHeading(block) && isNumbered(block))
            sectionStyles.insert(styleOf(block));
    for (std::size_t caption = 0; caption < blocks.size(); ++caption) {
        if (blocks[caption].kind != BlockKind::Paragraph || !startsCaption(blocks[caption].lines.front()) ||
            folded(blocks[caption].lines.front().words.front().text).starts_with("tab"))
            continue;
        bool hasLabels = false;
        for (std::size_t back = 1; back <= std::min(caption, mostLabels); ++back) {
            DraftBlock& block = blocks[caption - back];
            if (block.page != blocks[caption].page)
                break;
            if (block.kind == BlockKind::Table || block.kind == BlockKind::Furniture)
                continue;
            if (isHeading(block) ? sectionStyles.contains(styleOf(block))
                                 : isBodyText(block) && isProse(block.lines.front()))
                break;
            const bool isAtMargin = block.lines.front().box.left < block.column.left + block.size();
            if (isHeading(block) && hasLabels && !isAtMargin)
                block.kind = BlockKind::Paragraph;
            hasLabels = true;
        }
    }
}

/// A line that comes back at the same height of the next pages is a running header that lies too deep for furniture.
/// Its first occurrence may be the real heading.
void unmarkRepeats(std::vector<DraftBlock>& blocks) {
    std::map<std::string, const DraftBlock*> last;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        DraftBlock& block = blocks[i];
        const bool opensPage = i == 0 || blocks[i - 1].page != block.page || blocks[i - 1].kind == BlockKind::Furniture;
        if (!isHeading(block) || !opensPage)
            continue;
        const DraftBlock*& before = last[folded(block.text())];
        if (before != nullptr && block.page - before->page <= 2 && std::abs(block.endDepth - before->endDepth) < 0.01F)
            block.kind = BlockKind::Paragraph;
        before = &block;
    }
}

bool opensAbstract(const DraftBlock& block) {
    const std::string text = block.lines.empty() ? "" : folded(block.lines.front().text());
    return text.starts_with("abstract") || text == "summary" || text == "zusammenfassung" || text == "résumé" ||
           text == "resumen" || text.starts_with("摘要");
}

bool namesInstitute(const DraftBlock& block) {
    const std::string text = lowerCase(block.text());
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    return (has("@") && has(".")) || has("universi") || has("institut") || has("department of") || has("laborator");
}

bool looksLikeAuthors(const std::vector<DraftBlock>& blocks, std::size_t index) {
    const DraftBlock& block = blocks[index];
    const DraftBlock* next = blockAfter(blocks, index);
    const std::string text = block.text();
    const bool hasNoteMark = isOneOf(lastOf(text), U"¹²³⁴⁵*∗†‡");
    const bool standsOverInstitute = next != nullptr && !isBodyText(*next) && namesInstitute(*next);
    const bool headsText = next != nullptr && isBodyText(*next);
    return hasNoteMark || standsOverInstitute || namesInstitute(block) ||
           std::count(text.begin(), text.end(), ',') >= 2 || (isInTitleCase(block) && isCentred(block) && !headsText);
}

/// On the first page, before any running text: the journal's name above the title, and the authors under it.
void unmarkFrontMatter(std::vector<DraftBlock>& blocks) {
    const auto onFirstPage =
        std::find_if(blocks.begin(), blocks.end(), [](const auto& block) { return block.page > 0; });
    const auto abstract = std::find_if(blocks.begin(), onFirstPage, opensAbstract);
    const bool isPaper = abstract != onFirstPage;
    const auto end = std::find_if(blocks.begin(), abstract, [&](const DraftBlock& block) {
        return (isHeading(block) && numberDepth(block) > 0 && !isLettered(block)) ||
               (!isPaper && block.kind == BlockKind::Paragraph && isBodyText(block) && !namesInstitute(block));
    });
    // A journal's name may be set larger than the title, but is shorter.
    const auto weightOf = [&](const DraftBlock& block) {
        const bool isShort = block.lines.size() == 1 && block.lines.front().words.size() < 4;
        return !isHeading(block) ? 0 : block.size() * (isPaper && isShort ? 0.72F : 1);
    };
    const auto title =
        std::max_element(blocks.begin(), end, [&](auto& a, auto& b) { return weightOf(a) < weightOf(b); });
    for (auto block = blocks.begin(); block != end; ++block) {
        if (block == title || !isHeading(*block) || divisionRank(block->lines.front()) > 0)
            continue;
        if (isPaper || (block < title ? block->size() < title->size()
                                      : looksLikeAuthors(blocks, static_cast<std::size_t>(block - blocks.begin()))))
            block->kind = BlockKind::Paragraph;
    }
}

} // namespace

void unmarkLookalikes(std::vector<DraftBlock>& blocks) {
    unmarkLists(blocks);
    unmarkFigureLabels(blocks);
    unmarkRepeats(blocks);
    unmarkFrontMatter(blocks);
}

} // namespace chunkscope::pdf
