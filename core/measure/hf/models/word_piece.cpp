#include "core/base/utf8.h"
#include "core/measure/hf/models/models.h"
#include "core/measure/hf/refusals.h"

#include <algorithm>

namespace chunkscope::hf {
namespace {

Entries continuations(const Entries& entries, std::string_view prefix) {
    Entries found;
    for (const auto& [bytes, id] : entries)
        if (bytes.starts_with(prefix))
            found.push_back({bytes.substr(prefix.size()), id});
    return found;
}

/// Takes the longest token that fits, again and again. A word that cannot be finished is unknown as a whole.
class WordPiece final : public Model {
public:
    WordPiece(const Entries& entries, const WordPieceOptions& options)
        : startBlock_(Vocabulary::pack(entries)), restBlock_(Vocabulary::pack(continuations(entries, options.prefix))),
          unknown_(Vocabulary(startBlock_).find(options.unknown)), maxWordCharacters_(options.maxWordCharacters) {
        if (unknown_ == Vocabulary::none)
            throw malformed("its vocabulary lacks the unknown token " + excerpt(options.unknown, 40));
        for (const auto& entry : entries)
            longest_ = std::max(longest_, entry.bytes.size());
    }

    void encodeWord(std::string_view word, PieceTokens& tokens, const Work& /*work*/) const override {
        const std::size_t before = tokens.size();
        if (countCodePoints(word) > maxWordCharacters_ || !spell(word, tokens)) {
            tokens.resize(before);
            tokens.push_back({unknown_, 0, static_cast<std::uint32_t>(word.size())});
        }
    }

private:
    bool spell(std::string_view word, PieceTokens& tokens) const {
        for (std::uint32_t start = 0; start < word.size(); start = tokens.back().end) {
            const Vocabulary vocabulary(start == 0 ? startBlock_ : restBlock_);
            for (std::size_t end = std::min(word.size(), start + longest_);; --end) {
                if (end == start)
                    return false;
                if (const std::uint32_t id = vocabulary.find(Span{start, end}.of(word)); id != Vocabulary::none) {
                    tokens.push_back({id, start, static_cast<std::uint32_t>(end)});
                    break;
                }
            }
        }
        return true;
    }

    std::string startBlock_;
    std::string restBlock_;
    std::uint32_t unknown_;
    std::size_t maxWordCharacters_;
    std::size_t longest_ = 0;
};

} // namespace

std::unique_ptr<Model> wordPieceModel(const Entries& entries, const WordPieceOptions& options) {
    return std::make_unique<WordPiece>(entries, options);
}

} // namespace chunkscope::hf
