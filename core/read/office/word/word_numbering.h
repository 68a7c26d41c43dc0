#pragma once

#include "core/read/office/word/word_styles.h"

#include <array>

namespace chunkscope::office {

struct ListLabel {
    /// What `bulletMarker` gives for a bullet, else the number as Word shows it. Empty for a paragraph that has
    /// neither.
    std::string text;
    int depth = 0;
};

/// Counts through a document's lists. The part must outlive it.
class WordNumbering {
public:
    WordNumbering(Xml numbering, WordStyles& styles);

    /// The label of the next paragraph, which has this format.
    ListLabel next(const WordFormat& paragraph);

private:
    static constexpr std::size_t levelCount = 9;

    struct Level {
        std::string_view format = "decimal";
        /// For a bullet, its marker.
        std::string pattern;
        std::string_view style;
        std::int64_t start = 0;
        /// It starts again after a level above this one, counted from 1.
        std::size_t restartsAfter = levelCount;
        /// Shows the levels above in digits, whatever their formats.
        bool isLegal = false;
    };
    using Levels = std::array<Level, levelCount>;

    /// Lists that share a definition count on from each other.
    struct Definition {
        Levels levels;
        std::array<std::optional<std::int64_t>, levelCount> counts;
        std::string_view linkedStyle;
    };

    struct List {
        int definition = 0;
        std::map<std::size_t, Level> ownLevels;
        std::map<std::size_t, std::int64_t> ownStarts;
        std::array<bool, levelCount> begun{};
    };

    static Level readLevel(Xml level);
    static std::string label(const List& list, const Definition& definition, std::size_t depth);
    static const Level& levelOf(const List& list, const Definition& definition, std::size_t depth);

    std::map<int, Definition> definitions_;
    std::map<int, List> lists_;
};

} // namespace chunkscope::office
