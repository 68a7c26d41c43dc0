#include "core/read/pdf/furniture/edge_rows.h"
#include "core/read/pdf/page/text_shape.h"

#include <map>

namespace chunkscope::pdf {

namespace {

/// A number with fewer digits that changes only now and then is that of a chapter.
constexpr std::size_t fewestDigitsOfAFigure = 3;
constexpr std::size_t mostDigitsOfAPageNumber = 7;

struct Figure {
    std::string digits; ///< with the points and commas inside it
    bool namesRecord = false;
};

/// Invoices may be numbered in a row, one on each page, and their numbers are still no page count.
bool endsWithRecordLabel(std::string_view before) {
    const std::string text = lowerCase(before.substr(0, before.find_last_not_of(" .:") + 1));
    const auto ends = [&](std::string_view label) { return text.ends_with(label); };
    return text.find("page") == std::string::npos && text.find("sheet") == std::string::npos &&
           (ends("number") || ends(" no") || ends(" nr") || ends("nummer") || ends("#") || ends("invoice") ||
            ends("order"));
}

std::vector<Figure> figuresOf(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    std::vector<Figure> figures;
    for (std::size_t start = 0, end = 0; (start = text.find_first_of(digits, end)) != std::string_view::npos;) {
        const std::string_view rest = text.substr(start, text.find_first_not_of("0123456789.,", start) - start);
        end = start + rest.find_last_of(digits) + 1;
        figures.push_back({std::string(text.substr(start, end - start)), endsWithRecordLabel(text.substr(0, start))});
    }
    return figures;
}

/// By how much a number that could count pages has grown. Negative for other figures.
long stepBetween(const Figure& before, const Figure& after) {
    const auto isCount = [](const Figure& figure) {
        return !figure.namesRecord && figure.digits.size() <= mostDigitsOfAPageNumber &&
               figure.digits.find_first_of(".,") == std::string::npos;
    };
    return isCount(before) && isCount(after) ? std::stol(after.digits) - std::stol(before.digits) : -1;
}

/// Judges the figure at one place of rows that have equally many.
void markChanges(const EdgeRows& rows, const std::vector<std::vector<Figure>>& figures, std::size_t place) {
    std::size_t counts = 0;
    std::size_t changes = 0;
    std::size_t rises = 0;
    std::size_t digits = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const Figure& before = figures[i - 1][place];
        const Figure& figure = figures[i][place];
        if (figure.digits == before.digits)
            continue;
        ++changes;
        rises += stepBetween(before, figure) > 0 ? 1 : 0;
        // A sheet may hold two pages side by side.
        const long pagesOn = rows[i]->page - rows[i - 1]->page;
        counts += stepBetween(before, figure) == pagesOn || stepBetween(before, figure) == 2 * pagesOn ? 1 : 0;
        digits = std::max(
            digits, static_cast<std::size_t>(std::count_if(figure.digits.begin(), figure.digits.end(), isAsciiDigit)));
    }
    // A count may start again. In an excerpt it skips pages, but it still rises and has a page number's place.
    const EdgeRow& row = *rows.front();
    const bool isAtAnEnd = std::any_of(row.outerNumbers.begin(), row.outerNumbers.end(),
                                       [&](long number) { return std::to_string(number) == figures[0][place].digits; });
    const bool isCount = 3 * counts >= changes || (rows.size() < 3 && isPageNumber(row)) ||
                         (rises == changes && isAtAnEnd && digits <= 4 &&
                          (isPageNumber(row) || (row.row.size() > 1 && !statesFigure(row))));
    if (isCount || (digits < fewestDigitsOfAFigure && 2 * changes <= rows.size()))
        return;
    for (std::size_t i = 0; i < rows.size(); ++i)
        if (i == 0 || figures[i][place].digits != figures[i - 1][place].digits)
            rows[i]->hasOwnFigure = true;
}

} // namespace

void markOwnFigures(EdgeRows alike) {
    if (alike.size() < 2)
        return;
    std::stable_sort(alike.begin(), alike.end(), [](const EdgeRow* a, const EdgeRow* b) { return a->page < b->page; });
    // Facing pages have their number at opposite ends.
    std::map<std::pair<std::size_t, bool>, std::pair<EdgeRows, std::vector<std::vector<Figure>>>> byShape;
    for (EdgeRow* row : alike) {
        std::vector<Figure> figures = figuresOf(row->text);
        auto& [rows, theirFigures] = byShape[{figures.size(), isAsciiDigit(firstOf(row->text))}];
        rows.push_back(row);
        theirFigures.push_back(std::move(figures));
    }
    for (const auto& [shape, group] : byShape)
        for (std::size_t place = 0; place < shape.first; ++place)
            markChanges(group.first, group.second, place);
}

} // namespace chunkscope::pdf
