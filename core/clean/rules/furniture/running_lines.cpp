#include "core/clean/rules/furniture/running_lines.h"

#include "core/text/scanning.h"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>

namespace chunkscope::cleaning {

namespace {

/// So many lines at each end of a page are its margin.
constexpr std::size_t marginLines = 3;
/// The share of pages that separates a running line from one that happens to recur.
constexpr std::size_t leastPercent = 60;
/// Alternate pages are fewer, and so agree by chance more easily.
constexpr std::size_t leastPages = 2;
constexpr std::size_t leastAlternatePages = 3;
/// Separates a running line from a paragraph that is repeated.
constexpr std::size_t longestLine = 200;

using Lines = std::vector<Span>;
/// On even and on odd pages.
using Counts = std::array<std::size_t, 2>;

std::vector<Lines> pagesOf(std::string_view text) {
    std::vector<Lines> pages(1);
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = findBytes(
            text, start, [](std::uint8_t byte, std::uint8_t) { return byte == '\n' || byte == '\r' || byte == '\f'; });
        if (const Span line = trimmed(text, {start, end}); !line.empty())
            pages.back().push_back(line);
        if (pointAt(text, end) == '\f')
            pages.emplace_back();
        start = end + 1;
    }
    return pages;
}

/// What a line has in common with its like on other pages; empty if it cannot be a running line.
std::string shapeOf(std::string_view line) {
    if (line.size() > longestLine || line.starts_with('|'))
        return "";
    if (line.find_first_not_of("ivx") == std::string_view::npos)
        return "0";
    std::string shape;
    for (const char c : collapsed(line))
        if (!isAsciiDigit(c) || !shape.ends_with('0'))
            shape += isAsciiDigit(c) ? '0' : c;
    return shape;
}

bool isMost(std::size_t count, std::size_t total, std::size_t least) {
    return count >= least && count * 100 >= total * leastPercent;
}

/// Takes the running lines from the front of each page. The first line that is not one ends the page's margin.
void takeFromFront(std::string_view text, std::vector<Lines>& pages, Lines& found, const Work& work) {
    std::unordered_map<std::string, Counts> counts;
    std::vector<std::vector<std::string>> margins(pages.size());
    Counts totals{};
    for (std::size_t page = 0; page < pages.size(); ++page) {
        work.throwIfStopped();
        totals[page % 2] += pages[page].empty() ? 0 : 1;
        // A short page has a body too.
        for (std::size_t line = 0; line < std::min(marginLines, pages[page].size() / 2); ++line) {
            std::string shape = shapeOf(pages[page][line].of(text));
            if (shape.empty() || std::count(margins[page].begin(), margins[page].end(), shape) > 0)
                break;
            ++counts[shape][page % 2];
            margins[page].push_back(std::move(shape));
        }
    }
    for (std::size_t page = 0; page < pages.size(); ++page) {
        const auto body = std::find_if_not(margins[page].begin(), margins[page].end(), [&](const std::string& shape) {
            const Counts& count = counts[shape];
            return isMost(count[0] + count[1], totals[0] + totals[1], leastPages) ||
                   isMost(count[page % 2], totals[page % 2], leastAlternatePages);
        });
        found.insert(found.end(), pages[page].begin(), pages[page].begin() + (body - margins[page].begin()));
    }
}

} // namespace

std::vector<Span> findRunningLines(std::string_view text, const Work& work) {
    Lines found;
    if (text.find('\f') == std::string_view::npos)
        return found;
    std::vector<Lines> pages = pagesOf(text);
    takeFromFront(text, pages, found, work);
    for (Lines& page : pages)
        std::reverse(page.begin(), page.end());
    takeFromFront(text, pages, found, work);
    return found;
}

} // namespace chunkscope::cleaning
