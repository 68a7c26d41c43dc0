#pragma once

#include <string_view>
#include <unordered_map>

namespace chunkscope {

/// Knows the stops that ICU takes for the end of a sentence and that are none: abbreviations, initials, list numbers,
/// ordinals, and a question that is quoted in the middle of a sentence.
class FalseStops {
public:
    /// English abbreviations always count; "und" adds those of all other languages.
    explicit FalseStops(std::string_view language);

    /// Whether `sentence` goes on into `rest`. Both are trimmed and not empty.
    bool continues(std::string_view sentence, std::string_view rest) const;

private:
    /// A bit for each of the lists that have the word.
    unsigned listsWith(std::string_view word) const;

    std::unordered_map<std::string_view, unsigned> lists_;
};

/// The length of the bullet or number that opens a list's line, with the space after it; 0 if there is none.
std::size_t listMarkerSize(std::string_view line);

} // namespace chunkscope
