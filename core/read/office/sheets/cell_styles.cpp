#include "core/read/office/sheets/cell_styles.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/read/office/run_text.h"
#include "core/read/symbol_fonts.h"

namespace chunkscope::office {

namespace {

/// Theme colour 0 is the page's background, and 1 and 9 are white in the palette of old workbooks.
bool isWhiteColour(Xml colour) {
    const std::size_t index = colour.count("indexed");
    const bool isShade = colour.attribute("tint").starts_with('-');
    return !isShade && (asciiLower(colour.attribute("rgb")).ends_with("ffffff") || colour.attribute("theme") == "0" ||
                        index == 1 || index == 9);
}

bool isBlankFill(Xml fill) {
    const Xml pattern = fill["patternFill"];
    const std::string_view type = pattern.attribute("patternType");
    return !fill["gradientFill"] &&
           (type.empty() || type == "none" || (type == "solid" && isWhiteColour(pattern["fgColor"])));
}

} // namespace

CellFont::CellFont(Xml properties)
    : isStruck(properties["strike"].isOn()), isWhite(isWhiteColour(properties["color"])) {
    const std::string_view name = properties[properties["rFont"] ? "rFont" : "name"].attribute("val");
    constexpr std::size_t longestName = 31;
    if (name.size() <= longestName && isSymbolFont(name))
        symbolFont = name;
}

std::string CellFont::show(std::string_view text) const {
    std::size_t unknown = 0;
    std::string shown = shownInFont(symbolFont, text, unknown);
    // Where a sign is not known, the letter at least tells the cell from a blank one.
    if (unknown > 0)
        shown = text;
    return isStruck ? asFurniture(shown) : shown;
}

CellStyles::CellStyles(Xml styleSheet, bool date1904) {
    for (const Xml format : styleSheet["numFmts"])
        formatOfId_.try_emplace(format.count("numFmtId"), format.text("formatCode"), date1904);
    std::vector<CellFont> fonts;
    for (const Xml font : styleSheet["fonts"])
        fonts.emplace_back(font);
    std::vector<bool> isBlank;
    for (const Xml fill : styleSheet["fills"])
        isBlank.push_back(isBlankFill(fill));

    const auto add = [&](Xml entry) {
        const std::size_t format = entry.count("numFmtId");
        const std::size_t font = entry.count("fontId", entry ? 0 : fonts.size());
        const std::size_t fill = entry.count("fillId");
        CellStyle& style = styles_.emplace_back();
        style.format = &formatOfId_.try_emplace(format, builtInFormatCode(format), date1904).first->second;
        style.font = font < fonts.size() ? fonts[font] : CellFont();
        style.isWhiteOnWhite = style.font.isWhite && fill < isBlank.size() && isBlank[fill];
        style.isCheckBox = static_cast<bool>(entry.find("xfComplement"));
    };
    for (const Xml entry : styleSheet["cellXfs"])
        add(entry);
    add({});
}

} // namespace chunkscope::office
