#include "core/read/pdf/furniture/edge_rows.h"
#include "core/read/pdf/page/text_shape.h"
#include "core/text/pattern.h"

#include <array>
#include <cmath>

namespace chunkscope::pdf {

namespace {

/// In ems: the white space that sets a header or a footer apart beyond doubt. Paragraphs and notes have less.
constexpr float wideClearance = 1.1F;
/// As a share of the page's height: nearer to the edge than this, hardly any layout has its body.
constexpr float outerMargin = 0.085F;
/// In a document with more pages, a header shows by coming back.
constexpr std::size_t fewPages = 2;

/// No header or footer has a longer line, and a pattern must not run away on one.
bool matches(const Pattern& pattern, std::string_view line) {
    constexpr std::size_t longestLine = 600;
    return line.size() <= longestLine && pattern.find(line).has_value();
}

/// What publishers and archives print on a page, and what they stamp on a download.
bool isImprint(const EdgeRow& edge) {
    static const Pattern imprint(
        R"((?i)\bdoi\b|©|\(c\) ?(19|20)\d\d|\bcopyright\b|all rights reserved|\bissn\b|\barxiv:|\bvol(ume|\.)? ?\d)"
        R"(|\bdownloaded (from|by|on|via)\b|\bproceedings of\b|\bpreprint\b|\bpublished (by|online|as|in)\b)"
        R"(|\blicensed (use|to|under)\b|\buse subject to\b|\bterms (and conditions|of use)\b|\bauthor manuscript\b)"
        R"(|\(\d{4}\),? \d+ ?[:–-] ?\d|\b\d{4}[;,] ?\d+ ?[(:,] ?\d|\bpp\. ?\d+ ?[–-] ?\d)"
        R"(|\bconference on\b.*\b(19|20)\d\d\b)");
    return matches(imprint, edge.text);
}

/// The date and time that a browser prints at the very edge of the page.
bool isPrintStamp(const EdgeRow& edge) {
    static const Pattern stamp(R"(^\d{1,4}[./-]\d\d?[./-]\d{1,4},? \d\d?:\d\d\b)");
    return edge.depthShare < veryEdge && matches(stamp, edge.text);
}

/// "Page 3 of 9" or "3/9" beside other text, or a number that is set off at one end by a gap or a bar.
bool holdsPageNumber(const EdgeRow& edge) {
    static const Pattern labelled(
        R"((?i)\b(page|seite|página|pagina) \d+( ?(of|von|de|di|sur|/) ?\d+)?$|^page \d+\b)"
        R"(|^\d{1,4}( ?/ ?| of )\d{1,4}$|^(\d{1,4}|[ivxl]+) [|•·] |\S [|•·] (\d{1,4}|[ivxl]+)$)");
    const auto isNumber = [](const Line* line) {
        const std::string& word = line->words.front().text;
        return line->words.size() == 1 && word.size() <= 5 &&
               (word.find_first_not_of("0123456789") == std::string::npos || isRomanNumber(word));
    };
    const Row& row = edge.row;
    if (row.size() > 1 && row.size() <= 3 && isNumber(row.front()) != isNumber(row.back()))
        return !row.front()->words.back().text.ends_with(':') &&
               // A footnote's number is smaller than its text, and nearer to it.
               (!isNumber(row.front()) || edge.atTop ||
                (row[0]->size > 0.9F * row[1]->size && -row[0]->box.overlapX(row[1]->box) > 1.5F * row[1]->size));
    return std::any_of(row.begin(), row.end(), [](const Line* line) { return matches(labelled, line->text()); });
}

bool startsWithNoteMark(const EdgeRow& edge) {
    return isOneOf(firstOf(edge.text), U"⁰¹²³⁴⁵⁶⁷⁸⁹*∗†‡§[^");
}

/// A short title in small type, far out in the margin: "Smith and Jones", "Journal of Tools".
bool looksLikeRunningTitle(const EdgeRow& edge) {
    return edge.small && edge.atTop && edge.depthShare < outerMargin && edge.row.size() <= 2 &&
           std::none_of(edge.text.begin(), edge.text.end(), isAsciiDigit) && edge.text.find(':') == std::string::npos &&
           !startsLower(edge.text) && (!endsSentence(*edge.row.back()) || edge.text.ends_with("al."));
}

// These three take rows that stand together, from the edge inwards.

bool mayBeFurniture(std::span<const EdgeRow> rows) {
    const EdgeRow& inner = rows.back();
    const bool standsApart = inner.clearance > wideClearance || (inner.isClear() && inner.depthShare < outerMargin);
    // The first line of the body may come close to a header, but it is not in the header's small type.
    const float size = rows.front().row.front()->size;
    const bool areAlike =
        rows.size() == 1 || std::all_of(rows.begin(), rows.end(), [&](const EdgeRow& row) {
            return row.small && !row.row.front()->monospaced && std::abs(row.row.front()->size - size) < 0.15F * size;
        });
    return standsApart && areAlike && std::none_of(rows.begin(), rows.end(), [](const EdgeRow& row) {
               return row.large || row.mayBeTableRow || startsCaption(*row.row.front()) || startsWithNoteMark(row) ||
                      statesFigure(row);
           });
}

bool isStamped(std::span<const EdgeRow> rows) {
    return rows.front().inMargin() && (rows.back().small || rows.back().depthShare < outerMargin) &&
           std::any_of(rows.begin(), rows.end(),
                       [](const EdgeRow& row) { return isImprint(row) || isPrintStamp(row); });
}

bool isNumberedLine(std::span<const EdgeRow> rows) {
    const EdgeRow& inner = rows.back();
    return rows.size() <= 2 && (inner.depthShare < outerMargin || inner.small || (inner.inMargin() && inner.atTop)) &&
           std::any_of(rows.begin(), rows.end(), holdsPageNumber);
}

} // namespace

bool statesFigure(const EdgeRow& row) {
    static const Pattern figure(
        R"((?i)[$€£¥%] ?\d|\d ?[$€£¥%]|(?<![\d./])\d+[.,]\d\d(?![\d./])|\b(total|sum|amount|balance|invoice|order)\b.*\d)");
    return matches(figure, row.text);
}

bool isPageNumber(const EdgeRow& row) {
    constexpr std::array<std::string_view, 14> labels{"",         "of",     "page",  "pageof",   "p",
                                                      "pagesur",  "pg",     "seite", "seitevon", "página",
                                                      "páginade", "pagina", "第页",  "第页共页"};
    if (row.row.size() != 1 || std::find(labels.begin(), labels.end(), row.pattern) == labels.end())
        return false;
    const Line& line = *row.row.front();
    const std::size_t length = folded(row.text).size();
    if (line.words.front().math || countOperators(row.text) > 0)
        return false;
    return line.box.width() < 9 * line.size && length > row.pattern.size() &&
           (!row.pattern.empty() || (length <= 4 && row.text.find_first_of(".,%$(:;{}") == std::string::npos) ||
            isRomanNumber(row.text));
}

bool looksLikeNumberedHeader(const EdgeRow& row) {
    return row.inMargin() && row.isClear() && row.small && row.row.size() == 2 && !row.outerNumbers.empty() &&
           holdsPageNumber(row);
}

void markSelfEvident(std::span<EdgeRow> edge, std::size_t pages) {
    const bool hasFewPages = pages <= fewPages;
    // A header or a footer may have several rows. `first` is the outermost of those that stand together.
    for (std::size_t first = 0, end = 0; first < edge.size(); first = end) {
        for (end = first + 1; end < edge.size() && !edge[end - 1].isClear();)
            ++end;
        if (first > 0 && edge[first - 1].mayBeTableRow)
            return;
        const std::span<EdgeRow> together = edge.subspan(first, end - first);
        const bool isOutermostAlone = end == 1;
        // A letterhead has several rows in the margin.
        const bool isTitle = isOutermostAlone && looksLikeRunningTitle(edge[0]) &&
                             (edge.size() == 1 || edge[1].depthShare > outerMargin || !edge[1].small);
        const bool isEvident =
            mayBeFurniture(together) && (isStamped(together) || (hasFewPages && (isTitle || isNumberedLine(together))));
        for (EdgeRow& row : together) {
            const bool isLoneFooter = hasFewPages && !row.atTop;
            const bool isDeepNumber = isLoneFooter && isOutermostAlone && row.clearance > wideClearance;
            row.running = isEvident || (isPageNumber(row) && (row.inMargin() || isDeepNumber)) ||
                          (isLoneFooter && row.isArtifact && !statesFigure(row));
        }
    }
}

} // namespace chunkscope::pdf
