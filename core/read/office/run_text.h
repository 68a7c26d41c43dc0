#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace chunkscope::office {

enum class Script : std::uint8_t { Level, Raised, Lowered };

/// The type that text is set in, by which headings that were made by hand are found.
struct Look {
    /// In points; 0 where it is not known.
    float size = 0;
    bool isBold = false;
    bool isUnderlined = false;
};

struct RunStyle {
    Script script = Script::Level;
    /// Struck out or invisible.
    bool isFurniture = false;
    Look look;
};

/// Joins a paragraph's runs into text with the marks of inline_marks.h. Editors cut runs anywhere, so neighbours of one
/// style are joined first: a raised "t" and a raised "h" are the "th" of 4th.
class RunText {
public:
    void add(std::string_view run, const RunStyle& style = {});

    bool empty() const { return done_.empty() && open_.empty(); }
    std::string text() const;
    /// The size of most of its text, and whether all its letters are bold or underlined.
    Look look() const;

private:
    std::string marked() const;

    std::string done_;
    std::string open_;
    RunStyle openStyle_;
    std::map<float, std::size_t> bytesOfSize_;
    bool isAllBold_ = true;
    bool isAllUnderlined_ = true;
};

/// What a font shows for the text, which differs only for a symbol font. `unknown` counts the signs that are left out.
std::string shownInFont(std::string_view font, std::string_view text, std::size_t& unknown);

/// The marker of a list item with this bullet: "-", followed by the bullet if that is a check box.
std::string bulletMarker(std::string_view font, std::string_view bullet);

} // namespace chunkscope::office
