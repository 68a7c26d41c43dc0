#include "core/read/office/drawings/drawing_text.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/read/office/drawings/equation.h"
#include "core/read/office/numbers/numerals.h"
#include "core/read/symbol_fonts.h"

#include <algorithm>

namespace chunkscope::office {

namespace {

constexpr std::size_t longestScheme = 32;

Bullet bulletOf(Xml properties, Bullet inherited) {
    for (const Xml property : properties) {
        if (property.is("buAutoNum"))
            return {true, property.attribute("type").substr(0, longestScheme), property.count("startAt", 1)};
        if (property.is("buNone") || property.is("buChar") || property.is("buBlip"))
            return {!property.is("buNone")};
    }
    return inherited;
}

std::string runText(Xml run) {
    const std::string stored = run["t"].text();
    const std::string_view font = run["rPr"]["sym"].attribute("typeface");
    std::string text;
    for (std::size_t at = 0; at < stored.size(); at += decodeAt(stored, at).size) {
        // The symbol font serves only the private codes among a run's characters.
        const char32_t code = decodeAt(stored, at).point;
        const char32_t symbol = code > 0xFF ? symbolCharacter(font, code) : code;
        appendUtf8(text, symbol != 0 ? symbol : code);
    }
    return run["rPr"].integer("baseline").value_or(0) > 0 ? raised(text) : text;
}

std::string paragraphText(Xml paragraph) {
    std::string text;
    for (const Xml child : paragraph) {
        if (child.is("r") || child.is("fld"))
            text += runText(child);
        else if (child.is("br"))
            text += '\n';
        else if (child.is("m"))
            text += equationText(*child.begin());
    }
    return text;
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
    for (const Xml level : listStyle)
        if (const std::string_view name = level.name();
            name.size() == 7 && name.starts_with("lvl") && name[3] >= '1' && name[3] <= '9')
            result.ofLevel[name[3] - '1'] = bulletOf(level, ofLevel[name[3] - '1']);
    return result;
}

Pieces readTextBody(Xml body, const Bullets& inherited) {
    const Bullets bullets = inherited.with(body["lstStyle"]);
    std::array<Counter, 9> counters;
    Pieces pieces;
    for (const Xml paragraph : body) {
        std::string text = paragraph.is("p") ? paragraphText(paragraph) : "";
        if (trimmed(text).empty())
            continue;
        const std::size_t level = std::min(paragraph["pPr"].count("lvl"), counters.size() - 1);
        const Bullet bullet = bulletOf(paragraph["pPr"], bullets.ofLevel[level]);
        std::fill(counters.begin() + level + 1, counters.end(), Counter());
        Counter& counter = counters[level];
        if (counter.bullet != bullet)
            counter = {bullet};

        if (!bullet.isShown) {
            pieces.push_back({BlockKind::Paragraph, std::move(text)});
            continue;
        }
        const std::int64_t number = static_cast<std::int64_t>(bullet.start) + counter.count++;
        pieces.push_back({BlockKind::ListItem, std::move(text), static_cast<int>(level),
                          bullet.scheme.empty() ? "-" : numberLabel(bullet.scheme, number)});
    }
    return pieces;
}

Piece readDrawingTable(Xml table) {
    Grid grid;
    std::size_t row = 0;
    for (const Xml line : table) {
        std::size_t column = 0;
        for (const Xml cell : line) {
            // A merged cell is followed by one covered cell for each further place that it takes.
            if (cell.is("tc") && !cell.flag("hMerge") && !cell.flag("vMerge"))
                grid.add(row, column, flattened(readTextBody(cell["txBody"])));
            ++column;
        }
        ++row;
    }
    return tablePiece(std::move(grid));
}

} // namespace chunkscope::office
