#include "core/read/office/open_document/odt_numbering.h"

#include "core/base/utf8.h"
#include "core/read/office/numbers/numerals.h"
#include "core/read/office/run_text.h"

#include <algorithm>

namespace chunkscope::office {

namespace {

/// What stands around a number is repeated for each item, so its length is bounded.
constexpr std::size_t longestAffix = 100;
/// A list style has one child for each level, and at most a few others.
constexpr std::size_t mostLevelStyles = 32;

Xml levelIn(Xml listStyle, std::size_t depth) {
    Xml level = *listStyle.begin();
    for (std::size_t tried = 0; level && level.count("level") != depth + 1; ++tried)
        level = tried < mostLevelStyles ? level.next() : Xml();
    return level;
}

/// OpenDocument names a format by its first number, and `numeral` as Word does.
std::string numberIn(Xml level, std::int64_t number) {
    const std::string_view format = level.attribute("num-format");
    if (format.empty())
        return {};
    return numeral(number, format == "a"   ? "lowerLetter"
                           : format == "A" ? "upperLetter"
                           : format == "i" ? "lowerRoman"
                           : format == "I" ? "upperRoman"
                                           : "decimal");
}

std::string affixOf(Xml level, std::string_view name) {
    return validUtf8(level.attribute(name).substr(0, longestAffix));
}

} // namespace

std::string OdtNumbering::next(Xml listStyle, std::size_t depth, std::optional<std::int32_t> start) {
    depth = std::min(depth, levelCount - 1);
    const auto first = [&](std::size_t of) -> std::int64_t {
        return levelIn(listStyle, of).integer("start-value").value_or(1);
    };
    counts_[depth] = start ? *start : counts_[depth] ? *counts_[depth] + 1 : first(depth);
    std::fill(counts_.begin() + depth + 1, counts_.end(), std::nullopt);

    const Xml level = levelIn(listStyle, depth);
    if (!level.is("list-level-style-number") && !level.is("outline-level-style"))
        return bulletMarker(level["text-properties"].attribute("font-name"), affixOf(level, "bullet-char"));
    std::string label;
    for (std::size_t shown = depth + 1 - std::clamp<std::size_t>(level.count("display-levels"), 1, depth + 1);
         shown <= depth; ++shown) {
        if (!counts_[shown])
            counts_[shown] = first(shown);
        if (const std::string number = numberIn(levelIn(listStyle, shown), *counts_[shown]); !number.empty())
            label += (label.empty() ? "" : ".") + number;
    }
    if (level.attribute("num-format").empty())
        label.clear();
    return std::string(trimmed(affixOf(level, "num-prefix") + label + affixOf(level, "num-suffix")));
}

} // namespace chunkscope::office
