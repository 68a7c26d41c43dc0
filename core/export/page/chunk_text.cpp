#include "core/export/page/chunk_text.h"

#include "core/base/utf8.h"
#include "core/export/page/html.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

/// A chunk that starts inside a table row finds its column by going back to the row's start, but no further than this.
constexpr std::size_t longestRowSearched = 20'000;

bool isDelimiterRow(std::string_view line) {
    return line.find('-') != line.npos && line.find_first_not_of("|-: \t\r") == line.npos;
}

/// The cells of a table's line, without the bars and the spaces around them.
std::vector<Span> cellSpans(std::string_view text, Span line) {
    line = trimmed(text, line);
    std::vector<Span> cells;
    std::size_t start = line.start + (line.of(text).starts_with('|') ? 1 : 0);
    for (std::size_t at = start; start < line.end; ++at)
        if (at == line.end || (text[at] == '|' && (at == 0 || text[at - 1] != '\\'))) {
            const Span cell = trimmed(text, {start, at});
            cells.push_back(cell.empty() ? Span{start, start} : cell);
            start = at + 1;
        }
    return cells;
}

/// Writes a chunk from left to right. Each method takes the text up to an offset, as far as that lies in the chunk.
class ChunkWriter {
public:
    ChunkWriter(const PageChunk& chunk, const Document& document)
        : chunk_(chunk), text_(document.text), blocks_(document.blocks), at_(chunk.span.start) {}

    /// `headerRows` go on top of a table that the chunk continues.
    std::string write(std::string headerRows) {
        headerRows_ = std::move(headerRows);
        auto block = std::ranges::partition_point(blocks_, [&](const Block& b) { return b.span.start <= at_; });
        // Back to the block that holds the start. For a row that is its table.
        while (block != blocks_.begin() && block[-1].kind == BlockKind::Row)
            --block;
        if (block != blocks_.begin())
            --block;
        for (; block != blocks_.end() && block->span.start < chunk_.span.end; ++block)
            if (block->kind != BlockKind::Row && block->span.end > at_) {
                paragraph(block->span.start);
                writeBlock(*block);
            }
        paragraph(chunk_.span.end);
        return std::move(markup_);
    }

private:
    /// With the overlap striped, and with what the model would cut off struck through.
    void shown(std::size_t until) {
        const std::array<std::pair<Span, char>, 3> styles{
            {{{chunk_.span.start, chunk_.previousEnd}, 'o'},
             {{std::max(chunk_.nextStart, chunk_.previousEnd), chunk_.span.end}, 's'},
             {chunk_.truncated, 't'}}};
        for (until = std::min(until, chunk_.span.end); at_ < until;) {
            std::size_t end = until;
            std::string classes;
            for (const auto& [span, name] : styles) {
                if (span.contains(at_))
                    classes.append(classes.empty() ? "" : " ") += name;
                if (span.start < span.end && at_ < span.end)
                    end = std::min(end, at_ < span.start ? span.start : span.end);
            }
            const std::string piece = html::escaped(Span{std::exchange(at_, end), end}.of(text_));
            markup_ += classes.empty() ? piece : fmt::format(R"(<span class="{}">{}</span>)", classes, piece);
        }
    }

    void hidden(std::size_t until) {
        if (until = std::min(until, chunk_.span.end); at_ < until)
            markup_ += "<span hidden>" + html::escaped(Span{std::exchange(at_, until), until}.of(text_)) + "</span>";
    }

    /// An element that shows `content` and hides the rest of the text up to `until`.
    void element(std::string_view attributes, Span content, std::size_t until) {
        const bool isRepeated = std::min(until, chunk_.span.end) <= chunk_.previousEnd;
        markup_ += fmt::format("<div {}{}>", attributes, isRepeated ? " data-repeated" : "");
        hidden(content.start);
        shown(content.end);
        hidden(until);
        markup_ += "</div>";
    }

    void paragraph(std::size_t until) {
        until = std::min(until, chunk_.span.end);
        if (const Span words = at_ < until ? trimmed(text_, {at_, until}) : Span(); !words.empty())
            element(R"(class="p")", words, until);
        hidden(until);
    }

    void heading(const Block& block) {
        const std::string_view line = block.span.of(text_);
        Span words{block.span.start + std::min(line.find_first_not_of('#'), line.size()), block.span.end};
        if (const std::size_t last = line.rfind('\n');
            last != line.npos && line.find_first_not_of("=- ", last + 1) == line.npos)
            words.end = std::max(words.start, block.span.start + last);
        element(fmt::format(R"(class="h" role="heading" aria-level="{}")", block.level + 2), trimmed(text_, words),
                block.span.end);
    }

    void listItem(const Block& block) {
        const std::string_view item = block.span.of(text_);
        const std::string_view mark = item.substr(0, item.find_first_of(" \t\n"));
        const bool isBullet = mark == "-" || mark == "*" || mark == "+";
        const bool isNumber = mark.size() > 1 && mark.size() <= 5 && (mark.ends_with('.') || mark.ends_with(')'));
        const bool showsMark = (isBullet || isNumber) && block.span.start >= at_;
        element(fmt::format(R"(class="li" role="listitem" style="--depth:{}" data-mark="{}")", block.level,
                            showsMark ? html::escaped(isBullet ? "•" : mark) : ""),
                showsMark ? trimmed(text_, {block.span.start + mark.size(), block.span.end}) : block.span,
                block.span.end);
    }

    void code(const Block& block) {
        const std::string_view lines = block.span.of(text_);
        Span content = block.span;
        if (const std::size_t first = lines.find('\n');
            first != lines.npos && (lines.starts_with("```") || lines.starts_with("~~~"))) {
            content.start += first + 1;
            if (const std::size_t last = lines.rfind('\n'); lines.find_first_not_of("`~ ", last + 1) == lines.npos)
                content.end = std::max(content.start, block.span.start + last);
        }
        element(R"(class="code")", content, block.span.end);
    }

    bool isHeaderRow(Span line) const {
        const auto row = std::ranges::partition_point(blocks_, [&](const Block& b) { return b.span.start < line.end; });
        return row != blocks_.begin() && row[-1].kind == BlockKind::Row && row[-1].level == Block::headerRow;
    }

    void row(Span line, std::size_t until) {
        const std::vector<Span> cells = cellSpans(text_, line);
        const bool isHeader = isHeaderRow(line);
        if (cells.empty() || (isHeader && isDelimiterRow(line.of(text_)))) {
            markup_ += "<tr hidden><td>";
        } else {
            markup_ += line.end <= chunk_.previousEnd ? "<tr data-repeated>" : "<tr>";
            for (const Span& cell : cells) {
                markup_ += isHeader ? "<th>" : "<td>";
                hidden(cell.start);
                shown(cell.end);
            }
        }
        hidden(until);
    }

    void table(const Block& block) {
        markup_ += R"(<div class="table"><table>)" + (block.span.start < at_ ? headerRows_ : "");
        const std::size_t end = std::min(block.span.end, chunk_.span.end);
        const std::size_t earliest = std::max(block.span.start, at_ - std::min(at_, longestRowSearched));
        std::size_t start = codePointStart(text_, earliest + (Span{earliest, at_}.of(text_).rfind('\n') + 1));
        while (at_ < end) {
            const std::size_t lineEnd = std::min(text_.substr(0, end).find('\n', start), end);
            row({start, lineEnd}, std::min(lineEnd + 1, end));
            start = lineEnd + 1;
        }
        markup_ += "</table></div>";
    }

    void writeBlock(const Block& block) {
        switch (block.kind) {
        case BlockKind::Heading:
            return heading(block);
        case BlockKind::ListItem:
            return listItem(block);
        case BlockKind::Code:
            return code(block);
        case BlockKind::Table:
            return table(block);
        default:
            return paragraph(block.span.end);
        }
    }

    const PageChunk& chunk_;
    std::string_view text_;
    const std::vector<Block>& blocks_;
    std::size_t at_;
    std::string headerRows_;
    std::string markup_;
};

} // namespace

std::string chunkTextHtml(const PageChunk& chunk, const Document& document) {
    std::string context;
    std::string headerRows;
    const std::string_view lines = chunk.record.context;
    for (std::size_t start = 0, end = 0; start < lines.size(); start = end + 1) {
        end = std::min(lines.find('\n', start), lines.size());
        const std::string_view line = Span{start, end}.of(lines);
        if (line.empty() || isDelimiterRow(line))
            continue;
        if (!line.starts_with('|')) {
            context.append(context.empty() ? "" : "\n").append(line);
            continue;
        }
        // The labels are attributes, which the style sheet shows, since they are no part of the chunk's own text.
        headerRows += "<tr>";
        for (const Span& cell : cellSpans(lines, {start, end}))
            headerRows += R"(<th data-label=")" + html::escaped(cell.of(lines)) + R"(">)";
    }
    return fmt::format(R"({}<div class="text" lang="{}">{}</div>)",
                       context.empty() ? "" : R"(<p class="context" dir="auto">)" + html::escaped(context) + "</p>",
                       html::escaped(chunk.record.language), ChunkWriter(chunk, document).write(std::move(headerRows)));
}

} // namespace chunkscope
