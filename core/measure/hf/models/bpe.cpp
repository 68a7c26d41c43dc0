#include "core/measure/hf/models/hash_filter.h"
#include "core/measure/hf/models/models.h"
#include "core/measure/hf/refusals.h"
#include "core/measure/pieces/pair_merge.h"

#include <algorithm>
#include <array>
#include <utility>

namespace chunkscope::hf {
namespace {

/// How a byte-level vocabulary spells each byte: as itself if it is visible in Latin-1, or else from U+0100 on.
std::array<std::string, 256> byteSpellings() {
    std::array<std::string, 256> spellings;
    char32_t next = 0x100;
    for (char32_t byte = 0; byte < spellings.size(); ++byte)
        appendUtf8(spellings[byte], (byte > 0x20 && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD) ? byte : next++);
    return spellings;
}

bool sharesIds(const Entries& entries) {
    std::vector<std::uint32_t> ids(entries.size());
    std::ranges::transform(entries, ids.begin(), &Vocabulary::Entry::id);
    std::ranges::sort(ids);
    return std::ranges::adjacent_find(ids) != ids.end();
}

/// The merge of each two ids, in one open-addressed array.
class MergeTable {
public:
    explicit MergeTable(std::size_t merges) : slots_(std::bit_ceil(2 * merges + 1)) {}

    void set(std::uint32_t left, std::uint32_t right, Merge merge) {
        slots_[place(left, right)] = {left, right, merge};
    }
    Merge find(std::uint32_t left, std::uint32_t right) const { return slots_[place(left, right)].merge; }

private:
    struct Slot {
        std::uint32_t left = 0;
        std::uint32_t right = 0;
        Merge merge;
    };

    std::size_t place(std::uint32_t left, std::uint32_t right) const {
        for (std::size_t at = (left * 0x9E3779B97F4A7C15 + right * 0xC2B2AE3D27D4EB4F) >> 36U;; ++at) {
            const Slot& slot = slots_[at &= slots_.size() - 1];
            if (slot.merge.rank == Merge::never || (slot.left == left && slot.right == right))
                return at;
        }
    }

    std::vector<Slot> slots_;
};

class Bpe final : public Model, RunMerger {
public:
    Bpe(const Entries& entries, const BpeOptions& options)
        : block_(Vocabulary::pack(entries)), vocabulary_(block_), merges_(options.merges.size()),
          neighbours_(entries.size()), prefix_(options.prefix), suffix_(options.suffix), byteLevel_(options.byteLevel),
          fuseUnknown_(options.fuseUnknown), byteFallback_(options.byteFallback), ignoreMerges_(options.ignoreMerges),
          separable_(!byteLevel_ && !hasAffixes() && !ignoreMerges_ && !sharesIds(entries)) {
        if (byteLevel_ && byteFallback_)
            throw unsupported("byte_fallback after ByteLevel");
        if (options.unknown)
            unknown_ = idOf(*options.unknown);
        std::uint32_t rank = 0;
        for (const auto& [left, right] : options.merges) {
            const std::string both = left + right.substr(std::min(prefix_.size(), right.size()));
            merges_.set(idOf(left), idOf(right), {rank++, idOf(both)});
            if (separable_)
                neighbours_.add(both);
        }
        for (std::size_t byte = 0; byte < byteIds_.size(); ++byte)
            byteIds_[byte] = vocabulary_.find(spellings_[byte]);
    }

    void encodeWord(std::string_view word, PieceTokens& tokens, const Work& work) const override {
        if (ignoreMerges_) {
            if (const std::uint32_t id = vocabulary_.find(spelled(word)); id != Vocabulary::none) {
                tokens.push_back({id, 0, static_cast<std::uint32_t>(word.size())});
                return;
            }
        }
        const auto known = [&](char byte) { return byteIds_[static_cast<unsigned char>(byte)] != Vocabulary::none; };
        if (byteLevel_ && !hasAffixes() && std::all_of(word.begin(), word.end(), known))
            return encodeRun(word, tokens, work);
        const std::size_t from = tokens.size();
        appendSymbols(word, tokens);
        merge(tokens, from);
    }

    bool separates(char32_t left, char32_t right) const override {
        return separable_ && !neighbours_.mayMeet(left, right) && knows(left) && knows(right);
    }

private:
    bool hasAffixes() const { return !prefix_.empty() || !suffix_.empty(); }

    bool knows(char32_t c) const {
        std::string bytes;
        appendUtf8(bytes, c);
        return vocabulary_.find(bytes) != Vocabulary::none;
    }

    std::uint32_t idOf(const std::string& token) const {
        const std::uint32_t id = vocabulary_.find(token);
        if (id == Vocabulary::none)
            throw malformed("its vocabulary lacks the token " + excerpt(validUtf8(token), 40));
        return id;
    }

    std::string spelled(std::string_view bytes) const {
        if (!byteLevel_)
            return std::string(bytes);
        std::string spelling;
        for (const char byte : bytes)
            spelling += spellings_[static_cast<unsigned char>(byte)];
        return spelling;
    }

    /// A token for each character. One that is unknown is left out if there is no token for that.
    void appendSymbols(std::string_view word, PieceTokens& tokens) const {
        bool afterUnknown = false;
        for (std::uint32_t start = 0, end = 0; start < word.size(); start = end) {
            end = start + (byteLevel_ ? 1 : decodeAt(word, start).size);
            std::string symbol = spelled(word.substr(start, end - start));
            if (hasAffixes())
                symbol.insert(0, start > 0 ? prefix_ : "").append(end == word.size() ? suffix_ : "");
            const bool fuses = std::exchange(afterUnknown, false) && fuseUnknown_;
            if (const std::uint32_t id = vocabulary_.find(symbol); id != Vocabulary::none) {
                tokens.push_back({id, start, end});
            } else if (!(byteFallback_ && appendByteTokens(vocabulary_, word, {start, end}, tokens)) && unknown_) {
                if (fuses)
                    tokens.back().end = end;
                else
                    tokens.push_back({*unknown_, start, end});
                afterUnknown = true;
            }
        }
    }

    void merge(PieceTokens& tokens, std::size_t from) const {
        mergePairs(tokens, from,
                   [&](const PieceToken& left, const PieceToken& right) { return merges_.find(left.id, right.id); });
    }

    void mergeBytes(std::string_view bytes, PieceTokens& tokens) const override {
        const std::size_t from = tokens.size();
        for (std::uint32_t at = 0; at < bytes.size(); ++at)
            tokens.push_back({byteIds_[static_cast<unsigned char>(bytes[at])], at, at + 1});
        merge(tokens, from);
    }

    std::string block_;
    Vocabulary vocabulary_;
    MergeTable merges_;
    Neighbours neighbours_;
    std::array<std::string, 256> spellings_ = byteSpellings();
    std::array<std::uint32_t, 256> byteIds_{};
    std::optional<std::uint32_t> unknown_;
    std::string prefix_;
    std::string suffix_;
    bool byteLevel_;
    bool fuseUnknown_;
    bool byteFallback_;
    bool ignoreMerges_;
    /// The merges' spellings tell which characters can join. Merges go by id, so no two tokens may share one.
    bool separable_;
};

} // namespace

std::unique_ptr<Model> bpeModel(const Entries& entries, const BpeOptions& options) {
    if (options.byteFallback && !(options.prefix + options.suffix).empty())
        throw unsupported("byte_fallback together with a subword prefix or suffix");
    return std::make_unique<Bpe>(entries, options);
}

} // namespace chunkscope::hf
