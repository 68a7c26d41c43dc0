#include "core/read/pdf/furniture/furniture.h"

#include <charconv>

namespace chunkscope::pdf {

namespace {

/// The share of a side of the page within which sideways text is a stamp, not a label of a figure or a table.
constexpr float stampMargin = 0.09F;
/// Slanted type this many times the body's size is a watermark.
constexpr float watermarkSize = 2.5F;
/// Line numbers are at least this many, and run down this share of the page.
constexpr std::size_t fewestLineNumbers = 12;
constexpr float lineNumberReach = 0.55F;

bool isStamp(const Line& line, const Sheet& sheet, const Box& content, const BodyType& body) {
    if (!line.sideways)
        return false;
    const Box& page = sheet.bounds;
    const float side = stampMargin * std::max(page.width(), page.height());
    const bool inMargin = line.box.right < page.left + side || line.box.left > page.right - side;
    const bool slanted = std::min(line.box.width(), line.box.height()) > 2 * line.size;
    return (inMargin && !content.touches(line.box)) || (slanted && line.size > watermarkSize * body.size());
}

/// The numbers that count the lines of a transcript or a draft, left of all else; none if there are no such.
Row lineNumbers(const Sheet& sheet) {
    std::vector<std::pair<const Line*, int>> numbers;
    float textLeft = sheet.bounds.right;
    for (const Line& line : sheet.lines) {
        const std::string& text = line.words.front().text;
        const char* end = text.data() + text.size();
        int number = 0;
        if (line.words.size() == 1 && text.size() < 6 && std::from_chars(text.data(), end, number).ptr == end)
            numbers.emplace_back(&line, number);
        else if (!line.sideways)
            textLeft = std::min(textLeft, line.box.left);
    }
    std::erase_if(numbers, [&](const auto& entry) { return entry.first->box.right > textLeft; });
    // The numbered rows of a table have several cells each.
    if (numbers.size() < fewestLineNumbers || sheet.lines.size() > 3 * numbers.size())
        return {};
    std::sort(numbers.begin(), numbers.end(),
              [](const auto& a, const auto& b) { return a.first->baseline < b.first->baseline; });
    Row column;
    for (const auto& [line, number] : numbers) {
        if (number != numbers.front().second + static_cast<int>(column.size()))
            return {};
        column.push_back(line);
    }
    return boxOf(column).height() > lineNumberReach * sheet.bounds.height() ? column : Row();
}

} // namespace

void separateMarginalia(Sheet& sheet, const BodyType& body) {
    std::vector<bool> taken(sheet.lines.size());
    std::vector<Line> numbers;
    for (const Line* line : lineNumbers(sheet)) {
        taken[static_cast<std::size_t>(line - sheet.lines.data())] = true;
        numbers.push_back(*line);
    }
    if (!numbers.empty())
        sheet.headers.push_back(joinedRow(std::move(numbers)));

    Box content;
    for (const Line& line : sheet.lines)
        if (!line.sideways)
            content.add(line.box);
    for (std::size_t i = 0; i < sheet.lines.size(); ++i) {
        if (isStamp(sheet.lines[i], sheet, content, body)) {
            taken[i] = true;
            sheet.headers.push_back(sheet.lines[i]);
        }
    }
    removeLines(sheet.lines, taken);
}

} // namespace chunkscope::pdf
