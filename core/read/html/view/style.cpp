#include "core/read/html/view/style.h"

#include "core/base/utf8.h"
#include "core/read/html/parsing/tags.h"

#include <algorithm>
#include <charconv>
#include <string>

namespace chunkscope::html {

namespace {

/// In pixels or points: type up to this size cannot be read, and a box moved this far is off any screen.
constexpr double largestTinyType = 1;
constexpr double offScreenDistance = 999;
/// Weights from this one up are bold.
constexpr double boldWeight = 600;

/// The number with which a value such as "-3.5pt" starts.
std::optional<double> leadingNumber(std::string_view value) {
    double number = 0;
    const auto result = std::from_chars(value.data(), value.data() + value.size(), number, std::chars_format::fixed);
    return result.ec == std::errc{} ? std::optional(number) : std::nullopt;
}

/// Properties that have an effect only together.
struct Geometry {
    bool isRelative = false;
    double rise = 0;
    bool isFlat = false;
    bool clips = false;
};

void readGeometry(std::string_view name, std::string_view value, Style& style, Geometry& geometry) {
    const std::optional<double> number = leadingNumber(value);
    if (name == "position")
        geometry.isRelative = value == "relative";
    else if (name == "overflow")
        geometry.clips = value == "hidden";
    else if (!number)
        return;
    else if (name == "height" || name == "max-height")
        geometry.isFlat = *number == 0;
    else if (name == "opacity")
        style.faded = *number == 0;
    else if (name == "font-size")
        style.tinyType =
            *number == 0 || (*number <= largestTinyType && (value.ends_with("px") || value.ends_with("pt")));
    else if (isAmong(name, "left top text-indent") && *number <= -offScreenDistance)
        style.faded = true;
    else if (name == "top" || name == "bottom")
        geometry.rise = name == "top" ? -*number : *number;
}

Baseline baselineOf(std::string_view alignment) {
    const double rise = leadingNumber(alignment).value_or(0);
    if (alignment == "super" || rise > 0)
        return Baseline::Raised;
    return alignment == "sub" || rise < 0 ? Baseline::Lowered : Baseline::Normal;
}

void readProperty(std::string_view name, std::string_view value, Style& style, Geometry& geometry) {
    if (name == "display" || (name == "visibility" && value == "hidden"))
        style.removed = value == "none" || value == "hidden";
    else if (name == "text-decoration" || name == "text-decoration-line")
        style.struck = contains(value, "line-through");
    else if (name == "font-weight")
        style.bold = value.starts_with("bold") || leadingNumber(value).value_or(0) >= boldWeight;
    else if (name == "white-space")
        style.keepsLines = value.starts_with("pre");
    else if (name.ends_with("user-select"))
        style.unselectable = value == "none";
    else if (name == "vertical-align")
        style.baseline = baselineOf(value);
    else if (name == "color")
        style.colour = parseColour(value);
    else if (isAmong(name, "background background-color background-image") && style.background != unknownColour)
        style.background = parseColour(value) ? parseColour(value) : style.background;
    else
        readGeometry(name, value, style, geometry);
}

} // namespace

void Style::apply(const Style& other) {
    const auto take = [&](auto... properties) {
        ((this->*properties = other.*properties ? other.*properties : this->*properties), ...);
    };
    take(&Style::removed, &Style::faded, &Style::tinyType, &Style::struck, &Style::bold, &Style::keepsLines,
         &Style::unselectable, &Style::baseline, &Style::colour, &Style::background, &Style::font);
}

Style parseStyle(std::string_view declarations) {
    Style style;
    Geometry geometry;
    while (!declarations.empty()) {
        const std::string_view declaration = declarations.substr(0, declarations.find(';'));
        declarations.remove_prefix(std::min(declarations.size(), declaration.size() + 1));
        const std::size_t colon = declaration.find(':');
        if (colon == std::string_view::npos)
            continue;
        const std::string name = asciiLower(trimmed(declaration.substr(0, colon)));
        const std::string_view value = trimmed(declaration.substr(colon + 1, declaration.find('!', colon) - colon - 1));
        if (name == "font-family") {
            const std::string_view first = value.substr(value.find_first_of("\"'") == 0 ? 1 : 0);
            style.font = first.substr(0, first.find_first_of(",\"'"));
        } else {
            readProperty(name, asciiLower(value), style, geometry);
        }
    }
    if (geometry.isFlat && geometry.clips)
        style.faded = true;
    if (geometry.isRelative && geometry.rise != 0)
        style.baseline = geometry.rise > 0 ? Baseline::Raised : Baseline::Lowered;
    return style;
}

std::optional<Colour> parseColour(std::string_view value) {
    std::string text = asciiLower(value);
    std::erase(text, ' ');
    if (text.empty() || isAmong(text, "transparent inherit initial unset none"))
        return std::nullopt;
    if (text == "white" || text == "rgb(255,255,255)")
        return white;
    if (text == "black" || text == "rgb(0,0,0)")
        return 0;
    if (text.size() == 4 && text[0] == '#')
        text = {'#', text[1], text[1], text[2], text[2], text[3], text[3]};
    Colour colour = 0;
    const char* end = text.data() + text.size();
    const bool isHex =
        text.size() == 7 && text[0] == '#' && std::from_chars(text.data() + 1, end, colour, 16).ptr == end;
    return isHex ? colour : unknownColour;
}

} // namespace chunkscope::html
