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

/// A line at the top or bottom of a page.
struct MarginLine {
    /// What it has in common with its like on other pages: the text with a 0 for each number. Empty if it cannot be a
    /// running line.
    std::string shape;
    std::vector<std::string_view> numbers;
    /// Its numbers are those of a neighbouring page, or count the pages.
    bool isSteady = false;
};

MarginLine marginLineOf(std::string_view line) {
    if (line.size() > longestLine || line.starts_with('|'))
        return {};
    if (line.find_first_not_of("ivx") == std::string_view::npos)
        return {.shape = "0", .isSteady = true};
    MarginLine result;
    for (std::size_t at = 0; at < line.size();) {
        const std::size_t end = skipWhile(line, at, isAsciiDigit);
        if (end > at)
            result.numbers.push_back(Span{at, end}.of(line));
        const std::size_t next = skipWhile(line, end, std::not_fn(isAsciiDigit));
        result.shape.append(end > at ? "0" : "").append(Span{end, next}.of(line));
        at = next;
    }
    result.shape = collapsed(result.shape);
    result.isSteady = result.numbers.empty() || asciiLower(result.shape) == "page 0 of 0";
    return result;
}

/// Whether each number is the same on a page that comes `distance` later, but for one that has counted the pages.
bool staysOrCountsPages(const MarginLine& line, const MarginLine& later, std::size_t distance) {
    if (line.shape != later.shape || line.numbers.size() != later.numbers.size())
        return false;
    // "Invoice 1041" is followed by "Invoice 1042". A journal's high page numbers stand alone, first or after "page".
    const bool mayBeHigh = std::ranges::none_of(line.shape, isAsciiLetter) || line.shape.starts_with('0') ||
                           asciiLower(line.shape).find("page") != std::string::npos;
    const std::size_t mostDigits = mayBeHigh ? 5 : 3;
    std::size_t counters = 0;
    for (std::size_t index = 0; index < line.numbers.size(); ++index) {
        const std::string_view first = line.numbers[index];
        const std::string_view second = later.numbers[index];
        if (first == second)
            continue;
        if (first.size() > mostDigits || second.size() > mostDigits ||
            std::stoul(std::string(first)) + distance != std::stoul(std::string(second)))
            return false;
        ++counters;
    }
    return counters <= 1;
}

/// Looks two pages ahead, for the lines of left and right pages.
void markSteadyLines(std::vector<std::vector<MarginLine>>& margins) {
    for (std::size_t page = 0; page < margins.size(); ++page)
        for (std::size_t distance = 1; distance <= 2 && page + distance < margins.size(); ++distance)
            for (MarginLine& line : margins[page])
                for (MarginLine& later : margins[page + distance])
                    if (staysOrCountsPages(line, later, distance))
                        line.isSteady = later.isSteady = true;
}

bool isMost(std::size_t count, std::size_t total, std::size_t least) {
    return count >= least && count * 100 >= total * leastPercent;
}

/// Takes the running lines from the front of each page. The first line that is not one ends the page's margin.
void takeFromFront(std::string_view text, std::vector<Lines>& pages, Lines& found, const Work& work) {
    std::unordered_map<std::string, Counts> counts;
    std::vector<std::vector<MarginLine>> margins(pages.size());
    Counts totals{};
    for (std::size_t page = 0; page < pages.size(); ++page) {
        work.throwIfStopped();
        totals[page % 2] += pages[page].empty() ? 0 : 1;
        // A short page has a body too.
        for (std::size_t line = 0; line < std::min(marginLines, pages[page].size() / 2); ++line) {
            MarginLine next = marginLineOf(pages[page][line].of(text));
            if (next.shape.empty() || std::ranges::count(margins[page], next.shape, &MarginLine::shape) > 0)
                break;
            margins[page].push_back(std::move(next));
        }
    }
    markSteadyLines(margins);
    for (std::size_t page = 0; page < pages.size(); ++page)
        for (const MarginLine& line : margins[page])
            counts[line.shape][page % 2] += line.isSteady ? 1 : 0;
    for (std::size_t page = 0; page < pages.size(); ++page) {
        const auto body = std::find_if_not(margins[page].begin(), margins[page].end(), [&](const MarginLine& line) {
            if (!line.isSteady)
                return false;
            const Counts& count = counts[line.shape];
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
