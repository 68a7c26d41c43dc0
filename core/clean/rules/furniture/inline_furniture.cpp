#include "core/clean/rules/furniture/inline_furniture.h"

#include "core/clean/lines.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <span>

namespace chunkscope::cleaning {

namespace {

/// The innermost block that holds the offset, if any.
const Block* blockAt(const Document& document, std::size_t offset) {
    const auto& blocks = document.blocks;
    const auto next = std::partition_point(blocks.begin(), blocks.end(),
                                           [&](const Block& block) { return block.span.start <= offset; });
    return next != blocks.begin() && next[-1].span.contains(offset) ? &next[-1] : nullptr;
}

/// The spans without white space at their ends. Those with only blanks between them become one.
std::vector<Span> runsOfFurniture(const Document& document) {
    std::vector<Span> runs;
    for (const Span marked : document.inlineFurniture) {
        const Span span = trimmed(document.text, marked);
        const Block* block = blockAt(document, span.start);
        if (span.empty() || (block != nullptr && block->kind == BlockKind::Furniture))
            continue;
        if (!runs.empty() && skipWhile(document.text, runs.back().end, isBlank) >= span.start)
            runs.back().end = span.end;
        else
            runs.push_back(span);
    }
    return runs;
}

/// "## ", "> - ", "12. " or "| ".
bool isOnlyMarks(std::string_view start) {
    const std::size_t number = skipWhile(start, 0, [](char32_t c) { return isOneOf(c, U"#>-*+| \t"); });
    const std::string_view rest = start.substr(skipWhile(start, number, isAsciiDigit));
    return rest.empty() ? number == start.size()
                        : trimmed(rest).size() == 1 && (rest.starts_with(". ") || rest.starts_with(") "));
}

bool leavesNothing(const Document& document, Span line, std::span<const Span> runs) {
    const std::string_view text = document.text;
    const std::string_view start = Span{line.start, runs.front().start}.of(text);
    const Block* block = blockAt(document, runs.front().start);
    // A table needs its header, and an item that goes on needs its bullet.
    if (block != nullptr && ((block->kind == BlockKind::Row && block->level == Block::headerRow) ||
                             (block->span.end > line.end && !trimmed(start).empty())))
        return false;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const Span between{runs[index].end, index + 1 < runs.size() ? runs[index + 1].start : line.end};
        if (between.of(text).find_first_not_of("| \t") != std::string_view::npos)
            return false;
    }
    return isOnlyMarks(start);
}

Removal removalOf(std::string_view text, Span run) {
    const Span withBlanks{skipBackWhile(text, run.start, isBlank), skipWhile(text, run.end, isBlank)};
    const char32_t before = pointBefore(text, withBlanks.start);
    const char32_t after = pointAt(text, withBlanks.end);
    const bool blankBefore = withBlanks.start < run.start;
    const bool blankAfter = withBlanks.end > run.end;
    const bool opens = before == 0 || isOneOf(before, U"\r\n([{“‘„«");
    const bool closes = after == 0 || isOneOf(after, U"\r\n)]}”»") ||
                        (isOneOf(after, U".,;:!?") && !blankAfter && !isAlphanumeric(pointAt(text, run.end + 1)));
    if (closes)
        return {withBlanks, "", inlineFurnitureReason};
    if (opens || (blankBefore && blankAfter))
        return {{run.start, withBlanks.end}, "", inlineFurnitureReason};
    // In "one~~, two or ~~three" the only space between the two words goes with the furniture.
    const bool heldTheSpace = !blankBefore && !blankAfter &&
                              skipWhile(text.substr(0, run.end), run.start, std::not_fn(isSpace)) < run.end &&
                              !isUnspaced(before) && isAlphanumeric(after) && !isUnspaced(after);
    return {run, heldTheSpace ? " " : "", inlineFurnitureReason};
}

} // namespace

InlineRemovals planInlineRemovals(const Document& document) {
    const std::string_view text = document.text;
    const std::vector<Span> runs = runsOfFurniture(document);
    InlineRemovals removals;
    for (auto first = runs.begin(), end = first; first != runs.end(); first = end) {
        Span line = lineAt(text, first->start);
        for (; end != runs.end() && end->start < line.end; ++end)
            if (end->end > line.end)
                line.end = lineAt(text, end->end).end;
        if (leavesNothing(document, line, {first, end}))
            removals.lines.push_back(trimmed(text, line));
        else
            for (auto run = first; run != end; ++run)
                removals.withinLines.push_back(removalOf(text, *run));
    }
    return removals;
}

} // namespace chunkscope::cleaning
