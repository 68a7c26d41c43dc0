#include "core/read/pdf/tables/table.h"

#include "core/read/pdf/page/text_shape.h"

namespace chunkscope::pdf {

namespace {

// Gaps in ems: a space is narrower, even in a justified cell.
constexpr float cellGap = 0.62F;
constexpr float monospacedCellGap = 1;
/// Two figures beside each other are two cells sooner than two words are.
constexpr float figureGap = 0.4F;

bool ruleBetween(const Word& a, const Word& b, const std::vector<Rule>& rules) {
    const float left = std::min(a.box.right, b.box.right) - 1;
    const float right = std::max(a.box.left, b.box.left) + 1;
    auto rule = std::partition_point(rules.begin(), rules.end(), [&](const Rule& r) { return r.at < left; });
    for (; rule != rules.end() && rule->at <= right; ++rule)
        if (rule->covers(a.box.midY()))
            return true;
    return false;
}

bool isCurrency(const Word& word) {
    return word.text == "$" || word.text == "€" || word.text == "£" || word.text == "¥";
}

bool parted(const Word& a, const Word& b, const std::vector<Rule>& rules) {
    if (ruleBetween(a, b, rules))
        return true;
    const float gap = -a.box.overlapX(b.box) / std::max(a.size, b.size);
    if (a.monospaced && b.monospaced)
        return gap > monospacedCellGap;
    return gap > cellGap || (gap > figureGap && isNumeric(a.text) && isNumeric(b.text));
}

/// A header has no more rows.
constexpr std::size_t mostHeaderRows = 4;

/// The rows at the top in which every filled cell passes the test, if the rows after them are not like that.
template <class Test>
std::size_t leadingRows(const std::vector<Cells>& rows, const Test& test) {
    const auto passes = [&](const Cells& row) {
        // A label alone in its row opens a group of rows.
        return (countFilled(row) > 1 || row.front().empty() || &row == &rows.front()) &&
               std::all_of(row.begin(), row.end(), [&](const Cell& cell) { return cell.empty() || test(cell); });
    };
    const auto count = static_cast<std::size_t>(std::find_if_not(rows.begin(), rows.end(), passes) - rows.begin());
    return count <= mostHeaderRows && count < rows.size() ? count : 0;
}

bool isYear(std::string_view text) {
    return text.size() == 4 && (text.starts_with("19") || text.starts_with("20"));
}

std::size_t headerRowsOf(const std::vector<Cells>& rows) {
    const auto isTagged = [](const Cell& cell) { return cell.front().tag.role == Tag::Role::HeaderCell; };
    // A bold row of figures under the header is a total.
    const auto isBoldHeading = [](const Cell& cell) {
        return cell.front().bold && (cell.size() > 1 || !isNumeric(cell.front().text) || isYear(cell.front().text));
    };
    return std::max(leadingRows(rows, isTagged), leadingRows(rows, isBoldHeading));
}

} // namespace

std::size_t countFilled(const Cells& row) {
    return static_cast<std::size_t>(
        std::count_if(row.begin(), row.end(), [](const Cell& cell) { return !cell.empty(); }));
}

std::size_t Table::filledCells() const {
    std::size_t filled = 0;
    for (const Cells& row : rows)
        filled += countFilled(row);
    return filled;
}

void Table::finish(const Row& lines) {
    const auto isEmpty = [](const Cells& row) { return countFilled(row) == 0; };
    headerRows = std::min(headerRows, rows.size());
    headerRows -= static_cast<std::size_t>(std::count_if(rows.data(), rows.data() + headerRows, isEmpty));
    std::erase_if(rows, isEmpty);
    for (std::size_t column = columns(); column-- > 0 && !borders.empty();) {
        if (std::any_of(rows.begin(), rows.end(), [&](const Cells& row) { return !row[column].empty(); }))
            continue;
        for (Cells& row : rows)
            row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
        borders.erase(borders.begin() + static_cast<std::ptrdiff_t>(std::min(column, borders.size() - 1)));
    }
    box = boxOf(lines);
    order = SIZE_MAX;
    std::ptrdiff_t rightToLeftLead = 0;
    for (const Line* line : lines) {
        order = std::min(order, line->order);
        rightToLeftLead += line->rightToLeft ? 1 : isLetter(firstOf(line->words.front().text)) ? -1 : 0;
    }
    if (rightToLeftLead > 0)
        for (Cells& row : rows)
            std::reverse(row.begin(), row.end());
    if (headerRows > mostHeaderRows || headerRows >= rows.size())
        headerRows = 1;
    headerRows = std::max({headerRows, headerRowsOf(rows), std::size_t{1}});
}

void extend(Cell& cell, const Cell& more) {
    if (more.empty())
        return;
    const std::size_t joint = cell.size();
    cell.insert(cell.end(), more.begin(), more.end());
    if (joint > 0) {
        cell[joint - 1].endsLine = cell[joint].baseline > cell[joint - 1].baseline + cell[joint].size / 2;
        cell[joint].glued = false;
    }
}

std::string textOf(const Cell& cell) {
    return Line{cell}.text();
}

std::vector<Entry> entriesOf(const Row& row, const std::vector<Rule>& uprightRules) {
    std::vector<Entry> entries;
    for (const Line* line : row) {
        const Word* before = nullptr;
        for (const Word& word : line->words) {
            if (word.text == leader) {
                before = nullptr;
                continue;
            }
            // Accounts set the currency sign at the far side of its cell, and lists their bullets.
            const bool sign = !entries.empty() && entries.back().words.size() == 1 &&
                              ((isCurrency(entries.back().words.front()) && isNumeric(word.text)) ||
                               (entries.back().words.front().text == "•" && isLetter(firstOf(word.text)))) &&
                              !ruleBetween(entries.back().words.front(), word, uprightRules);
            if (!sign && (before == nullptr || (!line->sideways && parted(*before, word, uprightRules))))
                entries.emplace_back();
            entries.back().words.push_back(word);
            entries.back().box.add(word.box);
            before = &word;
        }
    }
    for (Entry& entry : entries)
        entry.numeric = isNumeric(textOf(entry.words));
    std::stable_sort(entries.begin(), entries.end(),
                     [](const Entry& a, const Entry& b) { return a.box.left < b.box.left; });
    return entries;
}

} // namespace chunkscope::pdf
