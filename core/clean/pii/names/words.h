#pragma once

#include "core/base/span.h"

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

enum class Shape : std::uint8_t {
    Capitalised, ///< "Ann", "O'Neill", "Jean-Luc"
    Capitals,    ///< "ANN"
    Initial,     ///< "A"
    Other,
};

/// Letters and digits, with the hyphens and apostrophes inside them but without a closing "'s". In scripts without
/// spaces, one character.
struct Word {
    Span span;
    std::string_view written;
    std::string lower;
    Shape shape = Shape::Other;
    /// What stands between the word before and this one; for the first word, all that is before it.
    std::string_view gap;
};

std::vector<Word> wordsOf(std::string_view text, Span span);

/// Whether the word is the inside of a mask such as [PERSON].
bool isMask(const Word& word);

/// Gives the words of one paragraph after another. A huge paragraph comes in parts.
void forEachParagraph(std::string_view text, const std::function<void(std::span<const Word>)>& visit);

/// Names of one or more words, in valid UTF-8, found whatever their case and the white space in them.
class Phrases {
public:
    explicit Phrases(const std::vector<std::string>& phrases);

    /// How many words the longest phrase has that the words start with; 0 if there is none.
    std::size_t match(std::span<const Word> words) const;

private:
    std::multimap<std::string, std::vector<std::string>> byFirstWord_;
};

} // namespace chunkscope::cleaning
