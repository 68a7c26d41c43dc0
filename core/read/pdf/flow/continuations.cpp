#include "core/read/pdf/flow/continuations.h"

#include "core/read/pdf/flow/paragraphs.h"
#include "core/read/pdf/page/text_shape.h"

#include <cmath>
#include <optional>

namespace chunkscope::pdf {

namespace {

/// The footnotes, labels and captions that may stand between two parts of a paragraph.
constexpr std::size_t longestInterruption = 80;
/// A table that ends above this share of the page's height had room to go on.
constexpr float tableBreakDepth = 0.7F;
/// The borders of a table's columns agree this well from page to page, in points.
constexpr float sameBorder = 8;
constexpr std::size_t tallestHeader = 4;
/// A list item that is set in by this many ems more than the one before is inside it.
constexpr float nestingIndent = 0.7F;

bool isText(const DraftBlock& block) {
    return block.kind == BlockKind::Paragraph || block.kind == BlockKind::ListItem;
}

std::uint32_t lastPage(const DraftBlock& block) {
    if (block.kind != BlockKind::Table)
        return block.lines.back().words.front().page;
    for (const Cell& cell : block.table.rows.back())
        if (!cell.empty())
            return cell.front().page;
    return block.page;
}

class Joiner {
public:
    Joiner(std::vector<DraftBlock>& blocks, bool recognized)
        : blocks_(blocks), recognized_(recognized), used_(blocks.size()) {
        std::size_t indented = 0;
        std::size_t all = 0;
        for (const DraftBlock& block : blocks) {
            const bool counts = block.kind == BlockKind::Paragraph && block.lines.size() > 2;
            all += counts ? 1 : 0;
            indented += counts && block.indented ? 1 : 0;
        }
        indents_ = 3 * indented > all;
    }

    std::vector<DraftBlock> joined() {
        std::vector<DraftBlock> result;
        result.reserve(blocks_.size());
        for (std::size_t i = 0; i < blocks_.size(); ++i) {
            if (used_[i])
                continue;
            DraftBlock whole = std::move(blocks_[i]);
            std::size_t last = i;
            while (const auto next =
                       whole.kind == BlockKind::Table ? restOfTable(whole, last) : restOfText(whole, last)) {
                append(whole, blocks_[*next]);
                used_[last = *next] = true;
            }
            for (std::size_t j = i + 1; j < last && lastPage(whole) > whole.page; ++j) {
                if (!used_[j] && blocks_[j].page == whole.page) {
                    result.push_back(std::move(blocks_[j]));
                    used_[j] = true;
                }
            }
            result.push_back(std::move(whole));
        }
        return result;
    }

private:
    std::optional<std::size_t> restOfText(const DraftBlock& whole, std::size_t last) const {
        if (!isText(whole) || !whole.endsFull || whole.inDrawing)
            return std::nullopt;
        const Line& end = whole.lines.back();
        bool interrupted = false;
        for (std::size_t j = last + 1; j < std::min(blocks_.size(), last + longestInterruption); ++j) {
            const DraftBlock& next = blocks_[j];
            if (used_[j] || next.page > lastPage(whole) + 2)
                return std::nullopt;
            if (next.kind == BlockKind::Furniture)
                continue;
            if (next.kind == BlockKind::Heading || next.kind == BlockKind::Code)
                return std::nullopt;
            const bool floats = next.kind == BlockKind::Table || next.inDrawing || startsCaption(next.lines.front()) ||
                                (next.size() < end.size && !sameSize(next.size(), end.size, recognized_));
            if (!floats || (isText(next) && !next.inDrawing && isSplitReference(end, next)))
                return continues(whole, next, interrupted) ? std::optional(j) : std::nullopt;
            interrupted = true;
        }
        return std::nullopt;
    }

    /// "... as shown in" followed by "Table 2, where ...".
    bool isSplitReference(const Line& end, const DraftBlock& next) const {
        const std::vector<Word>& words = next.lines.front().words;
        return sameSize(next.size(), end.size, recognized_) && startsCaption(next.lines.front()) && words.size() > 2 &&
               startsLower(words[2].text) && !words[1].text.ends_with(':');
    }

    bool continues(const DraftBlock& whole, const DraftBlock& next, bool interrupted) const {
        const Line& end = whole.lines.back();
        const Line& start = next.lines.front();
        const bool elsewhere = next.page != lastPage(whole) || start.baseline < end.baseline;
        if (next.kind != BlockKind::Paragraph || !sameSize(start.size, end.size, recognized_) ||
            (!elsewhere && !interrupted && start.baseline > end.baseline + 1.5F * end.size) ||
            startsCaption(whole.lines.front()))
            return false;
        if (!endsSentence(end))
            return startsLower(start.words.front().text) ||
                   (elsewhere && !next.indented && start.words.front().bold == end.words.back().bold &&
                    whole.lines.size() > 1 && (isProse(start) || endsSentence(start)));
        // Where paragraphs are set in, one that is not has begun before.
        return indents_ && elsewhere && !next.indented && whole.kind == BlockKind::Paragraph && isProse(start) &&
               whole.lines.size() > 1 && !start.words.front().bold && !end.words.back().text.ends_with(':') &&
               (next.lines.size() < 2 || start.box.left > next.lines[1].box.left - start.size / 2);
    }

    static std::size_t repeatedRows(const Table& first, const Table& next) {
        const auto same = [](const Cell& a, const Cell& b) { return textOf(a) == textOf(b); };
        std::size_t rows = 0;
        while (rows < std::min({tallestHeader, first.rows.size() - 1, next.rows.size() - 1}) &&
               std::equal(first.rows[rows].begin(), first.rows[rows].end(), next.rows[rows].begin(), same))
            ++rows;
        return rows;
    }

    static bool saysContinued(const DraftBlock& block) {
        const std::string text = block.lines.empty() || block.lines.size() > 3 ? "" : folded(block.text());
        return text.find("continued") != std::string::npos || text.find("fortsetzung") != std::string::npos ||
               text.ends_with("cont") || text.ends_with("contd");
    }

    std::optional<std::size_t> restOfTable(const DraftBlock& whole, std::size_t last) const {
        const std::uint32_t page = lastPage(whole);
        for (std::size_t j = last + 1; j < std::min(blocks_.size(), last + longestInterruption); ++j) {
            const DraftBlock& next = blocks_[j];
            const bool note = isText(next) && next.page == page && next.lines.size() == 1 && next.endDepth > 0.9F;
            if (used_[j])
                return std::nullopt;
            if (next.kind == BlockKind::Furniture || note || saysContinued(next))
                continue;
            if (next.kind != BlockKind::Table || next.page != page + 1 || next.table.columns() != whole.table.columns())
                return std::nullopt;
            // Facing pages may have different margins.
            const float shift = next.table.borders.front() - whole.table.borders.front();
            const bool sameColumns =
                std::equal(whole.table.borders.begin(), whole.table.borders.end(), next.table.borders.begin(),
                           [&](float a, float b) { return std::abs(b - a - shift) < 2 * sameBorder; }) &&
                (whole.table.columns() > 2 || std::abs(shift) < 3 * sameBorder);
            const bool goesOn = repeatedRows(whole.table, next.table) > 0 ||
                                (sameColumns && whole.endDepth > tableBreakDepth && !hasOwnHeader(next.table));
            return goesOn ? std::optional(j) : std::nullopt;
        }
        return std::nullopt;
    }

    static bool hasOwnHeader(const Table& table) {
        const auto isBold = [](const Cells& row) {
            return countFilled(row) > 1 && std::all_of(row.begin(), row.end(), [](const Cell& cell) {
                       return cell.empty() || cell.front().bold;
                   });
        };
        return isBold(table.rows.front()) && !isBold(table.rows[1]);
    }

    static void append(DraftBlock& whole, DraftBlock& next) {
        if (whole.kind == BlockKind::Table)
            for (std::size_t r = repeatedRows(whole.table, next.table); r < next.table.rows.size(); ++r)
                whole.table.rows.push_back(std::move(next.table.rows[r]));
        for (Line& line : next.lines)
            whole.lines.push_back(std::move(line));
        whole.endsFull = next.endsFull;
        whole.endDepth = next.endDepth;
    }

    std::vector<DraftBlock>& blocks_;
    bool recognized_;
    std::vector<bool> used_;
    /// Whether the document sets in the first lines of its paragraphs.
    bool indents_ = false;
};

} // namespace

std::vector<DraftBlock> joinContinuations(std::vector<DraftBlock> blocks, bool recognized) {
    return Joiner(blocks, recognized).joined();
}

void nestLists(std::vector<DraftBlock>& blocks) {
    std::vector<float> open;
    for (DraftBlock& block : blocks) {
        if (block.kind != BlockKind::ListItem) {
            // Markdown would take an item that is set in after a paragraph for code.
            if (block.kind != BlockKind::Furniture)
                open.clear();
            continue;
        }
        // The text is compared, since numbers are often aligned at their ends.
        const Line& line = block.lines.front();
        const float indent = startOf(line.words[1].box, block.columnStart < 0 && line.rightToLeft) - block.columnStart;
        const float step = nestingIndent * line.size;
        while (!open.empty() && indent < open.back() + step)
            open.pop_back();
        block.level = static_cast<int>(open.size());
        open.push_back(indent);
    }
}

} // namespace chunkscope::pdf
