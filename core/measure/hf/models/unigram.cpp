#include "core/measure/hf/models/hash_filter.h"
#include "core/measure/hf/models/models.h"
#include "core/measure/hf/refusals.h"

#include <algorithm>
#include <cmath>

namespace chunkscope::hf {
namespace {

/// How much less likely SentencePiece takes an unknown character to be than the rarest token.
constexpr double unknownPenalty = 10;
/// Past any logarithm of a probability. In a sum, such a score rounds away the differences between the others.
constexpr double hugeScore = 1000;
constexpr std::uint32_t stepsBetweenChecks = 1U << 16U;

std::uint64_t extended(std::uint64_t prefixHash, char32_t next) {
    return (prefixHash + next + 1) * 0x100000001B3;
}

/// Finds the tokens whose scores have the greatest sum.
class Unigram final : public Model {
public:
    Unigram(const Entries& entries, UnigramOptions options)
        : block_(Vocabulary::pack(entries)), vocabulary_(block_), prefixes_(2 * entries.size()),
          neighbours_(entries.size()), options_(std::move(options)) {
        if (options_.unknown >= entries.size())
            throw malformed("its unk_id is not in its vocabulary");
        const std::string& unknown = entries[options_.unknown].bytes;
        unknownEnd_ = unknown.empty() ? 0 : decodeBefore(unknown, unknown.size()).point;
        unknownScore_ = *std::min_element(options_.scores.begin(), options_.scores.end()) - unknownPenalty;
        hasHugeScore_ = std::ranges::any_of(options_.scores, [](double score) { return std::abs(score) > hugeScore; });

        for (const auto& [token, id] : entries) {
            neighbours_.add(token);
            std::uint64_t hash = 0;
            for (std::size_t at = 0; at < token.size(); at += decodeAt(token, at).size)
                prefixes_.add(hash = extended(hash, decodeAt(token, at).point));
        }
    }

    void encodeWord(std::string_view word, PieceTokens& tokens, const Work& work) const override {
        thread_local PieceTokens path;
        bestPath(word, path, work);
        for (auto step = path.rbegin(); step != path.rend(); ++step) {
            PieceToken token = *step;
            if (token.id == options_.unknown) {
                while (step + 1 != path.rend() && (step + 1)->id == options_.unknown)
                    token.end = (++step)->end;
                const Span part{token.start, token.end};
                if (const std::uint32_t id = vocabulary_.find(part.of(word)); id != Vocabulary::none)
                    token.id = id;
                else if (options_.byteFallback && appendByteTokens(vocabulary_, word, part, tokens))
                    continue;
            }
            tokens.push_back(token);
        }
    }

    bool separates(char32_t left, char32_t right) const override {
        return !hasHugeScore_ && !neighbours_.mayMeet(left, right) && left != unknownEnd_ && knows(left);
    }

private:
    /// The best way to reach an offset.
    struct Arrival {
        double score = 0;
        std::uint32_t id = Vocabulary::none;
        std::uint32_t from = 0;
    };

    bool knows(char32_t c) const {
        std::string bytes;
        appendUtf8(bytes, c);
        return vocabulary_.find(bytes) != Vocabulary::none;
    }

    /// From the last token to the first.
    void bestPath(std::string_view word, PieceTokens& path, const Work& work) const {
        thread_local std::vector<Arrival> best;
        best.assign(word.size() + 1, {});
        for (std::uint32_t start = 0, steps = 0; start < word.size(); start += decodeAt(word, start).size) {
            if (++steps % stepsBetweenChecks == 0)
                work.throwIfStopped();
            const auto offer = [&](std::size_t end, std::uint32_t id, double score) {
                score += best[start].score;
                if (best[end].id == Vocabulary::none || score > best[end].score)
                    best[end] = {score, id, start};
            };
            std::uint64_t hash = 0;
            for (std::size_t end = start; end < word.size();) {
                const bool single = end == start;
                const Decoded next = decodeAt(word, end);
                end += next.size;
                const bool possible = prefixes_.mayHold(hash = extended(hash, next.point));
                const std::uint32_t id = possible ? vocabulary_.find(Span{start, end}.of(word)) : Vocabulary::none;
                if (id != Vocabulary::none)
                    offer(end, id, options_.scores[id]);
                else if (single)
                    offer(end, options_.unknown, unknownScore_);
                if (!possible)
                    break;
            }
        }
        path.clear();
        for (auto end = static_cast<std::uint32_t>(word.size()); end > 0; end = best[end].from)
            path.push_back({best[end].id, best[end].from, end});
    }

    std::string block_;
    Vocabulary vocabulary_;
    HashFilter prefixes_;
    Neighbours neighbours_;
    UnigramOptions options_;
    double unknownScore_ = 0;
    bool hasHugeScore_ = false;
    /// The last character of the unknown token, whose spelling in a text fuses with unknown characters after it.
    char32_t unknownEnd_ = 0;
};

} // namespace

std::unique_ptr<Model> unigramModel(const Entries& entries, UnigramOptions options) {
    return std::make_unique<Unigram>(entries, std::move(options));
}

} // namespace chunkscope::hf
