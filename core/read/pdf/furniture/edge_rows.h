#pragma once

#include "core/read/pdf/page/body_type.h"
#include "core/read/pdf/page/sheet.h"

#include <span>

namespace chunkscope::pdf {

/// The share of the page's height, at each end, that is margin in books and TeX's classes. Most layouts have less.
constexpr float wideMargin = 0.2F;
/// The share within which a browser prints its header and footer, which the body may all but touch.
constexpr float veryEdge = 0.035F;

/// A row of text near the top or the bottom of a page, which may be a header or a footer.
struct EdgeRow {
    std::size_t sheet = 0;
    std::uint32_t page = 0;
    Row row;
    bool atTop = false;
    float depth = 0;      ///< from the page's edge to its middle, in points
    float depthShare = 0; ///< the same as a share of the page's height
    float clearance = 0;  ///< the white space between it and the next row inwards, in ems
    bool large = false;   ///< short and in larger type than the body, as a heading is
    bool small = false;
    bool smallerThanNext = false;
    bool mayBeTableRow = false; ///< rules part its cells, or the next row has a figure where it has one
    bool isArtifact = false;    ///< it is in the margin, and the file's tags leave it out of the content
    std::string text;
    std::string pattern; ///< its letters in lower case, and its digits too if it is large
    /// The numbers that open or close one of its lines.
    std::vector<long> outerNumbers;
    bool running = false;      ///< the verdict: it is furniture
    bool hasOwnFigure = false; ///< it stays whatever else is found, since it has a figure that its page alone gives

    /// Whether it lies where any layout has its margin.
    bool inMargin() const { return depthShare < 0.12F; }
    /// Whether it is further from the body than the lines of a paragraph are from each other. Smaller type needs less.
    bool isClear() const { return clearance > (smallerThanNext ? 0.1F : 0.6F); }
};

using EdgeRows = std::vector<EdgeRow*>;

/// For each sheet in turn: its rows from the top inwards, then those from the bottom inwards. A table's rows are left
/// out. They point into the sheets.
std::vector<EdgeRow> edgeRowsOf(const std::vector<Sheet>& sheets, const BodyType& body);

/// Marks the rows at one edge of one page that show by themselves that they are furniture: a page number, a journal's
/// line, a download stamp, or a footer that the file tags as an artifact. `pages` is the length of the document.
void markSelfEvident(std::span<EdgeRow> edge, std::size_t pages);

/// Whether it has an amount of money, or a word such as "total" with a number.
bool statesFigure(const EdgeRow& row);

/// "7", "- 7 -", "vii", "Page 7 of 9"
bool isPageNumber(const EdgeRow& row);

/// "12      Tools and their care": small type and a number that stands apart at one end, clear of the body.
bool looksLikeNumberedHeader(const EdgeRow& row);

/// Of rows that have the same words at the same place, marks those with a figure that is new and does not count the
/// pages, such as an invoice's number or total.
void markOwnFigures(EdgeRows alike);

} // namespace chunkscope::pdf
