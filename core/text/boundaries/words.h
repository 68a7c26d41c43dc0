#pragma once

// This folder finds the places where text may be cut, from fine to coarse: graphemes.h, this file for words and
// clauses, and sentences.h. ICU does the work, and false_stops.h corrects it for abbreviations.

#include "core/base/span.h"

#include <string_view>
#include <vector>

namespace chunkscope {

/// The runs of a span that are not white space.
std::vector<Span> spacedWords(std::string_view text, Span span);

/// The span divided where ICU's dictionaries start a word of Chinese, Japanese, Thai or another unspaced script, and
/// after each mark that divides words in place of a space, as Amharic's ፡ does.
/// Punctuation stays with the word before it. A span without such text comes back whole.
std::vector<Span> dictionaryWords(std::string_view text, Span span);

/// Whether the text has a mark that divides words in place of a space.
bool hasWordDividers(std::string_view text);

/// The clauses of a trimmed span: what lies between commas, semicolons, colons, dashes and table cells.
std::vector<Span> clausesOf(std::string_view text, Span span);

/// Whether a clause ends exactly at the offset.
bool endsClause(std::string_view text, std::size_t offset);

/// Whether a cut at the offset would part the characters of one word.
bool isInsideWord(std::string_view text, std::size_t offset);

} // namespace chunkscope
