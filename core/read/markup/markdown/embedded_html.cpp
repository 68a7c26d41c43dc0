#include "core/read/markup/markdown/embedded_html.h"

#include "core/read/markup/markdown/inline_markup.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <span>

namespace chunkscope::markdown {

namespace {

using Elements = std::span<const Element>;

/// In bytes, with its tags. A longer heading element was left open by mistake.
constexpr std::size_t longestHtmlHeading = 2000;

/// Puts blocks in among a document's blocks, which keep only what the new ones do not cover.
void insertBlocks(Document& document, const std::vector<Block>& inserted) {
    if (inserted.empty())
        return;
    std::vector<Block> blocks;
    auto next = inserted.begin();
    std::size_t covered = 0;
    const auto keep = [&](Block block, std::size_t end) {
        block.span = {std::max(block.span.start, covered), std::min(block.span.end, end)};
        if (!block.span.empty() && !(block.span = trimmed(document.text, block.span)).empty())
            blocks.push_back(block);
    };
    for (const Block& block : document.blocks) {
        for (; next != inserted.end() && next->span.start < block.span.end; ++next) {
            keep(block, next->span.start);
            blocks.push_back(*next);
            covered = std::max(covered, next->span.end);
        }
        keep(block, block.span.end);
    }
    blocks.insert(blocks.end(), next, inserted.end());
    document.blocks = std::move(blocks);
}

/// The blocks that an element lies in or covers, without the rows of tables.
class BlockFinder {
public:
    explicit BlockFinder(const Document& document) {
        std::ranges::copy_if(document.blocks, std::back_inserter(blocks_),
                             [](const Block& block) { return block.kind != BlockKind::Row; });
    }

    std::span<const Block> touching(Span span) const {
        const auto first =
            std::ranges::partition_point(blocks_, [&](const Block& b) { return b.span.end <= span.start; });
        return {first,
                std::partition_point(first, blocks_.end(), [&](const Block& b) { return b.span.start < span.end; })};
    }

private:
    std::vector<Block> blocks_;
};

bool isHeadingElement(const Element& element) {
    return element.name.size() == 2 && element.name[0] == 'h' && element.name[1] >= '1' && element.name[1] <= '6';
}

/// A heading that holds only a logo has none.
bool hasWordsOutsideTags(std::string_view markup) {
    bool inTag = false;
    for (std::size_t at = 0; at < markup.size(); at += decodeAt(markup, at).size) {
        inTag = markup[at] == '<' || (inTag && markup[at] != '>');
        if (!inTag && isAlphanumeric(pointAt(markup, at)))
            return true;
    }
    return false;
}

/// Whether an element starts its line or follows another tag, as opposed to being named in a sentence.
bool startsBlock(std::string_view text, const Element& element) {
    const char32_t before = pointBefore(text, skipBackWhile(text, element.span.start, isBlank));
    return before == 0 || isOneOf(before, U"\r\n>");
}

/// The Table and its Rows. Nothing for a table of one row, or one with headings, which only lays out the page.
std::vector<Block> tableBlocks(std::string_view text, const Element& table, Elements inside) {
    std::vector<Block> blocks{{table.span, BlockKind::Table}};
    Span head;
    std::size_t nestedEnd = 0;
    std::size_t groupStart = 0; // of a `tbody` whose first row is still to come
    for (const Element& element : inside) {
        const std::size_t start = element.span.start;
        if (isHeadingElement(element))
            return {};
        if (start < nestedEnd)
            continue;
        if (element.name == "table" || element.name.empty()) {
            nestedEnd = element.span.end;
        } else if (isListed(element.name, " thead tbody tfoot ")) {
            head = element.name == "thead" ? element.span : head;
            groupStart = start;
        } else if (element.name == "tr") {
            const bool isFirst = blocks.size() == 1;
            const std::size_t rowStart = isFirst ? table.span.start : groupStart > 0 ? groupStart : start;
            const bool mayBeHeader = isFirst || blocks.back().level == Block::headerRow;
            if (!isFirst)
                blocks.back().span = trimmed(text, {blocks.back().span.start, rowStart});
            blocks.push_back(
                {{rowStart, table.span.end}, BlockKind::Row, mayBeHeader ? Block::headerRow : std::uint8_t{0}});
            groupStart = 0;
        } else if (element.name == "td" && !head.contains(start) && blocks.size() > 2) {
            // The first row names the columns even if it is made of plain cells, as in the other formats.
            blocks.back().level = 0;
        }
    }
    if (blocks.size() < 3)
        return {};
    if (blocks.back().level == Block::headerRow)
        std::for_each(blocks.begin() + 2, blocks.end(), [](Block& row) { row.level = 0; });
    return blocks;
}

void addHeadingsAndTables(Document& document, Elements elements) {
    const std::string_view text = document.text;
    const BlockFinder finder(document);
    const auto isStructure = [](const Block& b) { return b.kind == BlockKind::Heading || b.kind == BlockKind::Table; };
    std::vector<Block> found;
    std::size_t reached = 0;
    for (auto element = elements.begin(); element != elements.end(); ++element) {
        const Span span = element->span;
        if (!element->closed || span.start < reached)
            continue;
        if (element->isFurniture) {
            reached = span.end;
        } else if ((element->name != "table" && !isHeadingElement(*element)) || !startsBlock(text, *element) ||
                   std::ranges::any_of(finder.touching(span), isStructure)) {
            continue;
        } else if (element->name == "table") {
            const auto end = std::partition_point(element, elements.end(),
                                                  [&](const Element& inner) { return inner.span.start < span.end; });
            std::ranges::copy(tableBlocks(text, *element, {element + 1, end}), std::back_inserter(found));
        } else if (span.size() <= longestHtmlHeading && hasWordsOutsideTags(span.of(text))) {
            found.push_back({span, BlockKind::Heading, static_cast<std::uint8_t>(element->name[1] - '0')});
        }
        reached = std::max(reached, found.empty() ? 0 : found.back().span.end);
    }
    insertBlocks(document, found);
}

/// Whether a block holds nothing but this span and its own marks, as "- ~~Ladders~~" does.
bool fillsBlock(std::string_view text, Span span, const Block& block) {
    if (block.span.end != span.end)
        return false;
    const std::string_view marks = Span{block.span.start, span.start}.of(text);
    return marks.find_first_not_of(block.kind == BlockKind::ListItem ? " \t>-+*.)[]xX0123456789" : " \t>#") ==
           std::string_view::npos;
}

void addFurniture(Document& document, Elements elements) {
    const BlockFinder finder(document);
    std::vector<Block> whole;
    std::size_t reached = 0;
    for (const Element& element : elements) {
        const Span span = element.span;
        if (!element.isFurniture || !element.closed || span.start < reached)
            continue;
        const std::span<const Block> blocks = finder.touching(span);
        const bool isInsideOne = blocks.size() == 1 && blocks[0].span.contains(span);
        const auto isCutTable = [&](const Block& b) { return b.kind == BlockKind::Table && !span.contains(b.span); };
        if (isInsideOne && !fillsBlock(document.text, span, blocks[0]))
            document.inlineFurniture.push_back(span);
        else if (std::ranges::none_of(blocks, isCutTable))
            whole.push_back({isInsideOne ? blocks[0].span : span, BlockKind::Furniture});
        reached = span.end;
    }
    insertBlocks(document, whole);
}

} // namespace

void readEmbeddedHtml(Document& document, const Work& work) {
    const std::vector<Element> elements = elementsOf(document, work);
    if (elements.empty())
        return;
    addHeadingsAndTables(document, elements);
    addFurniture(document, elements);
}

} // namespace chunkscope::markdown
