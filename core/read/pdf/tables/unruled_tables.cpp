#include "core/read/pdf/page/text_shape.h"
#include "core/read/pdf/tables/find_tables.h"
#include "core/read/pdf/tables/frame.h"
#include "core/read/pdf/tables/text_grid.h"

#include <cmath>

namespace chunkscope::pdf {

namespace {

/// White space of more ems than this between two rows ends a table.
constexpr float widestRowGap = 2.2F;
/// More rows than this without cells are text between two tables.
constexpr std::size_t mostPlainRows = 3;
/// Fewer rows with cells are labels that happen to stand under each other.
constexpr std::size_t fewestRows = 3;
/// The share of a table's cells that are filled, and that are in line with the one above.
constexpr float leastFilledWithoutRules = 0.5F;
constexpr float leastAligned = 0.7F;
/// How well the edges or middles of aligned cells agree, in ems.
constexpr float alignment = 0.35F;
/// With operators in this share of its rows it is a set of formulas.
constexpr float formulaShare = 0.3F;

/// Whether a row without cells leaves most of the gaps of the last row with cells open.
bool fitsUnder(const Row& celled, const Row& row) {
    const Box box = boxOf(row);
    std::size_t crossed = 0;
    for (std::size_t i = 1; i < celled.size(); ++i)
        crossed += box.left < celled[i - 1]->box.right && box.right > celled[i]->box.left ? 1 : 0;
    const Line& line = *row.front();
    const bool isHeading = line.tag.role == Tag::Role::Heading || line.size > 1.12F * celled.back()->size ||
                           (line.bold && divisionRank(line) > 0 && line.words.size() > 2);
    return 2 * crossed < celled.size() - 1 && !startsCaption(line) && !isHeading;
}

/// The end of the run of rows that starts with cells at `first`.
std::size_t endOfRun(const std::vector<Row>& rows, std::size_t first) {
    std::size_t last = first;
    for (std::size_t i = first + 1; i < rows.size() && i <= last + mostPlainRows + 1; ++i) {
        if (boxOf(rows[i]).top - boxOf(rows[i - 1]).bottom > widestRowGap * rows[i].front()->size)
            break;
        if (hasCells(rows[i]))
            last = i;
        else if (!fitsUnder(rows[last], rows[i]))
            break;
    }
    // The last row's cells may wrap.
    std::size_t end = last + 1;
    while (end < rows.size() && rows[last].size() > 1 && !hasCells(rows[end]) &&
           boxOf(rows[end]).left > rows[last].front()->box.right && fitsUnder(rows[last], rows[end]) &&
           boxOf(rows[end]).top - boxOf(rows[end - 1]).bottom < rows[end].front()->size / 2)
        ++end;
    return end;
}

float alignedShare(const Table& table) {
    float aligned = 0;
    float all = 0;
    for (std::size_t c = 0; c < table.columns(); ++c) {
        Box above;
        for (std::size_t r = 1; r < table.rows.size(); ++r) {
            const Cell& cell = table.rows[r][c];
            Box box;
            for (const Word& word : cell)
                box.add(word.box);
            if (cell.empty())
                continue;
            if (!above.empty()) {
                const float offset = std::min({std::abs(box.left - above.left), std::abs(box.right - above.right),
                                               std::abs(box.midX() - above.midX())});
                aligned += offset < alignment * cell.front().size ? 1 : 0;
                all += 1;
            }
            above = box;
        }
    }
    return all > 0 ? aligned / all : 0;
}

bool looksLikeTable(const Table& table) {
    std::size_t celled = 0;
    std::size_t formulas = 0;
    std::size_t sentences = 0;
    std::size_t solid = 0;
    for (const Cells& row : table.rows) {
        celled += countFilled(row) >= 2 ? 1 : 0;
        bool formula = false;
        for (const Cell& cell : row) {
            const std::string text = textOf(cell);
            formula = formula || countOperators(text) > 0;
            solid += folded(text).size() > 1 || isNumeric(text) ? 1 : 0;
        }
        formulas += formula ? 1 : 0;
        sentences += row.back().size() > 7 || row.front().size() > 7 ? 1 : 0;
    }
    const auto rows = static_cast<float>(table.rows.size());
    const auto filled = static_cast<float>(table.filledCells());
    // A loosely justified line of a paragraph, over lines with labels at their ends.
    const Cell& corner = table.rows.empty() ? Cell() : table.rows.front().front();
    if (corner.size() > 5 && startsLower(corner.front().text))
        return false;
    // Two columns with sentences in them are a list of notes or definitions, which reads better as text.
    return celled >= fewestRows && static_cast<float>(formulas) < formulaShare * rows &&
           (table.columns() > 2 || 2 * sentences < celled) && static_cast<float>(solid) > filled / 2 &&
           filled >= leastFilledWithoutRules * rows * static_cast<float>(table.columns()) &&
           alignedShare(table) >= leastAligned;
}

/// Code is aligned too, and so are the page numbers of a table of contents.
bool isOtherwiseAligned(const Row& lines, std::size_t rows, bool monospacedBody) {
    std::size_t leaders = 0;
    std::size_t monospaced = 0;
    for (const Line* line : lines) {
        monospaced += line->monospaced ? 1 : 0;
        leaders +=
            std::any_of(line->words.begin(), line->words.end(), [](const Word& word) { return word.text == leader; })
                ? 1
                : 0;
    }
    return (!monospacedBody && monospaced == lines.size()) || (3 * leaders > rows && lines.size() <= 3 * rows);
}

} // namespace

std::vector<Table> takeUnruledTables(std::vector<Line>& lines, const Sheet& sheet, bool monospacedBody) {
    std::vector<Table> tables;
    std::vector<bool> taken(lines.size());
    const std::vector<Row> rows = rowsOf(lines);
    for (std::size_t first = 0; first < rows.size();) {
        if (!hasCells(rows[first]) || startsCaption(*rows[first].front())) {
            ++first;
            continue;
        }
        const std::size_t end = endOfRun(rows, first);
        const std::size_t count = end - first;
        Row members;
        for (; first < end; ++first)
            members.insert(members.end(), rows[first].begin(), rows[first].end());
        if (count < fewestRows || isOtherwiseAligned(members, count, monospacedBody) ||
            holdsDrawing(sheet, boxOf(members)))
            continue;
        Table table = tableOfAlignedText(members, sheet);
        table.finish(members);
        if (!looksLikeTable(table))
            continue;
        for (const Line* line : members)
            taken[static_cast<std::size_t>(line - lines.data())] = true;
        tables.push_back(std::move(table));
    }
    if (!tables.empty())
        removeLines(lines, taken);
    return tables;
}

} // namespace chunkscope::pdf
