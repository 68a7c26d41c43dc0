#pragma once

#include "core/measure/hf/stages.h"

#include <array>
#include <atomic>

namespace chunkscope::hf {

/// Finds places where a text can be cut without changing its tokens, by asking each stage about the characters on
/// either side. It need not find them all: with none, the whole text is one piece, which is slow but still exact.
class CutFinder {
public:
    /// The stages must outlive it.
    explicit CutFinder(const Stages& stages);

    /// The first cut after `start`, or else the end of the text.
    std::size_t next(std::string_view text, std::size_t start) const;

    /// The offset is inside the text.
    bool cutsAt(std::string_view text, std::size_t offset) const;

    /// Whether a cut is one that only the model allows.
    bool isInsideWord(std::string_view text, std::size_t cut) const;

private:
    static constexpr std::size_t ascii = 128;

    /// What normalization makes of one character between steady ones.
    struct Image {
        std::uint64_t first : 21;
        std::uint64_t last : 21;
        /// No step joins it to what precedes it, or drops it.
        std::uint64_t steady : 1;
        std::uint64_t canEndPiece : 1;
        std::uint64_t known : 1;
    };

    Image image(char32_t c) const;
    Image freshImage(char32_t c) const;
    bool separates(char32_t left, char32_t right) const;
    bool separatesNormalized(char32_t left, char32_t right) const;
    /// What the pre-tokenizers do together. Turns the two into what the model will see.
    Seam seam(char32_t& left, char32_t& right) const;

    const Stages& stages_;
    /// What normalization may make of a space, other than a space.
    std::u32string spaceAliases_;
    /// Of the Basic Multilingual Plane, filled as characters are met.
    mutable std::vector<std::atomic<Image>> images_;
    std::array<std::array<bool, ascii>, ascii> asciiCuts_{};
    std::array<bool, ascii> asciiSteady_{};
    /// No cut lies between an ASCII letter or a space and a small ASCII letter after it.
    bool keepsWordsWhole_ = true;
};

} // namespace chunkscope::hf
