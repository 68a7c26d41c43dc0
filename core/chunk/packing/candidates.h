#pragma once

#include "core/chunk/packing/pieces.h"

namespace chunkscope {

/// A piece, or several small ones, with what it means to start a chunk there.
struct CutCandidate {
    Piece piece;
    float cutCost = 0;
    /// How much a chunk that starts here will repeat, by positions.
    std::uint32_t overlap = 0;
    /// Overlap does not reach before this offset.
    std::size_t floor = 0;
    /// Of a chunk that starts here.
    const Contexts::Context* context = nullptr;
    /// The candidate with which its paragraph ends. The planner fills it in.
    std::size_t paragraphEnd = 0;
};

/// Finds the places at which `structure` and `topic` may cut a section.
class CandidateFinder {
public:
    explicit CandidateFinder(Cutter& cutter)
        : cutter_(cutter), outline_(cutter.outline), contexts_(cutter.contexts), passed_(cutter.sentences().start) {}

    /// Takes sections in the order of the text. What it gives is valid until the next call.
    std::span<CutCandidate> find(SentenceRange section);

private:
    /// Notes the context of a sentence that starts a block or one of its lines, and gives what must fit with it.
    Surroundings enterLine(std::size_t sentence, SentenceRange section);
    /// Adds the table, code or definition that starts with sentence `first`, whichever is the largest that fits, and
    /// gives the sentence after it. Gives `first` if none fits.
    std::size_t addLargestWhole(std::size_t first, SentenceRange section, const Surroundings& around);
    /// Makes the section's next piece a candidate, or a part of the last one.
    void take(const Piece& piece);
    void forgetOldPieces();
    /// Overlap crosses no heading, and enters no table or code. Is called for a section's pieces in order.
    std::size_t overlapFloor(const Piece& piece);
    /// Is called for a section's pieces in order.
    std::size_t likelyOverlap(std::size_t index, std::size_t floor);

    Cutter& cutter_;
    const Outline& outline_;
    Contexts& contexts_;
    const Contexts::Context* context_ = nullptr;
    /// The last pieces, as far back as an overlap can reach.
    std::vector<Piece> pieces_;
    std::vector<CutCandidate> candidates_;
    /// The sentences before `passed_` were looked at for the last heading, table or code, which ends at `barrierEnd_`.
    std::size_t passed_;
    std::size_t barrierEnd_ = 0;
    /// The piece at which `likelyOverlap` last ended its search.
    std::size_t repeated_ = 0;
};

} // namespace chunkscope
