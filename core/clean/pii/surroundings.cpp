#include "core/clean/pii/surroundings.h"

#include "core/text/lines.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

/// A word announces a number that starts within so many bytes.
constexpr std::size_t announcingReach = 48;

bool standsBefore(std::string_view text, std::size_t offset, std::string_view words) {
    const std::size_t from = codePointStart(text, offset - std::min(offset, announcingReach));
    const std::string_view before = Span{from, offset}.of(text);
    for (std::size_t end = before.size(); end > 0;) {
        const std::size_t wordEnd = skipBackWhile(before, end, std::not_fn(isLetterOrMark));
        if (countLineEnds(Span{wordEnd, end}.of(before)) > 1)
            return false;
        // In scripts without spaces the words that matter here have two characters.
        if (isUnspaced(pointBefore(before, wordEnd))) {
            end = codePointStart(before, wordEnd - 1);
            if (end > 0 && isListed(Span{codePointStart(before, end - 1), wordEnd}.of(before), words))
                return true;
            continue;
        }
        end = skipBackWhile(before, wordEnd, isLetterOrMark);
        if (isListed(lowerCase(Span{end, wordEnd}.of(before)), words))
            return true;
    }
    return false;
}

} // namespace

Surroundings::Surroundings(const Document& document, const Work& work)
    : text(document.text), work(work), columns(columnsOf(document)) {
    for (const Column& column : columns)
        for (const Span cell : column.cells)
            cells_.push_back({cell, column.header});
    std::sort(cells_.begin(), cells_.end(), [](const Cell& a, const Cell& b) { return a.span < b.span; });
}

bool Surroundings::announce(std::size_t offset, std::string_view words) const {
    const auto cell =
        std::partition_point(cells_.begin(), cells_.end(), [&](const Cell& each) { return each.span.end <= offset; });
    if (cell == cells_.end() || !cell->span.contains(offset))
        return standsBefore(text, offset, words);
    // The end of the row above announces nothing, but a label in the cell to the left does.
    const std::size_t from = codePointStart(text, offset - std::min(offset, announcingReach));
    std::string_view row = Span{from, offset}.of(text);
    row.remove_prefix(row.find_last_of("\r\n") + 1);
    return standsBefore(row, row.size(), words) || standsBefore(cell->header.of(text), cell->header.size(), words);
}

} // namespace chunkscope::cleaning
