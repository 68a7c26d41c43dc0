#pragma once

#include "core/measure/pieces/piece_tokenizer.h"

#include <array>
#include <cstring>

namespace chunkscope {

/// Remembers how recent short pieces were cut into tokens. Each thread has its own, for all tokenizers.
class PieceCache {
public:
    static constexpr std::size_t maxPieceBytes = 23;

    struct Shape {
        /// Bit i says that a token starts at byte i. Meaningless if `crowded`.
        std::uint32_t starts : maxPieceBytes;
        /// Several tokens start at one byte.
        std::uint32_t crowded : 1;
        /// Meaningless if `crowded`.
        std::uint32_t tokens : 8;
    };

    static PieceCache& ofThisThread();

    /// The piece's bytes, zeros, and its size in the last byte.
    using Key = std::array<std::uint64_t, 3>;

    /// Where the cache keeps a piece.
    struct Address {
        Key key;
        std::size_t slot;
    };

    /// The piece has at most maxPieceBytes. Has the processor fetch what `find` will need.
    Address addressOf(std::string_view text, Span piece) const {
        const Key key = keyOf(text, piece);
        const std::size_t slot = slotOf(key);
        __builtin_prefetch(&entries_[slot]);
        return {key, slot};
    }

    /// Null if the piece is not remembered.
    const Shape* find(const PieceTokenizer& tokenizer, const Address& address, bool first) const {
        const std::uint32_t owner = ownerOf(tokenizer, first);
        if (const Entry& entry = entries_[address.slot]; entry.is(address.key, owner))
            return &entry.shape;
        // The other entry of the same cache line gives a second chance.
        const Entry& other = entries_[address.slot ^ 1U];
        return other.is(address.key, owner) ? &other.shape : nullptr;
    }

    /// The piece has at most maxPieceBytes.
    Shape shape(const PieceTokenizer& tokenizer, std::string_view text, Span piece, bool first) {
        const Address address = addressOf(text, piece);
        if (const Shape* known = find(tokenizer, address, first))
            return *known;
        return remember(tokenizer, address, first, freshShape(tokenizer, piece.of(text), first));
    }

    /// As `shape`, for one of the text's pieces or for all that lie between two clean cuts.
    Shape shapeOfPieces(const PieceTokenizer& tokenizer, std::string_view text, Span pieces);

    /// The number of tokens in a piece of any size.
    std::size_t count(const PieceTokenizer& tokenizer, std::string_view text, Span piece, bool first) {
        if (piece.size() <= maxPieceBytes)
            if (const Shape known = shape(tokenizer, text, piece, first); !known.crowded)
                return known.tokens;
        return encode(tokenizer, piece.of(text), first).size();
    }

    /// Encodes afresh, into a buffer that the next call of any method overwrites.
    const PieceTokens& encode(const PieceTokenizer& tokenizer, std::string_view piece, bool first,
                              const Work& work = idle);

private:
    static constexpr unsigned slotBits = 15;
    static const Work idle;

    struct alignas(32) Entry {
        Key key;
        std::uint32_t owner;
        Shape shape;

        bool is(const Key& other, std::uint32_t whose) const {
            return ((key[0] ^ other[0]) | (key[1] ^ other[1]) | (key[2] ^ other[2]) | (owner ^ whose)) == 0;
        }
    };

    static std::uint32_t ownerOf(const PieceTokenizer& tokenizer, bool first) {
        return tokenizer.serial() << 1U | (first && tokenizer.traits().marksStart ? 1U : 0U);
    }

    static std::size_t slotOf(const Key& key) {
        return (key[0] * 0x9E3779B97F4A7C15 + key[1] * 0xC2B2AE3D27D4EB4F + key[2] * 0xD6E8FEB86659FD93) >>
               (64 - slotBits);
    }

    static Key keyOf(std::string_view text, Span piece) {
        using Bytes = std::array<unsigned char, sizeof(Key)>;
        // For each size, which bytes to keep and what to add. A copy of varying size would cost more than the search.
        static constexpr auto stencils = [] {
            std::array<std::array<Bytes, 2>, maxPieceBytes + 1> all{};
            for (std::size_t size = 0; size <= maxPieceBytes; ++size) {
                for (std::size_t i = 0; i < size; ++i)
                    all[size][0][i] = 0xFF;
                all[size][1].back() = static_cast<unsigned char>(size);
            }
            return all;
        }();
        const auto word = [](const void* bytes, std::size_t index) {
            std::uint64_t value = 0;
            std::memcpy(&value, static_cast<const char*>(bytes) + index * sizeof value, sizeof value);
            return value;
        };
        Bytes padded;
        const void* bytes = text.data() + piece.start;
        if (piece.start + sizeof(Key) > text.size()) {
            padded = {};
            bytes = std::memcpy(padded.data(), bytes, piece.size());
        }
        const auto& [keep, add] = stencils[piece.size()];
        return {word(bytes, 0) & word(keep.data(), 0), word(bytes, 1) & word(keep.data(), 1),
                (word(bytes, 2) & word(keep.data(), 2)) | word(add.data(), 2)};
    }

    Shape remember(const PieceTokenizer& tokenizer, const Address& address, bool first, Shape shape);
    Shape freshShape(const PieceTokenizer& tokenizer, std::string_view piece, bool first);

    alignas(64) std::array<Entry, std::size_t{1} << slotBits> entries_{};
    PieceTokens tokens_;
};

} // namespace chunkscope
