#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace chunkscope::garble {

enum class Look : std::uint8_t {
    Sound,           ///< a word, or something that is no word and need not be: a number, an address, a formula
    Unknown,         ///< holds characters that stand for nothing
    Foreign,         ///< mixes scripts, or uses characters in a way that no language does
    Symbols,         ///< a jumble of signs, as in `!"#$%`
    Unpronounceable, ///< Latin letters without vowels where a word needs them
    StraySign,       ///< a sign or a digit among its letters, as in "£ug»r"
    RunTogether,     ///< longer than words are
};
inline constexpr std::size_t lookCount = static_cast<std::size_t>(Look::RunTogether) + 1;

struct WordLook {
    Look look = Look::Sound;
    /// Its letters and digits, or all of its characters if it looks wrong.
    std::size_t size = 0;
    /// How many of them look wrong. That is fewer than all in a sentence of a script without spaces.
    std::size_t wrong = 0;
    /// It is letters alone, but for punctuation at its ends.
    bool isPlain = false;
    /// The first sign that strayed into it.
    char32_t sign = 0;
};

/// For a run of characters between white space.
WordLook lookOf(std::string_view word);

/// Whether a Latin, Greek or Cyrillic letter is a vowel. Latin letters with accents count as vowels.
bool isVowel(char32_t c);

} // namespace chunkscope::garble
