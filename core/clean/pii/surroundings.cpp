#include "core/clean/pii/surroundings.h"

#include "core/text/lines.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <span>

namespace chunkscope::cleaning {

namespace {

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
        // The words of a key such as "homePhoneNumber".
        for (std::size_t start = end, stop = end; start < wordEnd; start = stop) {
            stop = skipWhile(before, skipWhile(before, start, isUpper),
                             [](char32_t c) { return isLetterOrMark(c) && !isUpper(c); });
            if (stop - start < wordEnd - end && stop - start > 2 &&
                isListed(lowerCase(Span{start, stop}.of(before)), words))
                return true;
        }
    }
    return false;
}

std::vector<Span> stretchesWithDigits(std::string_view text) {
    // No number reaches this far beyond its digits: an IPv6 address, the longest, has 45 characters.
    constexpr std::size_t margin = 64;
    // A gap must be this long to be worth a new search.
    constexpr std::size_t stride = 1024;
    const auto isDigitByte = [](std::uint8_t byte, std::uint8_t) { return static_cast<std::uint8_t>(byte - '0') < 10; };
    std::vector<Span> stretches;
    for (std::size_t at = 0; (at = findBytes(text, at, isDigitByte)) < text.size(); at += stride) {
        const Span around{codePointStart(text, at - std::min(at, margin)),
                          codePointStart(text, std::min(text.size(), at + stride + margin))};
        if (!stretches.empty() && around.start <= stretches.back().end)
            stretches.back().end = around.end;
        else
            stretches.push_back(around);
    }
    return stretches;
}

} // namespace

std::vector<Span> labelsOf(std::string_view text, const Column& column) {
    std::vector<Span> labels = column.headers;
    for (const Span cell : std::span(column.cells).first(std::min(column.cells.size(), Column::mostHiddenHeaders))) {
        if (cell.size() > announcingReach || std::ranges::any_of(cell.of(text), isAsciiDigit))
            break;
        labels.push_back(cell);
    }
    return labels;
}

Surroundings::Surroundings(std::string_view text, const std::vector<Column>& columns, const Work& work)
    : text(text), work(work), stretchesWithDigits_(stretchesWithDigits(text)) {
    for (const Column& column : columns)
        for (const Span cell : column.cells)
            cells_.push_back({cell, &column});
    std::sort(cells_.begin(), cells_.end(), [](const Cell& a, const Cell& b) { return a.span < b.span; });
}

void Surroundings::forEachNumber(const Pattern& pattern, const std::function<void(Matches&)>& visit) const {
    for (const Span stretch : stretchesWithDigits_) {
        Matches matches(pattern, text.substr(0, stretch.end), work);
        for (matches.resumeAt(stretch.start); matches.next();)
            visit(matches);
    }
}

bool Surroundings::announce(std::size_t offset, std::string_view words) const {
    const auto cell =
        std::partition_point(cells_.begin(), cells_.end(), [&](const Cell& each) { return each.span.end <= offset; });
    if (cell == cells_.end() || !cell->span.contains(offset))
        return standsBefore(text, offset, words);
    // The end of the row above announces nothing, but a label in the cell to the left does. In JSON, what stands to the
    // left is another field.
    const bool isJson =
        pointAt(text, cell->column->headers.empty() ? text.size() : cell->column->headers.back().end) == '"';
    const std::size_t from =
        std::max(codePointStart(text, offset - std::min(offset, announcingReach)), isJson ? cell->span.start : 0);
    std::string_view row = Span{from, offset}.of(text);
    row.remove_prefix(row.find_last_of("\r\n") + 1);
    return standsBefore(row, row.size(), words) || std::ranges::any_of(labelsOf(text, *cell->column), [&](Span label) {
               return standsBefore(label.of(text), label.size(), words);
           });
}

} // namespace chunkscope::cleaning
