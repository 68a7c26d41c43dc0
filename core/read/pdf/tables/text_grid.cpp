#include "core/read/pdf/tables/text_grid.h"

#include "core/read/pdf/page/text_shape.h"
#include "core/read/pdf/tables/text_columns.h"

namespace chunkscope::pdf {

namespace {

/// A header has no more lines of text.
constexpr std::size_t tallestHeader = 8;
/// A rule over this share of the table's width divides rows; a shorter one underlines a heading of several columns.
constexpr float dividingShare = 0.85F;
/// The lines of one cell are at most this many ems apart.
constexpr float cellPitch = 1.45F;
/// Lines nearer than this, in ems, are one row whose cells are set at different heights.
constexpr float staggered = 0.8F;

/// A line of text across the table.
struct TextRow {
    Cells cells;
    std::vector<bool> spanning; ///< for each column: an entry over several columns covers it
    std::size_t figures = 0;    ///< outside the first column
    Box box;
    float baseline = 0;
    float size = 0;
    std::vector<Rule> rulesAbove;
    bool dividedAbove = false;
};

std::size_t columnAt(const std::vector<float>& borders, float x) {
    return static_cast<std::size_t>(std::upper_bound(borders.begin(), borders.end(), x) - borders.begin());
}

TextRow textRowOf(const std::vector<Entry>& entries, const std::vector<float>& borders) {
    TextRow row{Cells(borders.size() + 1), std::vector<bool>(borders.size() + 1)};
    for (const Entry& entry : entries) {
        const Word& word = entry.words.front();
        const float slack = std::min(word.size, entry.box.width() / 3);
        const std::size_t first = columnAt(borders, entry.box.left + slack);
        const std::size_t last = columnAt(borders, entry.box.right - slack);
        const bool figures =
            std::all_of(entry.words.begin(), entry.words.end(), [](const Word& part) { return isNumeric(part.text); });
        if (first < last && figures && entry.words.size() > 1) {
            for (const Word& part : entry.words)
                extend(row.cells[columnAt(borders, part.box.midX())], {part});
        } else {
            extend(row.cells[first], entry.words);
            for (std::size_t column = first; first < last && column <= last; ++column)
                row.spanning[column] = true;
        }
        row.figures += entry.numeric && first > 0 ? 1 : 0;
        row.box.add(entry.box);
        if (word.size > row.size) {
            row.size = word.size;
            row.baseline = word.baseline;
        }
    }
    return row;
}

void findRules(std::vector<TextRow>& rows, const Box& box, const std::vector<Rule>& rules) {
    auto rule = rules.begin();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        float covered = 0;
        for (; rule != rules.end() && rule->at < rows[i].baseline - rows[i].size / 2; ++rule) {
            const float overlap = std::min(rule->to, box.right) - std::max(rule->from, box.left);
            if (i > 0 && overlap > 0) {
                rows[i].rulesAbove.push_back(*rule);
                covered += overlap;
                rows[i].dividedAbove = rows[i].dividedAbove || overlap > dividingShare * box.width();
            }
        }
        rows[i].dividedAbove = rows[i].dividedAbove || covered > 0.97F * box.width();
    }
}

std::size_t headerLines(const std::vector<TextRow>& rows) {
    std::size_t records = 0;
    for (std::size_t i = 1; i < std::min(rows.size(), tallestHeader + 1); ++i) {
        records += rows[i - 1].figures > 0 && !rows[i - 1].cells.front().empty() ? 1 : 0;
        if (records > 1)
            break;
        if (rows[i].dividedAbove)
            return i;
    }
    // Without a rule it is what stands above the first row that has a label.
    std::size_t lines = 0;
    while (lines < std::min(rows.size() - 1, tallestHeader) && rows[lines].cells.front().empty() &&
           rows[lines].figures == 0)
        ++lines;
    return lines + (lines > 0 && rows[lines].figures == 0 && countFilled(rows[lines].cells) > 1 ? 1 : 0);
}

/// The lines of each column's heading become one cell. A heading over several columns gets a row above theirs.
std::vector<Cells> headerOf(std::vector<TextRow>& rows, std::size_t lines, const std::vector<float>& borders,
                            const Box& box) {
    const std::size_t columns = borders.size() + 1;
    const auto middle = [&](std::size_t c) {
        return ((c == 0 ? box.left : borders[c - 1]) + (c == borders.size() ? box.right : borders[c])) / 2;
    };
    // An underline shows how far the heading above it reaches.
    for (std::size_t i = 1; i < lines; ++i)
        for (const Rule& rule : rows[i].rulesAbove) {
            std::vector<std::size_t> under;
            std::vector<std::size_t> filled;
            for (std::size_t c = 0; c < columns; ++c) {
                if (rule.covers(middle(c)))
                    under.push_back(c);
                if (rule.covers(middle(c)) && !rows[i - 1].cells[c].empty())
                    filled.push_back(c);
            }
            for (const std::size_t c : under)
                rows[i - 1].spanning[c] = under.size() > 1;
            if (filled.size() == 1)
                std::swap(rows[i - 1].cells[filled.front()], rows[i - 1].cells[under.front()]);
        }
    std::vector<Cells> header;
    for (std::size_t c = 0; c < columns; ++c) {
        std::size_t level = 0;
        for (std::size_t i = 0; i < lines; ++i) {
            if (level >= header.size())
                header.resize(level + 1, Cells(columns));
            extend(header[level][c], rows[i].cells[c]);
            const bool goesOn =
                i + 1 < lines && rows[i + 1].spanning == rows[i].spanning && rows[i + 1].rulesAbove.empty();
            level += rows[i].spanning[c] && !goesOn ? 1 : 0;
        }
    }
    return header;
}

/// Whether rules divide all rows, so that what lies between two is one row.
bool rulesDivideAll(const std::vector<TextRow>& rows, std::size_t first) {
    std::size_t bands = 0;
    std::size_t records = 0;
    std::size_t labels = 0;
    std::size_t tallest = 0;
    for (std::size_t i = first; i < rows.size(); ++i) {
        if (i == first || rows[i].dividedAbove) {
            ++bands;
            records = labels = 0;
        }
        const Cell& label = rows[i].cells.front();
        records += 2 * rows[i].figures >= countFilled(rows[i].cells) ? 1 : 0;
        labels += !label.empty() && countFilled(rows[i].cells) > 1 && !startsLower(label.front().text) ? 1 : 0;
        tallest = std::max(tallest, labels);
        if (records > 1)
            return false;
    }
    return bands >= 2 && tallest <= (bands > 3 ? 3 : 2);
}

bool continuesRow(const Cells& open, const TextRow& above, const TextRow& row) {
    const float pitch = (row.baseline - above.baseline) / row.size;
    if (row.dividedAbove || pitch > cellPitch)
        return false;
    bool collides = false;
    bool allHaveStart = true;
    bool anyLower = false;
    for (std::size_t c = 0; c < open.size(); ++c) {
        if (row.cells[c].empty())
            continue;
        collides = collides || !open[c].empty();
        allHaveStart = allHaveStart && !open[c].empty();
        anyLower = anyLower || (!open[c].empty() && startsLower(row.cells[c].front().text));
    }
    const Cell& label = row.cells.front();
    const bool labelWraps = !label.empty() && !open.front().empty() &&
                            (startsLower(label.front().text) || label.front().text.front() == '(' ||
                             endsInHyphen(open.front().back().text));
    if (pitch < staggered)
        return !collides || (row.figures == 0 && countFilled(row.cells) == 1);
    if (countFilled(open) == 1 && !open.front().empty())
        return (labelWraps && !open.front().back().text.ends_with(':')) || label.empty();
    if (row.figures > 0)
        return false;
    const bool sparse = countFilled(row.cells) < countFilled(open);
    return label.empty() ? allHaveStart && (anyLower || 2 * countFilled(row.cells) <= countFilled(open))
                         : labelWraps && (sparse || open.front().size() > 2) && !startsLower(open.front().front().text);
}

} // namespace

Table tableOfAlignedText(const Row& lines, const Sheet& sheet) {
    std::vector<std::vector<Entry>> entries;
    for (const Row& row : rowsOf(lines))
        if (std::vector<Entry> found = entriesOf(row, sheet.uprightRules); !found.empty())
            entries.push_back(std::move(found));
    Table table{{}, bordersBetween(entries)};
    if (table.borders.empty())
        return table;
    std::vector<TextRow> rows;
    rows.reserve(entries.size());
    for (const auto& row : entries)
        rows.push_back(textRowOf(row, table.borders));
    const Box box = boxOf(lines);
    findRules(rows, box, sheet.levelRules);

    const std::size_t header = headerLines(rows);
    table.rows = headerOf(rows, header, table.borders, box);
    table.headerRows = table.rows.size();
    const bool ruled = rulesDivideAll(rows, header);
    for (std::size_t i = header; i < rows.size(); ++i) {
        if (i == header || !(ruled ? !rows[i].dividedAbove : continuesRow(table.rows.back(), rows[i - 1], rows[i])))
            table.rows.emplace_back(table.columns());
        for (std::size_t c = 0; c < table.columns(); ++c)
            extend(table.rows.back()[c], rows[i].cells[c]);
    }
    return table;
}

} // namespace chunkscope::pdf
