#pragma once

#include "core/base/span.h"

#include <string>
#include <string_view>
#include <vector>

// How every reader writes the formatting that changes what a text says: struck-out and hidden words, raised and
// lowered digits, footnote marks and check boxes.
namespace chunkscope {

/// Brackets around struck-out or hidden text, inside any string that goes to DocumentBuilder. They may nest, and one
/// that is left open ends with its string. The builder writes `~~words~~` and lists it in Document::inlineFurniture.
///
/// They are two surrogate code points, which valid UTF-8 cannot hold, so no file can forge them. `trimmed`, `collapsed`
/// and `decodeAt` take each for one character that is neither a letter nor a space; `validUtf8` would destroy them.
constexpr std::string_view furnitureStart = "\xED\xA0\x80";
constexpr std::string_view furnitureEnd = "\xED\xA0\x81";

/// The text between those brackets. Blank text is given back as it is.
std::string asFurniture(std::string_view text);

bool hasFurniture(std::string_view marked);

/// What is left of bracketed text once its furniture is removed: for titles, and for rules that judge a text's words.
std::string withoutFurniture(std::string_view marked);

/// As `trimmed`, but also of the white space inside the brackets at its ends.
std::string trimmedWithFurniture(std::string_view marked);

/// Appends bracketed text to `text` as a document shows it, and the spans of its furniture to `furniture`.
void appendWithFurniture(std::string& text, std::string_view marked, std::vector<Span>& furniture);

/// A whole stretch of raised text, written so that it does not join what stands before it. Numbers and single letters
/// get raised characters (10⁴, 2019¹,², 30ᵃ, xⁿ⁺¹). Other exponents get a caret (10^0.5, x^T, 2^(3ab)). Words, and
/// marks that set themselves apart, stay as they are: the "th" of 4th, [1], (a), †.
std::string raised(std::string_view text);

/// Lowered text, with lowered digits: H₂O, 101₂. Letters stay as they are.
std::string lowered(std::string_view text);

/// "[^2]", where a reader knows that a mark refers to a footnote. The note's own paragraph opens with "[^2]: ".
std::string noteMark(std::string_view label);

constexpr std::string_view checkBox(bool isTicked) {
    return isTicked ? "☒" : "☐";
}

} // namespace chunkscope
