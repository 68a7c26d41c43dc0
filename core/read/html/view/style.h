#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace chunkscope::html {

enum class Baseline : std::uint8_t { Normal, Raised, Lowered };

/// A colour as 0xRRGGBB, or `unknownColour`.
using Colour = std::uint32_t;
constexpr Colour white = 0xFFFFFF;
/// A picture, a gradient, or a colour in a notation that is not read. It equals no colour, not even itself.
constexpr Colour unknownColour = 0x1000000;

/// The CSS properties that change what a text says. One that is not set has no value.
struct Style {
    std::optional<bool> removed;  ///< `display: none` or `visibility: hidden`
    std::optional<bool> faded;    ///< fully transparent, without height, or moved off the screen
    std::optional<bool> tinyType; ///< too small to read
    std::optional<bool> struck;
    std::optional<bool> bold;
    std::optional<bool> keepsLines;
    std::optional<bool> unselectable;
    std::optional<Baseline> baseline;
    std::optional<Colour> colour;
    std::optional<Colour> background;
    /// The first name of `font-family`. It points into the parsed text.
    std::optional<std::string_view> font;

    bool isInvisible() const { return removed.value_or(false) || faded.value_or(false) || tinyType.value_or(false); }
    /// Takes over what the other style sets.
    void apply(const Style& other);
};

/// Reads declarations such as "display: none; color: #fff".
Style parseStyle(std::string_view declarations);

/// No value for "transparent", "inherit" and the empty text, which let the colour behind show.
std::optional<Colour> parseColour(std::string_view value);

} // namespace chunkscope::html
