#include "core/read/markup/line_blocks.h"

#include "core/read/document_builder.h"
#include "core/read/picture_data.h"
#include "core/text/lines.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope {

LineBlocks::LineBlocks(std::string text, std::string_view format) {
    document_.format = format;
    document_.text = std::move(text);
    forEachLine(document_.text, {0, document_.text.size()}, [&](Span line) { lines_.push_back(line); });
}

std::string_view LineBlocks::line(std::size_t index) const {
    const std::string_view whole = index < lines_.size() ? lines_[index].of(document_.text) : "";
    return whole.substr(0, skipBackWhile(whole, whole.size(), isSpace));
}

std::size_t LineBlocks::nextBlankLine(std::size_t index) const {
    while (!line(index).empty())
        ++index;
    return index;
}

std::size_t LineBlocks::add(std::size_t first, std::size_t end, BlockKind kind, std::size_t level) {
    constexpr std::size_t deepestHeading = 6;
    const Span span = trimmed(document_.text, {lines_[first].start, lines_[std::min(end, lines_.size()) - 1].end});
    if (!span.empty())
        document_.blocks.push_back({span, kind, static_cast<std::uint8_t>(std::min(level, deepestHeading))});
    return end;
}

Document LineBlocks::finish() {
    markPictureData(document_);
    document_.title = openingHeading(document_);
    return std::move(document_);
}

bool isRuleLine(std::string_view line) {
    return line.size() >= 2 && line[0] > ' ' && line[0] <= '~' && !isAsciiAlphanumeric(pointAt(line, 0)) &&
           line.find_first_not_of(line[0]) == std::string_view::npos;
}

} // namespace chunkscope
