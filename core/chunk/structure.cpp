#include "core/chunk/contexts.h"
#include "core/chunk/cut_costs.h"
#include "core/chunk/pieces.h"

#include <algorithm>
#include <limits>

namespace chunkscope {

namespace {

/// Cuts that lie closer than this share of the size compete, and only the best is kept. It bounds the work per cut.
constexpr std::size_t grainsPerChunk = 24;
/// Within this many units of the limit, positions do not tell whether text fits, and it is measured.
constexpr std::size_t doubt = 2;

/// Chooses all cuts of a section together: first the cheapest way to its end from every possible cut, by the ruler's
/// positions; then a walk from its start that takes the cheapest step whose exact length fits.
class SectionPacker {
public:
    SectionPacker(Cutter& cutter, std::span<const float> shifts)
        : cutter_(cutter), outline_(cutter.outline), shifts_(shifts),
          contexts_(cutter.text, cutter.outline, cutter.ruler, cutter.options),
          minSize_(std::min(cutter.options.minSize.of(cutter.options.size), cutter.room)) {}

    void pack(Span sentences) {
        pieces_.clear();
        divide(sentences);
        chooseCandidates();
        plan();
        walk();
    }

private:
    /// A piece, or several small ones, with what it means to start a chunk there.
    struct Candidate {
        Piece piece;
        float cutCost = 0;
        /// How much a chunk that starts here will repeat, by positions.
        std::size_t overlap = 0;
        /// Overlap does not reach before this offset.
        std::size_t floor = 0;
        /// Of the best chunks from here to the section's end, with the cut before the first.
        double costToEnd = 0;
    };

    void divide(Span sentences) {
        for (std::size_t i = sentences.start; i < sentences.end;) {
            const Contexts::Context& context = contexts_.at(i);
            Company company{context.text, context.length};
            if (const std::size_t lead = std::max(contexts_.leadOf(i), sentences.start); lead < i) {
                company.leadStart = outline_.sentences()[lead].start;
                company.leadContext = contexts_.at(lead).text;
            }
            const Span block = outline_.blockAround(i);
            if (i == block.start && outline_.places()[i].isVerbatim() && addWhole(cutter_, block, company, pieces_))
                i = block.end;
            else
                addSentence(cutter_, i++, company, pieces_);
        }
    }

    void chooseCandidates() {
        candidates_.clear();
        const std::size_t grain = cutter_.room / grainsPerChunk;
        const auto merge = [](Piece& into, const Piece& next) {
            into.span.end = next.span.end;
            into.to = next.to;
        };
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            const Piece& piece = pieces_[i];
            const float cutCost = i == 0 ? -cost::chunk : cost::ofCutBefore(cutter_, piece, shifts_);
            const std::size_t floor = i == 0 ? piece.span.start : overlapFloor(piece);
            if (i > 0 && cutCost >= candidates_.back().cutCost && piece.to - candidates_.back().piece.from < grain) {
                merge(candidates_.back().piece, piece);
                continue;
            }
            if (const std::size_t count = candidates_.size();
                count > 1 && cutCost < candidates_.back().cutCost &&
                candidates_.back().piece.to - candidates_[count - 2].piece.from < grain) {
                merge(candidates_[count - 2].piece, candidates_.back().piece);
                candidates_.pop_back();
            }
            candidates_.push_back({piece, cutCost, likelyOverlap(i, floor), floor});
        }
    }

    /// Overlap crosses no heading, and enters no table or code. Is called for a section's pieces in order.
    std::size_t overlapFloor(const Piece& piece) {
        for (; passed_ < piece.sentence; ++passed_)
            if (outline_.places()[passed_].barsOverlap())
                barrierEnd_ = outline_.sentences()[passed_].end;
        const bool insideBarrier = piece.before >= Boundary::Clause && outline_.places()[piece.sentence].barsOverlap();
        return piece.before == Boundary::Heading || insideBarrier ? piece.span.start : barrierEnd_;
    }

    std::size_t likelyOverlap(std::size_t index, std::size_t floor) const {
        if (cutter_.overlap == 0 || index == 0 || floor >= pieces_[index - 1].span.end)
            return 0;
        const std::size_t end = pieces_[index - 1].to;
        const auto last = pieces_.begin() + static_cast<std::ptrdiff_t>(index);
        const auto near = last - static_cast<std::ptrdiff_t>(std::min(index, cutter_.overlap + 1));
        const auto first = std::partition_point(near, last, [&](const Piece& piece) {
            return piece.span.start < floor || piece.from + cutter_.overlap < end;
        });
        return first == last || first->before >= Boundary::Clause ? cutter_.overlap : end - first->from + 1;
    }

    /// Calls `visit(last, cost)` for each candidate with which a chunk that starts at `first` may end. Overlap makes
    /// way for the first sentence and for the first paragraph, and for nothing else.
    template <class Visit>
    void forEachEnd(std::size_t first, std::size_t overlap, const Visit& visit) {
        const Piece& start = candidates_[first].piece;
        const Contexts::Context& context = contexts_.at(start.sentence);
        const std::size_t room = cutter_.room;
        const double perUnit = 1.0 / static_cast<double>(room);
        bool inFirstParagraph = start.before <= Boundary::Line;
        for (std::size_t last = first; last < candidates_.size(); ++last) {
            const Piece& end = candidates_[last].piece;
            const std::size_t bare = context.length + end.to - start.from;
            if (last > first && bare > room + doubt)
                return;
            const bool endsSection = last + 1 == candidates_.size();
            const Candidate& next = candidates_[endsSection ? last : last + 1];
            const bool endsFirstParagraph =
                inFirstParagraph && (endsSection || next.piece.before <= Boundary::ListItem);
            inFirstParagraph = inFirstParagraph && !endsFirstParagraph;
            if (last > first &&
                ((!endsFirstParagraph && overlap > 0 && bare + overlap > room) ||
                 (bare + doubt > room && !cutter_.fits({start.span.start, end.span.end}, context.text))))
                continue;
            const double unused = static_cast<double>(room - std::min(room, bare + overlap)) * perUnit;
            visit(last, cost::chunk + cost::emptiness * unused * unused +
                            (end.to - start.from < minSize_ ? cost::tiny : 0) + (endsSection ? 0 : next.costToEnd));
        }
    }

    void plan() {
        for (std::size_t first = candidates_.size(); first-- > 0;) {
            cutter_.work.throwIfStopped();
            double best = std::numeric_limits<double>::max();
            forEachEnd(first, candidates_[first].overlap,
                       [&](std::size_t, double cost) { best = std::min(best, cost); });
            candidates_[first].costToEnd = best + candidates_[first].cutCost;
        }
    }

    void walk() {
        std::vector<std::pair<double, std::size_t>> ends;
        for (std::size_t first = 0; first < candidates_.size();) {
            const Candidate& start = candidates_[first];
            std::string_view context = contexts_.at(start.piece.sentence).text;
            if (!context.empty() && !cutter_.fits(start.piece.span, context))
                context = {};
            ends.clear();
            forEachEnd(first, start.overlap, [&](std::size_t last, double cost) { ends.emplace_back(cost, last); });

            const auto spanTo = [&](std::size_t last) {
                return Span{start.piece.span.start, candidates_[last].piece.span.end};
            };
            auto best = std::min_element(ends.begin(), ends.end());
            while (best->second > first && !cutter_.fits(spanTo(best->second), context)) {
                ends.erase(best);
                best = std::min_element(ends.begin(), ends.end());
            }
            const Span fresh = spanTo(best->second);
            cutter_.add({overlapStart(cutter_, fresh, context, start.floor), fresh.end}, context);
            first = best->second + 1;
        }
    }

    Cutter& cutter_;
    const Outline& outline_;
    std::span<const float> shifts_;
    Contexts contexts_;
    std::size_t minSize_;
    std::vector<Piece> pieces_;
    std::vector<Candidate> candidates_;
    /// The sentences before `passed_` were looked at for the last heading, table or code, which ends at `barrierEnd_`.
    std::size_t passed_ = 0;
    std::size_t barrierEnd_ = 0;
};

/// The sentences at which a chunk must start, and then their number. What is too small to stand alone stays with the
/// section after it, or at the document's end with the one before.
std::vector<std::size_t> sectionStarts(const Cutter& cutter) {
    const std::vector<Span>& sentences = cutter.outline.sentences();
    const auto& places = cutter.outline.places();
    std::vector<std::size_t> starts{0};
    const auto standsAlone = [&](std::size_t end) {
        return places[end - 1].kind != BlockKind::Heading &&
               cutter.ruler.length({sentences[starts.back()].start, sentences[end - 1].end}) >=
                   cutter.options.minSize.of(cutter.options.size);
    };
    for (std::size_t i = 1; i < sentences.size(); ++i)
        if (places[i].kind == BlockKind::Heading && standsAlone(i))
            starts.push_back(i);
    if (starts.size() > 1 && !standsAlone(sentences.size()))
        starts.pop_back();
    starts.push_back(sentences.size());
    return starts;
}

} // namespace

void packSections(Cutter& cutter, std::span<const float> shifts) {
    const std::vector<std::size_t> starts = sectionStarts(cutter);
    SectionPacker packer(cutter, shifts);
    for (std::size_t i = 0; i + 1 < starts.size(); ++i)
        packer.pack({starts[i], starts[i + 1]});
}

} // namespace chunkscope
