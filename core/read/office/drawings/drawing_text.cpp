#include "core/read/office/drawings/drawing_text.h"

#include "core/base/utf8.h"
#include "core/read/office/drawings/equation.h"
#include "core/read/office/numbers/numerals.h"
#include "core/read/symbol_fonts.h"

#include <algorithm>

namespace chunkscope::office {

namespace {

constexpr std::size_t longestScheme = 32;
/// In hundredths of a point: the size of text for which nothing names one.
constexpr std::size_t usualSize = 1800;

Bullet bulletOf(Xml properties, Bullet inherited) {
    for (const Xml property : properties) {
        if (property.is("buAutoNum"))
            return {true, property.attribute("type").substr(0, longestScheme), property.count("startAt", 1)};
        if (property.is("buChar"))
            return {.isShown = true,
                    .marker = bulletMarker(properties["buFont"].attribute("typeface"), property.text("char"))};
        if (property.is("buNone") || property.is("buBlip"))
            return {!property.is("buNone")};
    }
    return inherited;
}

std::string runText(Xml run) {
    const std::string stored = run["t"].text();
    const std::string_view latinFont = run["rPr"]["latin"].attribute("typeface");
    const std::string_view symbolFont = run["rPr"]["sym"].attribute("typeface");
    std::string text;
    for (std::size_t at = 0; at < stored.size(); at += decodeAt(stored, at).size) {
        // The symbol font serves only the private codes among a run's characters.
        const char32_t code = decodeAt(stored, at).point;
        const char32_t symbol = symbolCharacter(code > 0xFF && !symbolFont.empty() ? symbolFont : latinFont, code);
        appendUtf8(text, symbol != 0 ? symbol : code);
    }
    return text;
}

RunStyle styleOf(Xml properties, Xml paragraphDefaults, std::size_t inheritedSize) {
    const auto setBy = [&](std::string_view name) {
        return properties.attribute(name).empty() ? paragraphDefaults : properties;
    };
    const std::int32_t rise = setBy("baseline").integer("baseline").value_or(0);
    const std::string_view strike = setBy("strike").attribute("strike");
    const bool isStruck = strike == "sngStrike" || strike == "dblStrike";
    const bool hasNoFill = properties["noFill"] || properties["solidFill"].find("alpha").integer() == 0;
    const bool hasOutline = properties["ln"] && !properties["ln"]["noFill"];
    const std::size_t size = setBy("sz").count("sz", inheritedSize > 0 ? inheritedSize : usualSize);
    return {rise > 0   ? Script::Raised
            : rise < 0 ? Script::Lowered
                       : Script::Level,
            isStruck || (hasNoFill && !hasOutline),
            {static_cast<float>(size) / 100, setBy("b").flag("b")}};
}

RunText paragraphText(Xml paragraph, std::size_t inheritedSize) {
    RunText text;
    for (const Xml child : paragraph) {
        if (child.is("r") || child.is("fld"))
            text.add(runText(child), styleOf(child["rPr"], paragraph["pPr"]["defRPr"], inheritedSize));
        else if (child.is("br"))
            text.add("\n");
        else if (child.is("m"))
            text.add(equationText(*child.begin()));
    }
    return text;
}

/// Where each column or row ends, measured from where the first starts.
std::vector<double> edgesOf(Xml parent, std::string_view name, std::string_view measure) {
    std::vector<double> edges;
    for (const Xml child : parent)
        if (child.is(name))
            edges.push_back((edges.empty() ? 0 : edges.back()) + static_cast<double>(child.count(measure)));
    return edges;
}

void addIcons(Xml table, std::span<const Icon> icons, Grid& grid) {
    const std::vector<double> rows = edgesOf(table, "tr", "h");
    const std::vector<double> columns = edgesOf(table["tblGrid"], "gridCol", "w");
    for (const Icon& icon : icons) {
        const auto row = std::upper_bound(rows.begin(), rows.end(), icon.y);
        const auto column = std::upper_bound(columns.begin(), columns.end(), icon.x);
        if (icon.x >= 0 && icon.y >= 0 && row != rows.end() && column != columns.end())
            grid.add(row - rows.begin(), column - columns.begin(),
                     icon.text); // a cell's own text came first, and stays
    }
}

/// A scheme's name is a kind of numeral and its punctuation, as in "romanLcParenR".
std::string numberLabel(std::string_view scheme, std::int64_t number) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> formats{{
        {"alphaLc", "lowerLetter"},
        {"alphaUc", "upperLetter"},
        {"romanLc", "lowerRoman"},
        {"romanUc", "upperRoman"},
        {"circleNum", "decimalEnclosedCircle"},
        {"ea1", "chineseCounting"},
        {"hebrew2", "hebrew2"},
    }};
    const auto format = std::find_if(formats.begin(), formats.end(),
                                     [&](const auto& known) { return scheme.starts_with(known.first); });
    const std::string text = numeral(number, format == formats.end() ? "decimal" : format->second);
    if (scheme.ends_with("ParenBoth"))
        return "(" + text + ")";
    return text + (scheme.ends_with("ParenR") ? ")" : scheme.ends_with("Plain") ? "" : ".");
}

/// A level counts on while its paragraphs keep the scheme and the start, and only deeper ones come between.
struct Counter {
    Bullet bullet;
    std::int64_t count = 0;
};

} // namespace

Bullets Bullets::with(Xml listStyle) const {
    Bullets result = *this;
    for (const Xml level : listStyle) {
        const std::string_view name = level.name();
        if (name.size() != 7 || !name.starts_with("lvl") || name[3] < '1' || name[3] > '9')
            continue;
        const auto index = static_cast<std::size_t>(name[3] - '1');
        result.ofLevel[index] = bulletOf(level, ofLevel[index]);
        // A box that a design gives to all its lists is an ornament.
        result.ofLevel[index].marker = "-";
        result.sizeOfLevel[index] = level["defRPr"].count("sz", sizeOfLevel[index]);
    }
    return result;
}

Pieces readTextBody(Xml body, const Bullets& inherited) {
    const Bullets bullets = inherited.with(body["lstStyle"]);
    std::array<Counter, 9> counters;
    Pieces pieces;
    for (const Xml paragraph : body) {
        const std::size_t level = std::min(paragraph["pPr"].count("lvl"), counters.size() - 1);
        const RunText runs = paragraph.is("p") ? paragraphText(paragraph, bullets.sizeOfLevel[level]) : RunText();
        std::string text = runs.text();
        if (trimmed(text).empty())
            continue;
        const Bullet bullet = bulletOf(paragraph["pPr"], bullets.ofLevel[level]);
        std::fill(counters.begin() + level + 1, counters.end(), Counter());
        Counter& counter = counters[level];
        if (counter.bullet != bullet)
            counter = {bullet};

        if (!bullet.isShown) {
            pieces.push_back({.text = std::move(text), .look = runs.look()});
            continue;
        }
        const std::int64_t number = static_cast<std::int64_t>(bullet.start) + counter.count++;
        pieces.push_back({BlockKind::ListItem, std::move(text), static_cast<int>(level),
                          bullet.scheme.empty() ? bullet.marker : numberLabel(bullet.scheme, number), runs.look()});
    }
    return pieces;
}

Piece readDrawingTable(Xml table, std::span<const Icon> icons) {
    Grid grid;
    std::uint32_t row = 0;
    for (const Xml line : table) {
        std::uint32_t column = 0;
        for (const Xml cell : line) {
            // A merged cell is followed by one covered cell for each further place that it takes.
            if (cell.is("tc") && !cell.flag("hMerge") && !cell.flag("vMerge")) {
                grid.add(row, column, flattened(readTextBody(cell["txBody"])));
                const auto rows = static_cast<std::uint32_t>(cell.count("rowSpan", 1));
                const auto columns = static_cast<std::uint32_t>(cell.count("gridSpan", 1));
                if (rows > 1 || columns > 1)
                    grid.shape.merges.push_back({row, column, rows, columns});
            }
            ++column;
        }
        row += line.is("tr") ? 1 : 0;
    }
    addIcons(table, icons, grid);
    return tablePiece(std::move(grid));
}

} // namespace chunkscope::office
