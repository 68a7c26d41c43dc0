#include "core/read/document_builder.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"

#include <algorithm>
#include <utility>

namespace chunkscope {

namespace {

constexpr int deepestHeading = 6;
constexpr int deepestList = 16;

/// Printable ASCII with single spaces inside, as most cells are.
bool isPlainCell(std::string_view cell) {
    char before = ' ';
    for (const char c : cell) {
        if (c < ' ' || c > '~' || c == '|' || (c == ' ' && before == ' '))
            return false;
        before = c;
    }
    return before != ' ' || cell.empty();
}

std::string escapedCell(std::string_view cell) {
    std::string text;
    for (const char c : collapsed(trimmedWithFurniture(cell))) {
        if (c == '|')
            text += '\\';
        text += c;
    }
    return text;
}

} // namespace

void DocumentBuilder::separate(BlockKind next) {
    if (!document_.blocks.empty())
        document_.text += next == BlockKind::ListItem && lastKind_ == next ? "\n" : "\n\n";
    lastKind_ = next;
    for (; pendingPages_ > 0; --pendingPages_)
        document_.pageStarts.push_back(document_.pageStarts.empty() ? 0 : document_.text.size());
}

Span DocumentBuilder::write(std::string_view marked) {
    const std::size_t start = document_.text.size();
    if (hasFurniture(marked))
        appendWithFurniture(document_.text, marked, document_.inlineFurniture);
    else
        document_.text += marked;
    return {start, document_.text.size()};
}

/// Forgets the inline furniture from an offset on, and tells whether there was any.
bool DocumentBuilder::takeFurnitureFrom(std::size_t offset) {
    auto& furniture = document_.inlineFurniture;
    const std::size_t count = furniture.size();
    while (!furniture.empty() && furniture.back().start >= offset)
        furniture.pop_back();
    return furniture.size() < count;
}

Span DocumentBuilder::add(BlockKind kind, int level, std::string_view before, std::string_view text,
                          std::string_view after) {
    std::string& all = document_.text;
    if (trimmed(text).empty() || (hasFurniture(text) && trimmedWithFurniture(text).empty()))
        return {all.size(), all.size()};
    separate(kind);
    if (hasFurniture(text) && trimmed(withoutFurniture(text)).empty()) {
        before = kind == BlockKind::Heading ? "" : before;
        kind = BlockKind::Furniture;
        level = 0;
    }
    const std::size_t start = all.size();
    all += before;
    const Span written = write(text);
    all += after;
    if (kind == BlockKind::Furniture)
        takeFurnitureFrom(start);
    document_.blocks.push_back({trimmed(all, {start, all.size()}), kind, static_cast<std::uint8_t>(level)});
    return written;
}

Span DocumentBuilder::heading(int level, std::string_view text) {
    level = std::clamp(level, 1, deepestHeading);
    std::string line = trimmedWithFurniture(text);
    std::replace_if(line.begin(), line.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return add(BlockKind::Heading, level, std::string(static_cast<std::size_t>(level), '#') + ' ', line);
}

Span DocumentBuilder::paragraph(std::string_view text) {
    return add(BlockKind::Paragraph, 0, "", trimmedWithFurniture(text));
}

Span DocumentBuilder::furniture(std::string_view text) {
    return add(BlockKind::Furniture, 0, "", trimmedWithFurniture(text));
}

Span DocumentBuilder::listItem(int depth, std::string_view marker, std::string_view text) {
    depth = std::clamp(depth, 0, deepestList);
    const std::string before = std::string(4 * static_cast<std::size_t>(depth), ' ') + std::string(marker) + ' ';
    return add(BlockKind::ListItem, depth, before, trimmedWithFurniture(text));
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

std::vector<std::vector<Span>> DocumentBuilder::table(const Rows& rows, std::size_t headerRows) {
    std::size_t columns = 0;
    for (const auto& texts : rows)
        columns = std::max(columns, texts.size());
    startTable(columns, headerRows);
    std::vector<std::vector<Span>> cells;
    cells.reserve(rows.size());
    std::vector<std::string_view> views;
    for (const auto& texts : rows) {
        views.assign(texts.begin(), texts.end());
        const std::span<const Span> spans = row(views);
        cells.emplace_back(spans.begin(), spans.end());
    }
    endTable();
    return cells;
}

void DocumentBuilder::startTable(std::size_t columns, std::size_t headerRows) {
    table_ = {.columns = columns, .headerRows = std::max<std::size_t>(headerRows, 1)};
}

std::span<const Span> DocumentBuilder::row(std::span<const std::string_view> cells) {
    table_.cells.clear();
    if (table_.columns == 0)
        return {};
    std::string& text = document_.text;
    auto& blocks = document_.blocks;
    if (table_.rows == 0) {
        separate(BlockKind::Table);
        table_.block = blocks.size();
        blocks.push_back({{text.size(), text.size()}, BlockKind::Table});
    }
    text += table_.rows > 0 ? "\n|" : "|";
    const std::size_t start = text.size() - 1;
    bool stands = false;
    for (std::size_t column = 0; column < table_.columns; ++column) {
        text += ' ';
        if (column < cells.size()) {
            const std::string_view cell = cells[column];
            const Span span = isPlainCell(cell) ? write(cell) : write(escapedCell(cell));
            stands = stands || (!span.empty() && !(hasFurniture(cell) && trimmed(withoutFurniture(cell)).empty()));
            table_.cells.push_back(span);
        }
        text += " |";
    }
    const bool isHeader = table_.rows < table_.headerRows;
    blocks.push_back({{start, text.size()}, BlockKind::Row, isHeader ? Block::headerRow : std::uint8_t{0}});
    table_.hasStandingText = table_.hasStandingText || stands;
    if (!stands && !isHeader && takeFurnitureFrom(start))
        document_.inlineFurniture.push_back({start - 1, text.size()});
    if (table_.rows++ == 0) {
        text += "\n|";
        const std::size_t ruleStart = text.size() - 1;
        for (std::size_t column = 0; column < table_.columns; ++column)
            text += " --- |";
        blocks.push_back({{ruleStart, text.size()}, BlockKind::Row, Block::headerRow});
    }
    return table_.cells;
}

void DocumentBuilder::endTable() {
    if (table_.rows == 0)
        return;
    Block& table = document_.blocks[table_.block];
    table.span.end = document_.text.size();
    if (!table_.hasStandingText && takeFurnitureFrom(table.span.start)) {
        table.kind = BlockKind::Furniture;
        document_.blocks.resize(table_.block + 1);
    }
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
    auto furniture = part.inlineFurniture.begin();
    const auto moveFurnitureBefore = [&](std::size_t end) {
        for (; furniture != part.inlineFurniture.end() && furniture->start < end; ++furniture) {
            const std::size_t moved = text.size() + std::max(furniture->start, copied) - copied;
            document_.inlineFurniture.push_back({moved, text.size() + std::min(furniture->end, content.end) - copied});
        }
    };
    for (Block block : part.blocks) {
        moveFurnitureBefore(block.span.start);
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
    moveFurnitureBefore(content.end);
    lastKind_ = part.blocks.empty() ? BlockKind::Paragraph : part.blocks.back().kind;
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
    if (hasFurniture(document_.title))
        document_.title = collapsed(withoutFurniture(document_.title));
    if (document_.title.empty())
        document_.title = openingHeading(document_);
    return std::exchange(document_, {});
}

std::string openingHeading(const Document& document) {
    const auto first = std::find_if(document.blocks.begin(), document.blocks.end(),
                                    [](const Block& block) { return block.kind != BlockKind::Furniture; });
    if (first == document.blocks.end() || first->kind != BlockKind::Heading)
        return "";
    Document standing{.format = document.format};
    std::size_t copied = first->span.start;
    for (const Span furniture : document.inlineFurniture) {
        if (first->span.contains(furniture)) {
            standing.text += Span{copied, furniture.start}.of(document.text);
            copied = furniture.end;
        }
    }
    standing.text += Span{copied, first->span.end}.of(document.text);
    return headingText(standing, {trimmed(standing.text, {0, standing.text.size()}), first->kind, first->level});
}

} // namespace chunkscope
