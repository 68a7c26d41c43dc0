#pragma once

// The stages that text passes before a Hugging Face tokenizer's model: added_tokens.h, the normalizers below, and then
// pre_tokenizers.h. Each keeps track, in a TracedText, of where every byte came from.

#include "core/measure/hf/steps/pattern.h"
#include "core/measure/hf/steps/traced_text.h"

#include <memory>

namespace chunkscope::hf {

/// Which ends of a text are real ones, and not cuts that we made.
struct Ends {
    bool start = true;
    bool end = true;
};

/// One step of a tokenizer's normalization.
class Normalizer {
public:
    virtual ~Normalizer() = default;

    /// `output` is empty at first.
    virtual void apply(const TracedText& input, Ends ends, TracedText& output) const = 0;

    /// A quick test that spares most words most steps. False is always safe.
    virtual bool leavesAlone(std::string_view /*text*/) const { return false; }

    /// Whether the character never combines with a steady one before it, nor is changed by what precedes it.
    virtual bool isSteady(char32_t /*c*/) const { return true; }
    /// Whether a run of white space is treated as one thing, and so must not be cut.
    virtual bool joinsSpaces() const { return false; }
    /// What a space may become, depending on what follows it.
    virtual char32_t spaceAlias() const { return ' '; }
};

using Normalizers = std::vector<std::unique_ptr<const Normalizer>>;

/// Applies the steps in turn.
void normalize(const Normalizers& steps, TracedText& text, Ends ends);

enum class CharacterMap {
    Lowercase,
    StripMarks,     ///< StripAccents
    Nmt,            ///< drops controls, and makes spaces of separators
    BertClean,      ///< drops controls, and makes spaces of white space
    BertIdeographs, ///< puts spaces around them
    BertAccents,    ///< drops them, once decomposed
};

std::unique_ptr<Normalizer> mapNormalizer(CharacterMap map);
std::unique_ptr<Normalizer> stripNormalizer(bool left, bool right);
std::unique_ptr<Normalizer> prependNormalizer(std::string prefix);
std::unique_ptr<Normalizer> replaceNormalizer(Pattern pattern, std::string content);

/// NFC, NFD, NFKC or NFKD.
std::unique_ptr<Normalizer> unicodeNormalizer(bool compose, bool compatibility);

/// SentencePiece's table of replacements, in Base64. Throws an Error.
std::unique_ptr<Normalizer> precompiledNormalizer(std::string_view table);

} // namespace chunkscope::hf
