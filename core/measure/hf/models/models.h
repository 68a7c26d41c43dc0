#pragma once

// The last stage of a Hugging Face tokenizer, which turns one word into tokens. Start with `Model` below; WordPiece,
// BPE and Unigram each have a file.

#include "core/measure/pieces/piece_tokenizer.h"
#include "core/measure/pieces/vocabulary.h"

#include <optional>

// The makers throw an Error for a description that does not hold together.
namespace chunkscope::hf {

/// Turns one word into tokens.
class Model {
public:
    virtual ~Model() = default;

    /// Appends tokens with offsets into the word. None is empty.
    virtual void encodeWord(std::string_view word, PieceTokens& tokens, const Work& work) const = 0;

    /// Whether any word can be cut between these two characters, and its parts encoded apart. Rounding may then
    /// choose another of two equally good rows of tokens, such as "-", "--" for "--", "-".
    virtual bool separates(char32_t /*left*/, char32_t /*right*/) const { return false; }
};

using Entries = std::vector<Vocabulary::Entry>;

struct WordPieceOptions {
    std::string unknown;
    std::string prefix;
    std::size_t maxWordCharacters = 0;
};

std::unique_ptr<Model> wordPieceModel(const Entries& entries, const WordPieceOptions& options);

struct BpeOptions {
    /// In order of rank.
    std::vector<std::pair<std::string, std::string>> merges;
    std::optional<std::string> unknown;
    /// Marks a token that does not start its word, and one that ends it.
    std::string prefix;
    std::string suffix;
    /// Each character of the vocabulary stands for a byte, as in GPT-2.
    bool byteLevel = false;
    bool fuseUnknown = false;
    bool byteFallback = false;
    /// A word that is a token is taken as it is.
    bool ignoreMerges = false;
};

std::unique_ptr<Model> bpeModel(const Entries& entries, const BpeOptions& options);

struct UnigramOptions {
    /// By id. The entries' ids are their places.
    std::vector<double> scores;
    std::uint32_t unknown = 0;
    bool byteFallback = false;
};

std::unique_ptr<Model> unigramModel(const Entries& entries, UnigramOptions options);

/// Appends a token such as <0x41> for each byte of a part of the word, if the vocabulary has them all.
inline bool appendByteTokens(const Vocabulary& vocabulary, std::string_view word, Span part, PieceTokens& tokens) {
    const std::size_t before = tokens.size();
    for (auto at = static_cast<std::uint32_t>(part.start); at < part.end; ++at) {
        constexpr std::string_view digits = "0123456789ABCDEF";
        const auto byte = static_cast<unsigned char>(word[at]);
        const std::uint32_t id = vocabulary.find(std::string{'<', '0', 'x', digits[byte / 16], digits[byte % 16], '>'});
        if (id == Vocabulary::none) {
            tokens.resize(before);
            return false;
        }
        tokens.push_back({id, at, at + 1});
    }
    return true;
}

} // namespace chunkscope::hf
