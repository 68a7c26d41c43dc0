#include "core/chunk/packing/candidates.h"

#include "core/chunk/packing/count_while.h"
#include "core/chunk/packing/cut_costs.h"

namespace chunkscope {

namespace {

/// Cuts that lie closer than this share of the size compete, and only the best is kept. It bounds the work per cut.
constexpr std::size_t grainsPerChunk = 24;

} // namespace

// This runs for every sentence at each step of a slider, so its common case is compiled as one function.
[[gnu::flatten]] std::span<CutCandidate> CandidateFinder::find(SentenceRange section) {
    pieces_.clear();
    repeated_ = 0;
    candidates_.clear();
    candidates_.reserve(section.end - section.start);
    Surroundings around;
    for (std::size_t i = section.start; i < section.end;) {
        const Outline::Place& place = outline_.places()[i];
        const bool startsLine = place.before < Boundary::Line || i == section.start;
        around = startsLine ? enterLine(i, section) : Surroundings{around.context, around.contextLength};
        const std::size_t next =
            startsLine && (place.isVerbatim() || place.parsed) ? addLargestWhole(i, section, around) : i;
        if (next > i)
            i = next;
        else
            addSentence(cutter_, i++, around, [this](const Piece& piece) { take(piece); });
    }
    return candidates_;
}

Surroundings CandidateFinder::enterLine(std::size_t sentence, SentenceRange section) {
    context_ = &contexts_.at(sentence);
    const std::size_t lead = std::max(contexts_.leadOf(sentence), section.start);
    if (lead == sentence)
        return {context_->text, context_->length};
    return {context_->text, context_->length, cutter_.spanOf({lead, sentence}).start, contexts_.at(lead).text};
}

[[gnu::noinline]] std::size_t CandidateFinder::addLargestWhole(std::size_t first, SentenceRange section,
                                                               const Surroundings& around) {
    const auto sink = [this](const Piece& piece) { take(piece); };
    const auto added = [&](SentenceRange whole) {
        return whole.start == first && whole.end <= section.end && addWhole(cutter_, whole, around, sink);
    };
    const Outline::Place& place = outline_.places()[first];
    if (place.isVerbatim() && added(outline_.blockAround(first)))
        return outline_.blockAround(first).end;
    if (place.parsed)
        for (const Outline::Unit& unit : outline_.unitsFrom(first))
            if (added(unit.lines))
                return unit.lines.end;
    return first;
}

void CandidateFinder::take(const Piece& piece) {
    forgetOldPieces();
    const std::size_t index = pieces_.size();
    pieces_.push_back(piece);
    const auto merge = [](Piece& into, const Piece& next) {
        into.span.end = next.span.end;
        into.to = next.to;
    };
    const std::size_t grain = cutter_.room / grainsPerChunk;
    const float cutCost = index == 0 ? -cost::chunk : cost::ofCutBefore(cutter_, piece);
    const std::size_t floor = index == 0 ? piece.span.start : overlapFloor(piece);
    if (index > 0 && cutCost >= candidates_.back().cutCost && piece.to - candidates_.back().piece.from < grain)
        return merge(candidates_.back().piece, piece);
    if (const std::size_t count = candidates_.size();
        count > 1 && cutCost < candidates_.back().cutCost &&
        candidates_.back().piece.to - candidates_[count - 2].piece.from < grain) {
        merge(candidates_[count - 2].piece, candidates_.back().piece);
        candidates_.pop_back();
    }
    candidates_.push_back({piece, cutCost, static_cast<std::uint32_t>(likelyOverlap(index, floor)), floor, context_});
    // The walk reads the text at its cuts alone, and would wait for memory at each.
    if (index > 0 && piece.before <= Boundary::Line) {
        __builtin_prefetch(cutter_.text.data() + piece.span.start);
        __builtin_prefetch(cutter_.text.data() + pieces_[repeated_].span.start);
    }
}

void CandidateFinder::forgetOldPieces() {
    const std::size_t needed = cutter_.overlap + 1;
    if (pieces_.size() < 8 * needed)
        return;
    const std::size_t old = pieces_.size() - needed;
    pieces_.erase(pieces_.begin(), pieces_.begin() + static_cast<std::ptrdiff_t>(old));
    repeated_ -= std::min(repeated_, old);
}

std::size_t CandidateFinder::overlapFloor(const Piece& piece) {
    for (; passed_ < piece.sentence; ++passed_)
        if (outline_.places()[passed_].barsOverlap())
            barrierEnd_ = outline_.sentences()[passed_].end;
    const bool insideBarrier = piece.before >= Boundary::Clause && outline_.places()[piece.sentence].barsOverlap();
    return piece.before == Boundary::Heading || insideBarrier ? piece.span.start : barrierEnd_;
}

std::size_t CandidateFinder::likelyOverlap(std::size_t index, std::size_t floor) {
    if (cutter_.overlap == 0 || index == 0 || floor >= pieces_[index - 1].span.end)
        return 0;
    const std::size_t end = pieces_[index - 1].to;
    repeated_ = std::max(repeated_, index - std::min(index, cutter_.overlap + 1));
    while (repeated_ < index && pieces_[repeated_].span.start < floor)
        ++repeated_;
    repeated_ += countWhile(index - repeated_,
                            [&](std::size_t i) { return pieces_[repeated_ + i].from + cutter_.overlap < end; });
    const Piece& first = pieces_[repeated_];
    return repeated_ == index || first.before >= Boundary::Clause ? cutter_.overlap : end - first.from + 1;
}

} // namespace chunkscope
