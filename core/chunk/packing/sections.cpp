#include "core/chunk/packing/cut_costs.h"
#include "core/chunk/packing/packers.h"
#include "core/chunk/packing/pieces.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Cuts that lie closer than this share of the size compete, and only the best is kept. It bounds the work per cut.
constexpr std::size_t grainsPerChunk = 24;
/// Within this many units of the limit, positions do not tell whether text fits, and it is measured.
constexpr double doubt = 2;

/// Chooses all cuts of a section together: first the cheapest way to its end from every possible cut, by the ruler's
/// positions; then a walk from its start that takes the cheapest step whose exact length fits.
class SectionPacker {
public:
    explicit SectionPacker(Cutter& cutter)
        : cutter_(cutter), outline_(cutter.outline), contexts_(cutter.contexts),
          minSize_(std::min(cutter.options.minSize.of(cutter.options.size), cutter.room)),
          passed_(cutter.sentences().start) {}

    void pack(SentenceRange sentences) {
        pieces_.clear();
        repeated_ = 0;
        candidates_.clear();
        candidates_.reserve(sentences.end - sentences.start);
        divide(sentences);
        plan();
        walk();
    }

private:
    /// A piece, or several small ones, with what it means to start a chunk there.
    struct Candidate {
        Piece piece;
        float cutCost = 0;
        /// How much a chunk that starts here will repeat, by positions.
        std::uint32_t overlap = 0;
        /// Overlap does not reach before this offset.
        std::size_t floor = 0;
        /// The candidate with which its paragraph ends.
        std::size_t paragraphEnd = 0;
    };

    /// What it means to end a chunk with the candidate of the same index. Kept apart, for the planner's inner loop.
    struct End {
        double to = 0;
        /// Of the cut after it, and of the best chunks from there to the section's end.
        double restCost = 0;
    };

    /// A cost, and the candidate with which the chunk would end.
    using Offer = std::pair<double, std::size_t>;

    void divide(SentenceRange sentences) {
        Surroundings around;
        for (std::size_t i = sentences.start; i < sentences.end;) {
            if (outline_.places()[i].before >= Boundary::Line && i > sentences.start) {
                addSentence(cutter_, i++, {around.context, around.contextLength}, sink_);
                continue;
            }
            const Contexts::Context& context = contexts_.at(i);
            around = {context.text, context.length};
            if (const std::size_t lead = std::max(contexts_.leadOf(i), sentences.start); lead < i) {
                around.leadStart = cutter_.spanOf({lead, i}).start;
                around.leadContext = contexts_.at(lead).text;
            }
            i = addLargestWhole(i, sentences, around);
        }
    }

    /// Adds the table, code, definition or sentence that starts with sentence `first`, whichever is the largest that
    /// fits, and gives the sentence after it.
    std::size_t addLargestWhole(std::size_t first, SentenceRange section, const Surroundings& around) {
        const auto added = [&](SentenceRange whole) {
            return whole.start == first && whole.end <= section.end && addWhole(cutter_, whole, around, sink_);
        };
        const Outline::Place& place = outline_.places()[first];
        if (place.isVerbatim() && added(outline_.blockAround(first)))
            return outline_.blockAround(first).end;
        if (place.parsed)
            for (const Outline::Unit& unit : outline_.unitsFrom(first))
                if (added(unit.lines))
                    return unit.lines.end;
        addSentence(cutter_, first, around, sink_);
        return first + 1;
    }

    /// Makes the section's next piece a candidate, or a part of the last one.
    void take(const Piece& piece) {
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
        candidates_.push_back({piece, cutCost, static_cast<std::uint32_t>(likelyOverlap(index, floor)), floor});
        // The walk reads the text at its cuts alone, and would wait for memory at each.
        if (index > 0 && piece.before <= Boundary::Line) {
            __builtin_prefetch(cutter_.text.data() + piece.span.start);
            __builtin_prefetch(cutter_.text.data() + pieces_[repeated_].span.start);
        }
    }

    void forgetOldPieces() {
        const std::size_t needed = cutter_.overlap + 1;
        if (pieces_.size() < 8 * needed)
            return;
        const std::size_t old = pieces_.size() - needed;
        pieces_.erase(pieces_.begin(), pieces_.begin() + static_cast<std::ptrdiff_t>(old));
        repeated_ -= std::min(repeated_, old);
    }

    /// Overlap crosses no heading, and enters no table or code. Is called for a section's pieces in order.
    std::size_t overlapFloor(const Piece& piece) {
        for (; passed_ < piece.sentence; ++passed_)
            if (outline_.places()[passed_].barsOverlap())
                barrierEnd_ = outline_.sentences()[passed_].end;
        const bool insideBarrier = piece.before >= Boundary::Clause && outline_.places()[piece.sentence].barsOverlap();
        return piece.before == Boundary::Heading || insideBarrier ? piece.span.start : barrierEnd_;
    }

    /// Is called for a section's pieces in order.
    std::size_t likelyOverlap(std::size_t index, std::size_t floor) {
        if (cutter_.overlap == 0 || index == 0 || floor >= pieces_[index - 1].span.end)
            return 0;
        const std::size_t end = pieces_[index - 1].to;
        repeated_ = std::max(repeated_, index - std::min(index, cutter_.overlap + 1));
        while (repeated_ < index &&
               (pieces_[repeated_].span.start < floor || pieces_[repeated_].from + cutter_.overlap < end))
            ++repeated_;
        const Piece& first = pieces_[repeated_];
        return repeated_ == index || first.before >= Boundary::Clause ? cutter_.overlap : end - first.from + 1;
    }

    /// The cost of a chunk, and of all after it, by where it ends.
    struct Pricing {
        double perUnit;
        /// The positions at which it would be full, and no longer tiny.
        double fullAt;
        double grownAt;

        double operator()(const End& end) const {
            const double unused = std::max(0.0, fullAt - end.to) * perUnit;
            return cost::chunk + cost::emptiness * unused * unused + (end.to < grownAt ? cost::tiny : 0) + end.restCost;
        }
    };

    /// What a chunk that starts with a candidate may end with. Overlap makes way for the first sentence and for the
    /// first paragraph, and for nothing else.
    struct Reach {
        Pricing pricing;
        /// All candidates from the first to this one.
        std::size_t last;
        /// And this one, unless it is `last`.
        std::size_t also;
    };

    Reach reachOf(std::size_t first) {
        const Candidate& start = candidates_[first];
        const Contexts::Context& context = contexts_.at(start.piece.sentence);
        const double room = static_cast<double>(cutter_.room);
        const double limit = start.piece.from + room - static_cast<double>(context.length);
        const auto fits = [&](std::size_t last) {
            return ends_[last].to + doubt <= limit ||
                   (ends_[last].to <= limit + doubt &&
                    cutter_.fits({start.piece.span.start, candidates_[last].piece.span.end}, context.text));
        };
        const double fullAt = limit - static_cast<double>(start.overlap);
        const double most = start.overlap > 0 ? fullAt : limit + doubt;
        // The reach of the candidate before or after is a step or two away.
        reached_ = std::clamp(reached_, first, ends_.size() - 1);
        while (reached_ + 1 < ends_.size() && ends_[reached_ + 1].to <= most)
            ++reached_;
        while (reached_ > first && (ends_[reached_].to > most || !fits(reached_)))
            --reached_;
        const bool further = start.piece.before <= Boundary::Line && start.paragraphEnd > reached_;
        return {{1 / room, fullAt, static_cast<double>(start.piece.from + minSize_)},
                reached_,
                further && fits(start.paragraphEnd) ? start.paragraphEnd : reached_};
    }

    void plan() {
        ends_.resize(candidates_.size());
        reached_ = ends_.size();
        double restCost = 0;
        std::size_t paragraphEnd = candidates_.size() - 1;
        for (std::size_t first = candidates_.size(); first-- > 0;) {
            cutter_.work.throwIfStopped();
            Candidate& start = candidates_[first];
            ends_[first] = {static_cast<double>(start.piece.to), restCost};
            start.paragraphEnd = paragraphEnd;
            const Reach reach = reachOf(first);
            double best = reach.pricing(ends_[reach.also]);
            for (std::size_t last = first; last <= reach.last; ++last)
                best = std::min(best, reach.pricing(ends_[last]));
            restCost = best + start.cutCost;
            if (start.piece.before <= Boundary::ListItem)
                paragraphEnd = first - 1;
        }
    }

    void walk() {
        std::vector<Offer> offers;
        for (std::size_t first = 0; first < candidates_.size();) {
            const Candidate& start = candidates_[first];
            const Contexts::Context& full = contexts_.at(start.piece.sentence);
            const bool hasRoom = full.text.empty() || surelyFits(cutter_, start.piece, full.length) ||
                                 cutter_.fits(start.piece.span, full.text);
            const std::string_view context = hasRoom ? full.text : std::string_view();
            offers.clear();
            const Reach reach = reachOf(first);
            for (std::size_t last = first; last <= reach.last; ++last)
                offers.emplace_back(reach.pricing(ends_[last]), last);
            if (reach.also != reach.last)
                offers.emplace_back(reach.pricing(ends_[reach.also]), reach.also);

            first = addCheapest(first, context, offers) + 1;
        }
    }

    /// Adds the chunk with the cheapest of the ends that fits, and gives that end. The first candidate is always taken.
    std::size_t addCheapest(std::size_t first, std::string_view context, std::vector<Offer>& offers) {
        const Candidate& start = candidates_[first];
        for (;;) {
            const auto best = std::min_element(offers.begin(), offers.end());
            const std::size_t last = best->second;
            const Span fresh{start.piece.span.start, candidates_[last].piece.span.end};
            std::optional<Chunk> chunk = overlappingChunk(cutter_, fresh, context, start.floor);
            if (!chunk)
                chunk = cutter_.within(fresh, context);
            if (chunk)
                cutter_.addMeasured(*chunk, context);
            else if (last == first)
                cutter_.add(fresh, context);
            if (chunk || last == first)
                return last;
            offers.erase(best);
        }
    }

    Cutter& cutter_;
    const Outline& outline_;
    Contexts& contexts_;
    std::size_t minSize_;
    const PieceSink sink_ = [this](const Piece& piece) { take(piece); };
    /// The last pieces, as far back as an overlap can reach.
    std::vector<Piece> pieces_;
    std::vector<Candidate> candidates_;
    std::vector<End> ends_;
    /// The sentences before `passed_` were looked at for the last heading, table or code, which ends at `barrierEnd_`.
    std::size_t passed_;
    std::size_t barrierEnd_ = 0;
    /// Where `likelyOverlap` and `reachOf` last ended their searches: a piece, and a candidate.
    std::size_t repeated_ = 0;
    std::size_t reached_ = 0;
};

/// The sentences at which a chunk must start, and then the end of the last. What is too small to stand alone stays with
/// the section after it, or at the document's end with the one before.
std::vector<std::size_t> sectionStarts(const Cutter& cutter) {
    const SentenceRange all = cutter.sentences();
    const auto& places = cutter.outline.places();
    std::vector<std::size_t> starts{all.start};
    const auto standsAlone = [&](std::size_t end) {
        return places[end - 1].kind != BlockKind::Heading && cutter.ruler.length(cutter.spanOf({starts.back(), end})) >=
                                                                 cutter.options.minSize.of(cutter.options.size);
    };
    for (std::size_t i = all.start + 1; i < all.end; ++i)
        if (places[i].kind == BlockKind::Heading && standsAlone(i))
            starts.push_back(i);
    if (starts.size() > 1 && !standsAlone(all.end))
        starts.pop_back();
    starts.push_back(all.end);
    return starts;
}

} // namespace

void packSections(Cutter& cutter) {
    const std::vector<std::size_t> starts = sectionStarts(cutter);
    SectionPacker packer(cutter);
    for (std::size_t i = 0; i + 1 < starts.size(); ++i)
        packer.pack({starts[i], starts[i + 1]});
}

} // namespace chunkscope
