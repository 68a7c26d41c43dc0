#include "core/read/office/sheets/sheet_cells.h"

#include "core/base/utf8.h"
#include "core/read/containers/refusals.h"
#include "core/read/inline_marks.h"

#include <algorithm>
#include <charconv>

namespace chunkscope::office {

namespace {

/// The columns A to ZZZ, which is more than a sheet has.
constexpr std::size_t columnCount = 18'278;

/// From 1. A part that the reference lacks is 0.
struct Place {
    std::size_t row = 0;
    std::size_t column = 0;
};

Place placeOf(std::string_view reference) {
    Place place;
    std::size_t at = 0;
    for (; at < std::min<std::size_t>(reference.size(), 3) && reference[at] >= 'A'; ++at)
        place.column = place.column * 26 + (static_cast<unsigned char>(reference[at]) & 0x1FU);
    std::uint32_t row = 0;
    std::from_chars(reference.data() + at, reference.data() + reference.size(), row);
    place.row = row;
    return place;
}

/// Characters that XML cannot hold are stored as `_x000D_`, in UTF-16.
std::string unescaped(std::string stored) {
    if (stored.find("_x") == std::string::npos)
        return stored;
    const auto unitAt = [&](std::size_t at) -> std::optional<char32_t> {
        std::uint32_t unit = 0;
        if (at + 7 > stored.size() || stored.compare(at, 2, "_x") != 0 || stored[at + 6] != '_' ||
            std::from_chars(&stored[at + 2], &stored[at + 6], unit, 16).ptr != &stored[at + 6])
            return std::nullopt;
        return unit;
    };
    std::string text;
    for (std::size_t at = 0; at < stored.size();) {
        std::optional<char32_t> point = unitAt(at);
        if (!point) {
            text += stored[at++];
            continue;
        }
        at += 7;
        if (const char32_t low = unitAt(at).value_or(0); *point >> 10U == 0x36 && low >> 10U == 0x37) {
            point = 0x10000 + ((*point & 0x3FFU) << 10U) + (low & 0x3FFU);
            at += 7;
        }
        appendUtf8(text, *point == 0 || *point >> 11U == 0x1B ? 0xFFFD : *point);
    }
    return text;
}

std::vector<bool> hiddenColumns(Xml sheet) {
    std::vector<std::pair<std::size_t, std::size_t>> ranges;
    for (const Xml range : sheet["cols"])
        if (range.flag("hidden"))
            ranges.emplace_back(range.count("min"), std::min(range.count("max"), columnCount));
    std::sort(ranges.begin(), ranges.end());
    std::vector<bool> hidden;
    for (const auto& [first, last] : ranges) {
        hidden.resize(std::max(hidden.size(), std::min(first, columnCount)), false);
        hidden.resize(std::max(hidden.size(), last + 1), true);
    }
    return hidden;
}

/// Tells, for cells that come row by row, whether a merged cell lies over them. Such cells may keep old values.
class Merges {
public:
    explicit Merges(Xml sheet) {
        for (const Xml merge : sheet["mergeCells"]) {
            const std::string_view range = merge.attribute("ref");
            const Place first = placeOf(range);
            waiting_.emplace(first.row, Range{first, placeOf(range.substr(range.find(':') + 1))});
        }
    }

    bool covers(Place place) {
        for (; !waiting_.empty() && waiting_.begin()->first <= place.row; waiting_.erase(waiting_.begin())) {
            // Merged cells never overlap, so those that began in the same columns have ended.
            const Range range = waiting_.begin()->second;
            if (range.last.column >= range.first.column)
                begun_.erase(begun_.lower_bound(range.first.column), begun_.upper_bound(range.last.column));
            begun_[range.first.column] = range;
        }
        auto found = begun_.upper_bound(place.column);
        if (found == begun_.begin())
            return false;
        const auto [first, last] = (--found)->second;
        return place.row >= first.row && place.row <= last.row && place.column <= last.column &&
               (place.row != first.row || place.column != first.column);
    }

private:
    struct Range {
        Place first;
        Place last;
    };

    std::multimap<std::size_t, Range> waiting_;
    std::map<std::size_t, Range> begun_;
};

} // namespace

std::string sheetString(Xml item) {
    std::string text = item["t"].text();
    for (const Xml run : item)
        if (run.is("r"))
            text +=
                run["rPr"]["vertAlign"].attribute("val") == "superscript" ? raised(run["t"].text()) : run["t"].text();
    return unescaped(std::move(text));
}

SheetCells::SheetCells(Package& package, const Part& workbook) : package_(package) {
    const Part strings = package.load(workbook.target("sharedStrings"));
    for (const Xml item : strings.root())
        sharedStrings_.emplace_back(trimmed(sheetString(item)));

    const bool date1904 = workbook.root()["workbookPr"].flag("date1904");
    const Part styles = package.load(workbook.target("styles"));
    for (const Xml format : styles.root()["numFmts"])
        formatOfId_.try_emplace(format.count("numFmtId"), format.text("formatCode"), date1904);
    const auto addStyle = [&](std::size_t id) {
        formatOfStyle_.push_back(&formatOfId_.try_emplace(id, builtInFormatCode(id), date1904).first->second);
    };
    for (const Xml style : styles.root()["cellXfs"])
        addStyle(style.count("numFmtId"));
    addStyle(0); // for cells whose style is missing
}

Grid SheetCells::read(Xml sheet) {
    const std::vector<bool> hidden = hiddenColumns(sheet);
    Merges merges(sheet);
    Grid grid;
    Place place;
    // Hidden rows and columns leave no gap, so they do not part a table.
    std::size_t hiddenRows = 0;
    std::vector<std::size_t> hiddenBefore{0};
    for (const bool isHidden : hidden)
        hiddenBefore.push_back(hiddenBefore.back() + (isHidden ? 1 : 0));

    for (const Xml row : sheet["sheetData"]) {
        package_.work().throwIfStopped();
        place = {row.count("r", place.row + 1), 0};
        const bool isRowHidden = row.flag("hidden");
        hiddenRows += isRowHidden ? 1 : 0;
        for (const Xml cell : row) {
            const Place named = placeOf(cell.attribute("r"));
            place = {named.row > 0 ? named.row : place.row, named.column > 0 ? named.column : place.column + 1};
            if (!cell.is("c") || !*cell.begin() || merges.covers(place))
                continue;
            if (isRowHidden || (place.column < hidden.size() && hidden[place.column]))
                package_.omit(Omission::HiddenCell);
            else
                add(cell, place.row - std::min(place.row, hiddenRows),
                    place.column - hiddenBefore[std::min(place.column, hidden.size())], grid);
        }
    }
    return grid;
}

void SheetCells::add(Xml cell, std::size_t row, std::size_t column, Grid& grid) {
    const NumberFormat& format = *formatOfStyle_[std::min(cell.count("s"), formatOfStyle_.size() - 1)];
    const std::string_view type = cell.attribute("t");
    const std::string value = cell["v"].text();
    if (cell["is"]) {
        grid.add(row, column, format.ofText(sheetString(cell["is"])));
    } else if (value.empty()) {
        if (cell["f"] && !(type == "str" && cell["v"])) {
            package_.omit(Omission::Formula);
            grid.add(row, column, "=" + cell["f"].text());
        }
    } else if (type == "s") {
        const std::string_view digits = trimmed(value);
        std::size_t index = sharedStrings_.size();
        std::from_chars(digits.data(), digits.data() + digits.size(), index);
        if (index >= sharedStrings_.size())
            throw damaged("A cell refers to text that the workbook does not hold.");
        package_.charge(sharedStrings_[index].size());
        if (format.changesText())
            grid.add(row, column, format.ofText(sharedStrings_[index]));
        else
            grid.addView(row, column, sharedStrings_[index]);
    } else if (type == "b") {
        grid.addView(row, column, value == "0" || value == "false" ? "FALSE" : "TRUE");
    } else if (type == "e" && !cell.attribute("vm").empty()) {
        package_.omit(Omission::Picture); // the error only stands in for a picture in the cell
    } else if (type == "str" || type == "inlineStr") {
        grid.add(row, column, format.ofText(unescaped(value)));
    } else {
        grid.add(row, column, type == "d" ? format.ofStoredDate(value) : format.ofStoredNumber(value));
    }
}

} // namespace chunkscope::office
