#include "core/measure/openai/openai_encodings.h"

#include "core/measure/openai/scanners.h"
#include "core/measure/openai/seams.h"
#include "core/measure/pieces/pair_merge.h"
#include "core/measure/pieces/vocabulary.h"

#include <array>
#include <utility>

namespace chunkscope {

namespace embedded {
std::string_view cl100k_base();
std::string_view cl100k_base_seams();
std::string_view o200k_base();
std::string_view o200k_base_seams();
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
    Encoding(std::string_view name, std::string_view block, std::string_view seams)
        : PieceTokenizer({.mergesPairs = true}), name_(name), vocabulary_(block), seams_(seams) {
        for (std::size_t value = 0; value < byteIds_.size(); ++value)
            byteIds_[value] = vocabulary_.find(std::string(1, static_cast<char>(value)));
    }

    std::string fingerprint() const override { return name_; }
    std::size_t specialTokens() const override { return 0; }
    std::size_t pieceEnd(std::string_view text, std::size_t start) const override { return scan(text, start); }
    bool alwaysCutsAt(std::string_view text, std::size_t offset) const override { return endsWord(text, offset); }
    std::uint64_t cleanCuts(std::string_view text, std::size_t base) const override { return asciiCuts(text, base); }
    void prefetchPiece(std::string_view piece) const override { vocabulary_.prefetch(piece); }

    void encodePiece(std::string_view piece, bool /*first*/, PieceTokens& tokens, const Work& work) const override {
        constexpr std::size_t step = Seams::characterBytes;
        std::size_t start = 0;
        // Only a piece that ends beyond ASCII is likely to hold such characters.
        if (piece.size() >= 2 * step && static_cast<unsigned char>(piece.back()) >= 0x80) {
            for (std::size_t at = 0; at + 2 * step <= piece.size();) {
                const bool isFirstOfTwo = Seams::startsCharacter(piece[at]) && Seams::startsCharacter(piece[at + step]);
                at += isFirstOfTwo ? step : 1;
                if (isFirstOfTwo && !seams_.mayBeCrossed(&piece[at]))
                    encodePart(piece, {std::exchange(start, at), at}, tokens, work);
            }
        }
        encodePart(piece, {start, piece.size()}, tokens, work);
    }

private:
    void encodePart(std::string_view piece, Span part, PieceTokens& tokens, const Work& work) const {
        work.throwIfStopped();
        const auto start = static_cast<std::uint32_t>(part.start);
        const std::string_view bytes(piece.data() + start, part.size());
        // Only a short cut: in both vocabularies, merging a token's bytes gives that token.
        if (const std::uint32_t id = vocabulary_.find(bytes); id != Vocabulary::none)
            return tokens.push_back({id, start, static_cast<std::uint32_t>(part.end)});
        prefetchParts(bytes);
        std::size_t next = tokens.size();
        encodeRun(bytes, tokens, work);
        for (; next < tokens.size(); ++next)
            tokens[next] = {tokens[next].id, start + tokens[next].start, start + tokens[next].end};
    }

    /// Each merge of a word would wait for memory before the next can start, so all that it may look up is fetched at
    /// once. The shortest parts are among the recent pairs, and few tokens are longer than the longest.
    void prefetchParts(std::string_view word) const {
        constexpr std::size_t shortest = 4;
        constexpr std::size_t longest = 7;
        constexpr std::size_t longestWord = 16;
        if (word.size() > longestWord || static_cast<unsigned char>(word.back()) >= 0x80)
            return;
        for (std::size_t size = shortest; size <= longest; ++size)
            for (std::size_t at = 0; at + size <= word.size(); ++at)
                vocabulary_.prefetch(word.substr(at, size));
    }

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
    Seams seams_;
    std::array<std::uint32_t, 256> byteIds_{};
};

} // namespace

std::shared_ptr<const Tokenizer> encodingNamed(std::string_view name) {
    if (name == "cl100k_base")
        return std::make_shared<Encoding<cl100kPieceEnd>>(name, embedded::cl100k_base(), embedded::cl100k_base_seams());
    if (name == "o200k_base")
        return std::make_shared<Encoding<o200kPieceEnd>>(name, embedded::o200k_base(), embedded::o200k_base_seams());
    return nullptr;
}

} // namespace chunkscope
