#include "core/clean/lines.h"
#include "core/clean/pass.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

/// Separates the gap between two columns from a typist's two spaces after a full stop.
constexpr std::size_t leastColumnGap = 3;
/// Separates a row of a table that is laid out with spaces from a paragraph on one line.
constexpr std::size_t longestRow = 400;
/// Separates figures that are aligned at their right from lines of prose that end in the same column.
constexpr std::size_t longestFigure = 15;

constexpr bool breaksParagraph(char32_t c) {
    return c == '\f' || c == 0x2029;
}

constexpr bool breaksLine(char32_t c) {
    return c == '\n' || c == '\r' || c == '\v' || c == 0x85 || c == 0x2028 || breaksParagraph(c);
}

/// What follows a gap in a line, in columns.
struct Cell {
    Span columns;
    std::size_t gap;
};

std::vector<Cell> cellsAfterGaps(std::string_view line) {
    std::vector<Cell> cells;
    if (line.size() > longestRow)
        return cells;
    const Span content = trimmed(line, {0, line.size()});
    for (std::size_t gap = line.find("  ", content.start); gap < content.end;) {
        const std::size_t start = line.find_first_not_of(' ', gap);
        const std::size_t end = std::min(line.find("  ", start), content.end);
        cells.push_back({{countCodePoints(line.substr(0, start)), countCodePoints(line.substr(0, end))}, start - gap});
        gap = end;
    }
    return cells;
}

bool lineUp(const std::vector<Cell>& first, const std::vector<Cell>& second) {
    for (const Cell& a : first)
        for (const Cell& b : second)
            if (std::max(a.gap, b.gap) >= leastColumnGap &&
                (a.columns.start == b.columns.start ||
                 (a.columns.end == b.columns.end && a.columns.size() <= longestFigure)))
                return true;
    return false;
}

/// Whether the line has a column in common with the line above or below.
bool isLaidOut(std::string_view text, Span line) {
    const std::vector<Cell> cells = cellsAfterGaps(line.of(text));
    if (cells.empty())
        return false;
    const std::size_t endAbove = text.substr(0, line.start).ends_with("\r\n") ? 2 : 1;
    if (line.start > 0 && lineUp(cells, cellsAfterGaps(lineAt(text, line.start - endAbove).of(text))))
        return true;
    return line.end < text.size() &&
           lineUp(cells, cellsAfterGaps(lineAt(text, line.end + lineEndSize(text, line.end)).of(text)));
}

class Collapser {
public:
    explicit Collapser(Pass& pass) : pass_(pass), text_(pass.text), inlineCode_(pass.text) {}

    void collapse(Span run) {
        const std::size_t indentation = skipBackWhile(run.of(text_), run.size(), std::not_fn(breaksLine)) + run.start;
        if (run.end == text_.size())
            pass_.propose(run, "", "White space at the end of the text");
        else if (run.start == 0)
            pass_.propose({0, indentation}, "", "Blank lines at the start of the text");
        else if (indentation > run.start)
            betweenLines({run.start, indentation});
        else
            withinLine(run);
    }

private:
    /// The run ends with a line break. One line end is kept of it, or two if it had more.
    void betweenLines(Span run) {
        int kept = 0;
        std::size_t at = run.start;
        while (at < run.end && kept < 2) {
            const std::size_t start = skipWhile(text_, at, std::not_fn(breaksLine));
            pass_.propose({at, start}, "", "White space at the end of a line");
            const Decoded mark = decodeAt(text_, start);
            const std::size_t plainSize = lineEndSize(text_, start);
            const bool both = kept == 0 && breaksParagraph(mark.point);
            at = start + std::max<std::size_t>(plainSize, mark.size);
            if (plainSize == 0)
                pass_.propose({start, at}, both ? "\n\n" : "\n", "A page or line break, as plain line ends");
            kept += both ? 2 : 1;
        }
        pass_.propose({at, run.end}, "", "More than one blank line");
    }

    void withinLine(Span run) {
        // Tabs alone part the cells of a row, and one special space is there on purpose.
        if (run.size() == decodeAt(text_, run.start).size ||
            run.of(text_).find_first_not_of('\t') == std::string_view::npos)
            return;
        if (inTable(run.start) || inlineCode_.holds(run.start))
            return;
        if (run.start >= line_.end) {
            line_ = lineAt(text_, run.start);
            lineIsLaidOut_ = isLaidOut(text_, line_);
        }
        if (lineIsLaidOut_)
            return;
        const auto tabs = static_cast<std::size_t>(std::count(&text_[run.start], &text_[run.end], '\t'));
        pass_.propose(run, tabs > 0 ? std::string(tabs, '\t') : " ", "A run of spaces");
    }

    bool inTable(std::size_t offset) {
        const auto& blocks = pass_.document.blocks;
        while (table_ < blocks.size() && (blocks[table_].kind != BlockKind::Table || blocks[table_].span.end <= offset))
            ++table_;
        return table_ < blocks.size() && blocks[table_].span.contains(offset);
    }

    Pass& pass_;
    std::string_view text_;
    InlineCode inlineCode_;
    std::size_t table_ = 0;
    Span line_;
    bool lineIsLaidOut_ = false;
};

/// Passes over a lone space or LF between words. Beyond ASCII, white space starts with one of four bytes.
constexpr auto mayNeedWork = [](std::uint8_t byte, std::uint8_t next) {
    const auto flag = [](bool value) { return static_cast<std::uint8_t>(value); };
    return (flag(byte <= ' ') & (flag(next <= ' ') | (flag(byte != ' ') & flag(byte != '\n')))) | flag(byte == 0xC2) |
           (flag(byte >= 0xE1) & flag(byte <= 0xE3) & flag(next <= 0x9A));
};

} // namespace

void whitespace(Pass& pass) {
    const std::string_view text = pass.text;
    Collapser collapser(pass);
    for (std::size_t at = 0; at < text.size(); at = findBytes(text, at, mayNeedWork)) {
        const Span run{skipBackWhile(text, at, isSpace), skipWhile(text, at, isSpace)};
        if (run.end > at)
            collapser.collapse(run);
        at = run.end > at ? run.end : at + decodeAt(text, at).size;
    }
}

} // namespace chunkscope::cleaning
