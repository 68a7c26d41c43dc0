#pragma once

#include <string>

// Kinds of characters as version 1.0 of the `tokenizers` library sees them. Its tables of controls, accents and
// normalization are of older versions of Unicode, so a character that is newer than they are has no such kind.
namespace chunkscope::hf {

bool isWhiteSpace(char32_t c);
bool isLetter(char32_t c);
bool isNumber(char32_t c);
bool isMark(char32_t c);
/// `\w`
bool isWordCharacter(char32_t c);

// The kinds that BERT uses.
bool isPunctuation(char32_t c);
bool isControl(char32_t c);
bool isAccent(char32_t c);
bool isIdeograph(char32_t c);

/// Whether normalization has tables for it.
bool isNormalizable(char32_t c);

/// Without regard to its neighbours.
void appendLowercase(std::string& text, char32_t c);

} // namespace chunkscope::hf
