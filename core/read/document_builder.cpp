#include "core/read/document_builder.h"

#include "core/base/utf8.h"

#include <algorithm>
#include <utility>

namespace chunkscope {

namespace {

constexpr int deepestHeading = 6;
constexpr int deepestList = 16;

void appendCell(std::string& text, std::string_view cell) {
    for (const char c : collapsed(cell)) {
        if (c == '|')
            text += '\\';
        text += c;
    }
}

} // namespace

void DocumentBuilder::separate(BlockKind next) {
    if (!document_.blocks.empty())
        document_.text += next == BlockKind::ListItem && document_.blocks.back().kind == next ? "\n" : "\n\n";
    for (; pendingPages_ > 0; --pendingPages_)
        document_.pageStarts.push_back(document_.pageStarts.empty() ? 0 : document_.text.size());
}

Span DocumentBuilder::add(BlockKind kind, int level, std::string_view before, std::string_view text,
                          std::string_view after) {
    std::string& all = document_.text;
    if (trimmed(text).empty())
        return {all.size(), all.size()};
    separate(kind);
    const std::size_t start = all.size();
    all.append(before).append(text).append(after);
    document_.blocks.push_back({trimmed(all, {start, all.size()}), kind, static_cast<std::uint8_t>(level)});
    return {start + before.size(), start + before.size() + text.size()};
}

Span DocumentBuilder::heading(int level, std::string_view text) {
    level = std::clamp(level, 1, deepestHeading);
    std::string line(trimmed(text));
    std::replace_if(line.begin(), line.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return add(BlockKind::Heading, level, std::string(static_cast<std::size_t>(level), '#') + ' ', line);
}

Span DocumentBuilder::paragraph(std::string_view text) {
    return add(BlockKind::Paragraph, 0, "", trimmed(text));
}

Span DocumentBuilder::furniture(std::string_view text) {
    return add(BlockKind::Furniture, 0, "", trimmed(text));
}

Span DocumentBuilder::listItem(int depth, std::string_view marker, std::string_view text) {
    depth = std::clamp(depth, 0, deepestList);
    const std::string before = std::string(4 * static_cast<std::size_t>(depth), ' ') + std::string(marker) + ' ';
    return add(BlockKind::ListItem, depth, before, trimmed(text));
}

Span DocumentBuilder::code(std::string_view text, std::string_view language) {
    const Span content = trimmed(text, {0, text.size()});
    const std::size_t lineStart = text.substr(0, content.start).find_last_of("\r\n") + 1;
    text = Span{lineStart, content.end}.of(text);
    std::size_t longestRun = 2;
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        longestRun = std::max(longestRun, run);
    }
    const std::string fence(longestRun + 1, '`');
    return add(BlockKind::Code, 0, fence + std::string(language) + '\n', text, '\n' + fence);
}

std::vector<std::vector<Span>> DocumentBuilder::table(const Rows& rows) {
    std::size_t columns = 0;
    for (const auto& row : rows)
        columns = std::max(columns, row.size());
    std::vector<std::vector<Span>> cells(rows.size());
    if (columns == 0)
        return cells;

    separate(BlockKind::Table);
    std::string& text = document_.text;
    auto& blocks = document_.blocks;
    const std::size_t table = blocks.size();
    blocks.push_back({{text.size(), text.size()}, BlockKind::Table});
    for (std::size_t r = 0; r < rows.size(); ++r) {
        text += r > 0 ? "\n|" : "|";
        const std::size_t start = text.size() - 1;
        for (std::size_t c = 0; c < columns; ++c) {
            text += ' ';
            if (c < rows[r].size()) {
                const std::size_t cellStart = text.size();
                appendCell(text, rows[r][c]);
                cells[r].push_back({cellStart, text.size()});
            }
            text += " |";
        }
        blocks.push_back({{start, text.size()}, BlockKind::Row, r == 0 ? Block::headerRow : std::uint8_t{0}});
        if (r == 0) {
            text += "\n|";
            const std::size_t ruleStart = text.size() - 1;
            for (std::size_t c = 0; c < columns; ++c)
                text += " --- |";
            blocks.push_back({{ruleStart, text.size()}, BlockKind::Row, Block::headerRow});
        }
    }
    blocks[table].span.end = text.size();
    return cells;
}

void DocumentBuilder::append(const Document& part, int deeper) {
    const Span content = trimmed(part.text, {0, part.text.size()});
    if (content.empty())
        return;
    separate(BlockKind::Paragraph);
    std::string& text = document_.text;
    const std::size_t start = text.size();
    // The part is copied up to each heading that takes more marks; until then, `copied` stands at the end of `text`.
    std::size_t copied = std::string_view(part.text).substr(0, content.start).find_last_of("\r\n\f") + 1;
    for (Block block : part.blocks) {
        std::size_t marks = 0;
        const std::size_t blockStart = text.size() + block.span.start - copied;
        if (block.kind == BlockKind::Heading) {
            const int level = std::min(block.level + deeper, deepestHeading);
            if (part.text[block.span.start] == '#' && level > block.level)
                marks = static_cast<std::size_t>(level - block.level);
            block.level = static_cast<std::uint8_t>(level);
            text.append(part.text, copied, block.span.start - copied).append(marks, '#');
            copied = block.span.start;
        }
        block.span = {blockStart, blockStart + marks + block.span.size()};
        document_.blocks.push_back(block);
    }
    text.append(part.text, copied, content.end - copied);
    if (part.blocks.empty())
        document_.blocks.push_back({trimmed(text, {start, text.size()})});
}

void DocumentBuilder::startPage() {
    ++pendingPages_;
}

void DocumentBuilder::startPageAt(std::size_t offset) {
    auto& starts = document_.pageStarts;
    starts.push_back(starts.empty() ? 0 : std::max(offset, starts.back()));
}

Document DocumentBuilder::finish() {
    for (; pendingPages_ > 0; --pendingPages_)
        startPageAt(document_.text.size());
    if (document_.title.empty())
        document_.title = openingHeading(document_);
    return std::exchange(document_, {});
}

std::string openingHeading(const Document& document) {
    for (const Block& block : document.blocks)
        if (block.kind != BlockKind::Furniture)
            return block.kind == BlockKind::Heading ? headingText(document, block) : "";
    return "";
}

} // namespace chunkscope
