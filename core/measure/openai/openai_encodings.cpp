#include "core/measure/openai/openai_encodings.h"

#include "core/measure/openai/scanners.h"
#include "core/measure/pieces/pair_merge.h"
#include "core/measure/pieces/vocabulary.h"

#include <array>

namespace chunkscope {

namespace embedded {
std::string_view cl100k_base();
std::string_view o200k_base();
} // namespace embedded

namespace {

/// What two tokens were lately found to make. A table of these stays in the processor's cache, as a vocabulary cannot.
struct Pair {
    std::uint32_t left = Vocabulary::none;
    std::uint32_t right = 0;
    std::uint32_t merged = 0;
};

constexpr unsigned pairBits = 13;

/// A token's id is also the rank of the merge that makes it.
template <std::size_t (*scan)(std::string_view, std::size_t)>
class Encoding final : public PieceTokenizer, RunMerger {
public:
    Encoding(std::string_view name, std::string_view block)
        : PieceTokenizer({.mergesPairs = true}), name_(name), vocabulary_(block) {
        for (std::size_t value = 0; value < byteIds_.size(); ++value)
            byteIds_[value] = vocabulary_.find(std::string(1, static_cast<char>(value)));
    }

    std::string fingerprint() const override { return name_; }
    std::size_t specialTokens() const override { return 0; }
    std::size_t pieceEnd(std::string_view text, std::size_t start) const override { return scan(text, start); }
    bool alwaysCutsAt(std::string_view text, std::size_t offset) const override { return endsWord(text, offset); }

    void encodePiece(std::string_view piece, bool /*first*/, PieceTokens& tokens, const Work& work) const override {
        // Only a short cut: in both vocabularies, merging a token's bytes gives that token.
        if (const std::uint32_t id = vocabulary_.find(piece); id != Vocabulary::none)
            tokens.push_back({id, 0, static_cast<std::uint32_t>(piece.size())});
        else
            encodeRun(piece, tokens, work);
    }

private:
    void mergeBytes(std::string_view bytes, PieceTokens& tokens) const override {
        const std::size_t from = tokens.size();
        for (std::uint32_t at = 0; at < bytes.size(); ++at)
            tokens.push_back({byteIds_[static_cast<unsigned char>(bytes[at])], at, at + 1});
        static_assert(Vocabulary::none == Merge::never);
        // One for each encoding, since each is a class of its own.
        thread_local std::vector<Pair> recent(std::size_t{1} << pairBits);
        mergePairs(tokens, from, [&, pairs = recent.data()](const PieceToken& left, const PieceToken& right) {
            Pair& pair = pairs[(left.id * 0x9E3779B1U + right.id * 0x85EBCA6BU) >> (32 - pairBits)];
            if (pair.left != left.id || pair.right != right.id)
                pair = {left.id, right.id, vocabulary_.find({bytes.data() + left.start, right.end - left.start})};
            return Merge{pair.merged, pair.merged};
        });
    }

    std::string name_;
    Vocabulary vocabulary_;
    std::array<std::uint32_t, 256> byteIds_{};
};

} // namespace

std::shared_ptr<const Tokenizer> encodingNamed(std::string_view name) {
    if (name == "cl100k_base")
        return std::make_shared<Encoding<cl100kPieceEnd>>(name, embedded::cl100k_base());
    if (name == "o200k_base")
        return std::make_shared<Encoding<o200kPieceEnd>>(name, embedded::o200k_base());
    return nullptr;
}

} // namespace chunkscope
