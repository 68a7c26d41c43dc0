#include "core/read/pdf/tables/drawn_grid.h"

#include "core/read/pdf/page/text_shape.h"

#include <map>
#include <set>

namespace chunkscope::pdf {

namespace {

/// No row or column is narrower, in points; what is lies between the strokes of a double rule.
constexpr float narrowest = 4.5F;
/// A grid with more places than this for each line of text is graph paper.
constexpr std::size_t emptiestGrid = 40;
/// The share of a table's lines of text that must lack a rule before its rules are distrusted.
constexpr float undividedShare = 0.35F;
/// This many lines that each fill the first cell and another are rows, even without figures.
constexpr std::size_t surelyRows = 6;
/// A merged cell with more words is a description, and too long to repeat.
constexpr std::size_t longestLabel = 20;

/// The borders inside the frame along one axis, each with its strokes.
struct Axis {
    float start = 0;
    float end = 0;
    std::vector<float> borders;
    std::vector<std::vector<Rule>> strokes;

    Axis(const std::vector<Rule>& rules, float from, float to) : start(from), end(to) {
        for (const Rule& rule : rules) {
            if (rule.at < from + narrowest || rule.at > to - narrowest)
                continue;
            if (borders.empty() || rule.at > borders.back() + narrowest) {
                borders.push_back(rule.at);
                strokes.emplace_back();
            }
            strokes.back().push_back(rule);
        }
    }

    std::size_t places() const { return borders.size() + 1; }

    std::size_t placeOf(float at) const {
        return static_cast<std::size_t>(std::upper_bound(borders.begin(), borders.end(), at) - borders.begin());
    }

    float middle(std::size_t place) const {
        return ((place == 0 ? start : borders[place - 1]) + (place == borders.size() ? end : borders[place])) / 2;
    }

    /// The first place of the merged cell that holds `place`, going by the strokes that pass `across`.
    std::size_t mergedStart(std::size_t place, float across) const {
        while (place > 0 && std::none_of(strokes[place - 1].begin(), strokes[place - 1].end(),
                                         [&](const Rule& rule) { return rule.covers(across); }))
            --place;
        return place;
    }
};

struct Placed {
    Entry entry;
    std::size_t row = 0;
    std::size_t column = 0;
};

using PlacedRow = std::vector<Placed>;

/// Whether figures stand beside other entries inside cells on many lines.
bool lacksUprights(const std::vector<PlacedRow>& text) {
    const auto crowded = std::count_if(text.begin(), text.end(), [](const PlacedRow& line) {
        return std::adjacent_find(line.begin(), line.end(), [](const Placed& a, const Placed& b) {
                   return a.row == b.row && a.column == b.column && b.entry.numeric;
               }) != line.end();
    });
    return crowded >= 2 && static_cast<float>(crowded) > undividedShare * static_cast<float>(text.size());
}

/// Whether many lines that are records by themselves share a row of the grid.
bool lacksLevels(const std::vector<PlacedRow>& text, std::size_t gridRows) {
    std::vector<std::size_t> withFigures(gridRows);
    std::vector<std::size_t> full(gridRows);
    for (const PlacedRow& line : text) {
        if (line.size() < 2 || line.front().column == line.back().column)
            continue;
        const auto figures =
            std::count_if(line.begin() + 1, line.end(), [](const Placed& placed) { return placed.entry.numeric; });
        withFigures[line.front().row] += 2 * static_cast<std::size_t>(figures) >= line.size() - 1 ? 1 : 0;
        full[line.front().row] +=
            line.front().column == 0 && !startsLower(line.front().entry.words.front().text) ? 1 : 0;
    }
    std::size_t undivided = 0;
    for (std::size_t row = 0; row < gridRows; ++row) {
        if (withFigures[row] >= (row == 0 ? 3 : 2))
            undivided += withFigures[row];
        else if (gridRows <= 3 && full[row] >= surelyRows)
            undivided += full[row];
    }
    return static_cast<float>(undivided) > undividedShare * static_cast<float>(text.size());
}

/// Moves entries to the first place of their merged cells. Entries that stand in places of their own, side by side or
/// in three rows or more, show that a missing rule is only a matter of style.
void mergeCells(std::vector<PlacedRow>& text, const Axis& rows, const Axis& columns) {
    for (PlacedRow& line : text) {
        std::vector<std::size_t> starts;
        for (const Placed& placed : line)
            starts.push_back(columns.mergedStart(placed.column, placed.entry.box.midY()));
        for (std::size_t i = 0; i < line.size(); ++i)
            if ((i == 0 || starts[i - 1] != starts[i]) && (i + 1 == line.size() || starts[i + 1] != starts[i]))
                line[i].column = starts[i];
    }
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Placed*>> merged;
    for (PlacedRow& line : text)
        for (Placed& placed : line)
            merged[{rows.mergedStart(placed.row, placed.entry.box.midX()), placed.column}].push_back(&placed);
    for (const auto& [place, members] : merged) {
        std::set<std::size_t> used;
        bool centred = true;
        for (const Placed* placed : members) {
            centred = centred && used.insert(placed->row).second &&
                      std::abs(placed->entry.box.midY() - rows.middle(placed->row)) < placed->entry.box.height() / 3;
        }
        if (!centred || used.size() < 3)
            for (Placed* placed : members)
                placed->row = place.first;
    }
}

/// A heading over several columns has the headings of those columns in the row under it. The headings beside it are
/// merged down over that row.
std::size_t drawnHeaderRows(const Table& table, const Axis& rows, const Axis& columns) {
    const auto headsColumns = [&](std::size_t r) {
        for (std::size_t c = 1; c < columns.places(); ++c) {
            const std::size_t start = columns.mergedStart(c, rows.middle(r));
            if (start < c && !table.rows[r][start].empty() && (start > 0 || r == 0) &&
                columns.mergedStart(c, rows.middle(r + 1)) == c && !table.rows[r + 1][c].empty())
                return true;
        }
        return false;
    };
    const auto top = static_cast<std::size_t>(
        std::find_if(table.rows.begin(), table.rows.end(), [](const Cells& row) { return countFilled(row) > 0; }) -
        table.rows.begin());
    const auto isUnderCorner = [&](std::size_t r) {
        return rows.mergedStart(r, columns.middle(0)) <= top && table.rows[r].front().empty() &&
               countFilled(table.rows[top]) < countFilled(table.rows[r]) + 1;
    };
    std::size_t count = top + 1;
    while (count < rows.places() && (headsColumns(count - 1) || isUnderCorner(count)))
        ++count;
    return count;
}

/// Copies the label of a cell that is merged over several rows of the body into each of them, so that every row can be
/// understood in a chunk of its own. A figure is not copied, since it would then count several times.
void repeatLabels(Table& table, const Axis& rows, const Axis& columns) {
    for (std::size_t r = table.headerRows + 1; r < rows.places(); ++r) {
        if (countFilled(table.rows[r]) == 0)
            continue;
        for (std::size_t c = 0; c + 1 < columns.places(); ++c) {
            const Cell& above = table.rows[r - 1][c];
            const bool isRuledOff = rows.mergedStart(r, columns.middle(c)) == r;
            if (!table.rows[r][c].empty() || above.empty() || above.size() > longestLabel || isRuledOff ||
                (c > 0 && isNumeric(textOf(above))))
                continue;
            table.rows[r][c] = above;
            for (Word& word : table.rows[r][c])
                word.repeated = true;
        }
    }
}

} // namespace

std::optional<Table> tableOfDrawnGrid(const Frame& frame, const Row& lines) {
    const Axis rows(frame.level, frame.box.top, frame.box.bottom);
    const Axis columns(frame.upright, frame.box.left, frame.box.right);
    if (columns.places() < 2 || rows.places() * columns.places() > emptiestGrid * lines.size())
        return std::nullopt;
    std::vector<PlacedRow> text;
    for (const Row& row : rowsOf(lines)) {
        PlacedRow& line = text.emplace_back();
        for (Entry& entry : entriesOf(row, frame.upright)) {
            // Text that overflows its cell still starts in it.
            const Box box = entry.box;
            const float x = std::min(box.midX(), box.left + entry.words.front().size);
            line.push_back({std::move(entry), rows.placeOf(box.midY()), columns.placeOf(x)});
        }
    }
    if (lacksUprights(text) || lacksLevels(text, rows.places()))
        return std::nullopt;
    mergeCells(text, rows, columns);

    Table table{std::vector<Cells>(rows.places(), Cells(columns.places())), columns.borders};
    for (PlacedRow& line : text) {
        if (std::any_of(line.begin(), line.end(),
                        [](const Placed& placed) { return isRightToLeft(firstOf(placed.entry.words.front().text)); }))
            std::reverse(line.begin(), line.end());
        for (const Placed& placed : line)
            extend(table.rows[placed.row][placed.column], placed.entry.words);
    }
    table.headerRows = drawnHeaderRows(table, rows, columns);
    repeatLabels(table, rows, columns);
    return table;
}

} // namespace chunkscope::pdf
