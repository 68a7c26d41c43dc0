#pragma once

// Tells text that was read badly from language, by the looks of its words. It needs no word list, and so gives the same
// answer on every computer. Start at `judgeGarble`; word_looks.h has the signs that one word can show.

#include "core/text/document.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace chunkscope {

enum class GarbleCause : std::uint8_t {
    None,
    UnknownCharacters, ///< U+FFFD, private-use and control characters, "(cid:12)"
    WrongCharacters,   ///< a broken font or the wrong encoding: "7KH GHIHQVH", "Ïðèâåò"
    PoorOcr,           ///< "Calif&rr.la £ug»r"
    LostSpaces,        ///< "thewordsruntogetherlikethis"
    LetterSpacing,     ///< "l e t t e r s"
};

struct Garble {
    /// None for sound text.
    GarbleCause cause = GarbleCause::None;
    /// The share of the text, from 0 to 1, that is in words which look wrong. Sound text can have a small share too. Of
    /// two readings of one page, the one with the lower share is better.
    double share = 0;
    /// Those words, in order. Empty for sound text.
    std::vector<Span> words;

    explicit operator bool() const { return cause != GarbleCause::None; }
};

/// Judges a chunk or a page as a whole; it takes about a line of text to tell. Numbers, tables, formulas and source
/// code are not garbled. Misread words that could still be words, such as "rnodern", go unnoticed.
Garble judgeGarble(std::string_view text);

/// The same for a span of a document, with `words` in the document's offsets. In its code blocks only unknown
/// characters count.
Garble judgeGarble(const Document& document, Span span);

/// A few words for a message, such as "lost spaces". Empty for None.
std::string_view describe(GarbleCause cause);

} // namespace chunkscope
