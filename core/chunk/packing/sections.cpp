#include "core/chunk/packing/candidates.h"
#include "core/chunk/packing/count_while.h"
#include "core/chunk/packing/cut_costs.h"
#include "core/chunk/packing/packers.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Within this many units of the limit, positions do not tell whether text fits, and it is measured.
constexpr double doubt = 2;

/// Two numbers that the processor works on at once.
using Pair = double __attribute__((vector_size(2 * sizeof(double))));

/// Chooses all cuts of a section together: first the cheapest way to its end from every possible cut, by the ruler's
/// positions; then a walk from its start that takes the cheapest step whose exact length fits.
class SectionPacker {
public:
    explicit SectionPacker(Cutter& cutter)
        : cutter_(cutter), finder_(cutter),
          minSize_(static_cast<double>(std::min(cutter.options.minSize.of(cutter.options.size), cutter.room))),
          room_(static_cast<double>(cutter.room)), perUnit_(1 / room_) {}

    void pack(SentenceRange sentences) {
        candidates_ = finder_.find(sentences);
        plan();
        walk();
    }

private:
    /// The cost of a chunk, and of all after it, by where it ends.
    struct Pricing {
        double perUnit;
        /// The positions at which it would be full, and no longer tiny.
        double fullAt;
        double grownAt;

        /// Takes one end or a Pair of them.
        template <class Number>
        Number operator()(Number to, Number restCost) const {
            constexpr Number zero{};
            const Number gap = fullAt - to;
            const Number unused = (gap > zero ? gap : zero) * perUnit;
            return double{cost::chunk} + double{cost::emptiness} * unused * unused +
                   (to < grownAt ? zero + double{cost::tiny} : zero) + restCost;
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

    [[gnu::noinline]] bool fitsExactly(std::size_t first, std::size_t last) const {
        const CutCandidate& start = candidates_[first];
        return cutter_.fits({start.piece.span.start, candidates_[last].piece.span.end}, start.context->text);
    }

    Reach reachOf(std::size_t first) {
        const CutCandidate& start = candidates_[first];
        const double limit = start.piece.from + room_ - static_cast<std::uint32_t>(start.context->length);
        const auto fits = [&](std::size_t last) {
            return ends_[last] + doubt <= limit || (ends_[last] <= limit + doubt && fitsExactly(first, last));
        };
        const double fullAt = limit - static_cast<double>(start.overlap);
        const double most = start.overlap > 0 ? fullAt : limit + doubt;
        // The reach of the candidate before or after is a step or two away.
        reached_ = std::clamp(reached_, first, ends_.size() - 1);
        while (reached_ + 1 < ends_.size() && ends_[reached_ + 1] <= most)
            ++reached_;
        reached_ -= countWhile(reached_ - first, [&](std::size_t i) { return ends_[reached_ - i] > most; });
        while (reached_ > first && !fits(reached_))
            --reached_;
        const bool further = start.paragraphEnd > reached_ && start.piece.before <= Boundary::Line;
        return {{perUnit_, fullAt, start.piece.from + minSize_},
                reached_,
                further && fits(start.paragraphEnd) ? start.paragraphEnd : reached_};
    }

    double priceOf(const Pricing& pricing, std::size_t last) const { return pricing(ends_[last], restCosts_[last]); }

    /// The least that a chunk which starts with `first` costs, with all after it.
    double leastPrice(std::size_t first, const Reach& reach) const {
        Pair best = Pair{} + priceOf(reach.pricing, reach.also);
        for (std::size_t i = reach.last; i > first; i -= std::min<std::size_t>(i, 2)) {
            const Pair price = reach.pricing(Pair{ends_[i - 1], ends_[i]}, Pair{restCosts_[i - 1], restCosts_[i]});
            best = best < price ? best : price;
        }
        return std::min(std::min(best[0], best[1]), priceOf(reach.pricing, first));
    }

    [[gnu::flatten]] void plan() {
        ends_.resize(candidates_.size());
        restCosts_.resize(candidates_.size());
        reached_ = ends_.size();
        double restCost = 0;
        std::size_t paragraphEnd = candidates_.size() - 1;
        for (std::size_t first = candidates_.size(); first-- > 0;) {
            cutter_.work.throwIfStopped();
            CutCandidate& start = candidates_[first];
            ends_[first] = start.piece.to;
            restCosts_[first] = restCost;
            start.paragraphEnd = paragraphEnd;
            restCost = leastPrice(first, reachOf(first)) + start.cutCost;
            paragraphEnd = start.piece.before <= Boundary::ListItem ? first - 1 : paragraphEnd;
        }
    }

    void walk() {
        for (std::size_t first = 0; first < candidates_.size();) {
            refused_.clear();
            std::size_t last = cheapestEnd(first);
            for (; !addChunk(first, last); last = cheapestEnd(first))
                refused_.push_back(last);
            first = last + 1;
        }
    }

    /// The candidate with which a chunk that starts with `first` best ends. Of equal ones, it is the earliest.
    std::size_t cheapestEnd(std::size_t first) {
        const Reach reach = reachOf(first);
        std::size_t best = first;
        double least = priceOf(reach.pricing, first);
        const auto offer = [&](std::size_t last) {
            if (!refused_.empty() && std::ranges::find(refused_, last) != refused_.end())
                return;
            const double price = priceOf(reach.pricing, last);
            best = price < least ? last : best;
            least = std::min(least, price);
        };
        for (std::size_t last = first + 1; last <= reach.last; ++last)
            offer(last);
        offer(reach.also);
        return best;
    }

    /// Adds the chunk from one candidate to another if its exact length fits. A single candidate is always added.
    bool addChunk(std::size_t first, std::size_t last) {
        const CutCandidate& start = candidates_[first];
        const Contexts::Context& full = *start.context;
        const bool hasRoom = full.text.empty() || surelyFits(cutter_, start.piece, full.length) ||
                             cutter_.fits(start.piece.span, full.text);
        const std::string_view context = hasRoom ? full.text : std::string_view();
        const Span fresh{start.piece.span.start, candidates_[last].piece.span.end};
        std::optional<Chunk> chunk = overlappingChunk(cutter_, fresh, context, start.floor);
        if (!chunk)
            chunk = cutter_.within(fresh, context);
        if (chunk)
            cutter_.addMeasured(*chunk, context);
        else if (last == first)
            cutter_.add(fresh, context);
        return chunk || last == first;
    }

    Cutter& cutter_;
    CandidateFinder finder_;
    double minSize_;
    double room_;
    double perUnit_;
    std::span<CutCandidate> candidates_;
    // What it means to end a chunk with the candidate of the same index. Kept apart, for the planner's inner loop.
    /// The position.
    std::vector<double> ends_;
    /// The cost of the cut after it, and of the best chunks from there to the section's end.
    std::vector<double> restCosts_;
    /// The ends that turned out not to fit, for the chunk that the walk is at.
    std::vector<std::size_t> refused_;
    /// The candidate at which `reachOf` last ended its search.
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
