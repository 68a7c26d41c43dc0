#include "core/clean/pass.h"
#include "core/clean/table_cells.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <span>
#include <utility>

namespace chunkscope::cleaning {

namespace {

constexpr std::string_view reason = "A row as \"Header: value\" pairs";
constexpr std::string_view captionWords = " table tab tabelle tableau tabla tabella tabela tabel таблица exhibit 表 ";
/// Captions and headers are repeated in every row, so they are cut to about this size.
constexpr std::size_t longestLabel = 160;

/// Cut between words, so that no part of an address or a number escapes `pii`.
std::string labelOf(std::string_view text) {
    std::string label = collapsed(text);
    for (std::size_t at = label.find("\\|"); at < longestLabel; at = label.find("\\|", at))
        label.erase(at, 1);
    if (label.size() > longestLabel) {
        std::size_t end = label.rfind(' ', longestLabel);
        if (end == std::string::npos)
            end = codePointStart(label, longestLabel);
        end = skipBackWhile(label, end, [](char32_t c) { return isAsciiDigit(c) || isOneOf(c, U" -"); });
        label = label.substr(0, end) + "…";
    }
    return label.ends_with(':') || label.ends_with('.') ? label.substr(0, label.size() - 1) : label;
}

/// The block's words if they open like "Table 3" or "Table:".
std::string captionIn(const Document& document, const Block& block) {
    if (block.kind != BlockKind::Paragraph && block.kind != BlockKind::Heading)
        return "";
    const std::string words =
        block.kind == BlockKind::Heading ? headingText(document, block) : collapsed(block.span.of(document.text));
    const std::size_t firstEnd = skipWhile(words, 0, isLetterOrMark);
    const std::size_t number = skipWhile(words, firstEnd, [](char32_t c) { return c == ' ' || c == '.'; });
    const std::size_t rest = skipWhile(words, skipWhile(words, number, isAlphanumeric), isBlank);
    const char32_t opening = pointAt(words, number);
    // "Table 3 shows" is a sentence about the table.
    const bool isCaption =
        isListed(lowerCase(words.substr(0, firstEnd)), captionWords) &&
        (opening == ':' || ((isAsciiDigit(opening) || isUpper(opening)) && !isLower(pointAt(words, rest))));
    return isCaption ? labelOf(words) : "";
}

void rewriteRow(Pass& pass, Span row, const std::vector<std::string>& headers, const std::string& caption) {
    const std::vector<Span> cells = cellsOf(pass.text, row);
    std::size_t at = row.start;
    std::string lead = caption.empty() ? "" : caption + " — ";
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const Span cell = cells[column];
        if (cell.empty())
            continue;
        if (column < headers.size() && !headers[column].empty())
            lead.append(headers[column]).append(": ");
        pass.propose({at, cell.start}, lead, reason);
        const std::string_view upToEnd = pass.text.substr(0, cell.end);
        for (at = upToEnd.find("\\|", cell.start); at != std::string_view::npos; at = upToEnd.find("\\|", at + 1))
            pass.propose({at, at + 1}, "", reason);
        lead = ", ";
        at = cell.end;
    }
    pass.propose({at, row.end}, "", reason);
}

/// For each column, its header cells from the top down: "2025" over "Overdue" gives "2025 Overdue". Readers repeat a
/// merged cell in each of its rows, where it counts once, and leave it blank in its later columns, which it heads too.
std::vector<std::string> headersOf(std::string_view text, std::span<const Block> rows) {
    std::vector<std::vector<Span>> cells;
    std::size_t width = 0;
    for (const Block& row : rows)
        if (!isDelimiterRow(text, row))
            width = std::max(width, cells.emplace_back(cellsOf(text, row.span)).size());
    for (std::vector<Span>& row : cells)
        row.resize(width);
    std::vector<std::string> headers(width);
    for (std::size_t column = 0; column < width; ++column) {
        std::string_view above;
        // A label in this column ends those that came from the left in the rows below it.
        bool continuesLeft = column > 0 && !cells.back()[column].empty();
        for (std::vector<Span>& row : cells) {
            continuesLeft = continuesLeft && row[column].empty();
            if (continuesLeft)
                row[column] = row[column - 1];
            if (const std::string_view cell = row[column].of(text); !cell.empty() && std::exchange(above, cell) != cell)
                headers[column].append(headers[column].empty() ? "" : " ").append(labelOf(cell));
        }
    }
    return headers;
}

void rewriteTable(Pass& pass, std::span<const Block> rows, const std::string& caption) {
    const auto body =
        std::find_if(rows.begin(), rows.end(), [](const Block& row) { return row.level != Block::headerRow; });
    // A table in HTML has no line of dashes, and its cells may span rows and columns.
    if (body == rows.end() ||
        std::none_of(rows.begin(), body, [&](const Block& row) { return isDelimiterRow(pass.text, row); }))
        return;
    const std::vector<std::string> headers = headersOf(pass.text, {rows.begin(), body});
    // The header is all that an empty form has to say.
    if (Span{body->span.start, rows.back().span.end}.of(pass.text).find_first_not_of("| \t\r\n") ==
        std::string_view::npos)
        return;
    pass.propose({rows.front().span.start, body->span.start}, "", "A table's header, which each row now carries");
    for (auto row = body; row != rows.end(); ++row)
        rewriteRow(pass, row->span, headers, caption);
}

} // namespace

void tableRows(Pass& pass) {
    const Document& document = pass.document;
    const std::span<const Block> blocks = document.blocks;
    const bool hasSheets = isListed(document.format, " xlsx csv tsv ");
    std::string sheet;
    std::size_t captionBelow = blocks.size();
    for (std::size_t table = 0; table < blocks.size(); ++table) {
        if (hasSheets && blocks[table].kind == BlockKind::Heading)
            sheet = labelOf(headingText(document, blocks[table]));
        if (blocks[table].kind != BlockKind::Table)
            continue;
        std::size_t end = table + 1;
        while (end < blocks.size() && blocks[end].kind == BlockKind::Row)
            ++end;
        std::string caption = table > 0 && table - 1 != captionBelow ? captionIn(document, blocks[table - 1]) : "";
        const bool nextIsTaken =
            end + 1 < blocks.size() && blocks[end + 1].kind == BlockKind::Table && captionBelow == blocks.size();
        if (caption.empty() && end < blocks.size() && !nextIsTaken) {
            caption = captionIn(document, blocks[end]);
            captionBelow = caption.empty() ? captionBelow : end;
        }
        rewriteTable(pass, blocks.subspan(table + 1, end - table - 1), caption.empty() ? sheet : caption);
    }
}

} // namespace chunkscope::cleaning
