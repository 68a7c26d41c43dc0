#pragma once

#include "core/measure/hf/steps/pattern.h"
#include "core/measure/hf/steps/traced_text.h"

#include <functional>
#include <memory>

namespace chunkscope::hf {

/// Normalized text, and the parts of it that the model will encode one by one.
struct Words {
    TracedText text;
    /// None is empty.
    std::vector<Span> spans;
    /// The first word began before a cut that we made.
    bool continued = false;
    /// The piece that they come from is the first of its text.
    bool firstPiece = true;
};

/// What a pre-tokenizer does between two characters, whatever is around them.
enum class Seam {
    Unknown,
    Joins,  ///< they stay in one word, and neither side affects how the other is split
    Splits, ///< a word ends there, and neither side affects how the other is split
    Drops,  ///< as Splits, and the second character is thrown away
};

/// One step of splitting normalized text into words.
class PreTokenizer {
public:
    virtual ~PreTokenizer() = default;

    virtual void apply(Words& words) const = 0;
    /// Also turns the two into what the next step will see.
    virtual Seam seam(char32_t& left, char32_t& right) const = 0;
    /// Whether it puts something before every word that does not start with a space.
    virtual bool prefixesWords() const { return false; }
};

using PreTokenizers = std::vector<std::unique_ptr<const PreTokenizer>>;

/// What becomes of a delimiter.
enum class Delimiter { Removed, Isolated, MergedWithPrevious, MergedWithNext, Contiguous };

std::unique_ptr<PreTokenizer> characterSplitter(std::function<bool(char32_t)> isDelimiter, Delimiter delimiter);
/// With `invert`, what does not match is the delimiter.
std::unique_ptr<PreTokenizer> patternSplitter(Pattern pattern, Delimiter delimiter, bool invert);
/// By GPT-2's expression.
std::unique_ptr<PreTokenizer> gpt2Splitter();

enum class Prefix { Never, First, Always };

/// Turns spaces into `marker`, and puts one before words that lack it.
std::unique_ptr<PreTokenizer> spaceMarker(char32_t marker, Prefix prefix);

} // namespace chunkscope::hf
