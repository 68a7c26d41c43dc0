#include "core/read/office/sheets/sheet_strings.h"

#include "core/base/utf8.h"
#include "core/read/office/run_text.h"
#include "core/read/office/sheets/cell_styles.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace chunkscope::office {

SheetString::SheetString(Xml item) : text(withoutEscapes(item["t"].text())) {
    RunText runs;
    for (const Xml run : item) {
        if (!run.is("r"))
            continue;
        const std::string stored = withoutEscapes(run["t"].text());
        const Xml properties = run["rPr"];
        const std::string_view position = properties["vertAlign"].attribute("val");
        const Script script = position == "superscript" ? Script::Raised
                              : position == "subscript" ? Script::Lowered
                                                        : Script::Level;
        CellFont font(properties);
        const bool isStruck = std::exchange(font.isStruck, false);
        if (!properties && runs.empty())
            text += stored;
        else
            runs.add(font.show(stored), {script, isStruck});
    }
    inCellFont = text.size();
    text += runs.text();
    const Span content = trimmed(text, {0, text.size()});
    inCellFont = std::clamp(inCellFont, content.start, content.end) - content.start;
    text.erase(content.end).erase(0, content.start);
}

std::string withoutEscapes(std::string stored) {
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

} // namespace chunkscope::office
