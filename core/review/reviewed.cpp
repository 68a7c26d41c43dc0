#include "core/review/reviewed.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/pipeline/budgeting.h"
#include "core/review/manual_cuts.h"

#include <algorithm>
#include <set>
#include <utility>

namespace chunkscope {

namespace {

using Standing = Placement::Standing;

/// Tells apart the chunks that verdicts were given on.
using AnchorKey = std::tuple<std::size_t, std::size_t, std::uint64_t, std::uint64_t>;

AnchorKey keyOf(const Anchor& anchor) {
    return {anchor.source.start, anchor.source.end, anchor.textHash, anchor.chunk};
}

Span cleanedSpan(const Result& result, Span source) {
    const std::string_view extracted = result.extracted->text;
    if (source.empty())
        return {};
    const Span span = result.cleaned->map.fromSource(
        {codePointStart(extracted, source.start), codePointStart(extracted, source.end)});
    return span.empty() ? Span() : trimmed(result.text(), span);
}

void makeCuts(Result& result, const std::vector<PlacedCut>& cuts, const Work& work) {
    if (cuts.empty() || result.chunks().empty())
        return;
    result.set = std::make_shared<const ChunkSet>(applyCuts(result, cuts));
    result.analysis =
        std::make_shared<const Analysis>(analyzeChunks(*result.measured, *result.set, result.recipe, work));
    result.budget = budgetOf(result, result.budget);
    if (std::exchange(result.inspection, nullptr))
        result = inspected(result, work);
}

Placement placeVerdict(const Result& result, const Verdict& verdict, Span source) {
    const Span span = cleanedSpan(result, source);
    const std::vector<Chunk>& chunks = result.chunks();
    const auto from =
        std::partition_point(chunks.begin(), chunks.end(), [&](const Chunk& c) { return c.span.end <= span.start; });
    const auto first = static_cast<std::size_t>(from - chunks.begin());
    const auto shared = [&](std::size_t i) {
        const Span both{std::max(span.start, chunks[i].span.start), std::min(span.end, chunks[i].span.end)};
        return both.empty() ? 0 : both.size();
    };

    std::size_t end = first;
    std::size_t best = first;
    for (; end < chunks.size() && chunks[end].span.start < span.end; ++end)
        if (shared(end) > shared(best) || chunks[end].span == span)
            best = end;
    if (span.empty() || first == end)
        return {};
    if (chunkDigest(result, best) == verdict.anchor.chunk)
        return {Standing::Fresh, chunks[best].span, {best}};

    const Anchor& anchor = verdict.anchor;
    const Span keptOut =
        verdict.judgement != Judgement::Exclude
            ? Span()
            : cleanedSpan(result, {source.start + anchor.sharedBefore,
                                   source.end - std::min<std::size_t>(source.end, anchor.sharedAfter)});
    Placement placement{Standing::Stale, span};
    for (std::size_t i = first; i < end; ++i)
        if (i == best || 2 * shared(i) > chunks[i].span.size() ||
            (!keptOut.empty() && keptOut.intersects(chunks[i].span)))
            placement.chunks.push_back(i);
    return placement;
}

/// On each chunk, an author's newest fresh verdict overrules their others.
void settle(AppliedReview& applied) {
    const std::vector<Verdict>& verdicts = applied.review.verdicts;
    std::map<std::pair<std::size_t, std::string_view>, std::size_t> newest;
    for (std::size_t i = 0; i < verdicts.size(); ++i)
        if (applied.verdicts[i].standing == Standing::Fresh)
            newest[{applied.verdicts[i].chunks.front(), verdicts[i].author}] = i;
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        Placement& placement = applied.verdicts[i];
        std::erase_if(placement.chunks, [&](std::size_t chunk) {
            const auto winner = newest.find({chunk, verdicts[i].author});
            return winner != newest.end() && winner->second != i;
        });
        if (placement.chunks.empty() && placement.standing != Standing::Lost)
            placement.standing = Standing::Overruled;
        for (const std::size_t chunk : placement.chunks)
            applied.byChunk[chunk].push_back(i);
    }
}

void count(AppliedReview& applied) {
    for (const auto* placements : {&applied.verdicts, &applied.cuts}) {
        applied.stale +=
            static_cast<std::size_t>(std::ranges::count(*placements, Standing::Stale, &Placement::standing));
        applied.lost += static_cast<std::size_t>(std::ranges::count(*placements, Standing::Lost, &Placement::standing));
    }
    for (const auto& [chunk, indexes] : applied.byChunk) {
        if (applied.judgementOf(chunk) != Judgement::Exclude)
            continue;
        ++applied.excluded;
        applied.staleExcluded += std::ranges::none_of(indexes, [&](std::size_t i) {
            return applied.review.verdicts[i].judgement == Judgement::Exclude &&
                   applied.verdicts[i].standing == Standing::Fresh;
        });
    }
}

} // namespace

const std::vector<std::size_t>& AppliedReview::on(std::size_t chunk) const {
    static const std::vector<std::size_t> none;
    const auto found = byChunk.find(chunk);
    return found == byChunk.end() ? none : found->second;
}

Judgement AppliedReview::judgementOf(std::size_t chunk) const {
    Judgement gravest = Judgement::None;
    for (const std::size_t index : on(chunk))
        gravest = std::max(gravest, review.verdicts[index].judgement);
    return gravest;
}

bool Result::isExcluded(std::size_t chunk) const {
    return review && review->judgementOf(chunk) == Judgement::Exclude;
}

Result reviewed(Result result, const Review& review, const Work& work) {
    if (review.empty())
        return result;
    std::vector<const Anchor*> anchors;
    anchors.reserve(review.cuts.size() + review.verdicts.size());
    for (const ManualCut& cut : review.cuts)
        anchors.push_back(&cut.anchor);
    for (const Verdict& verdict : review.verdicts)
        anchors.push_back(&verdict.anchor);
    const auto found = findAnchors(anchors, result.extracted->text);
    auto passage = found.begin();

    const auto applied = std::make_shared<AppliedReview>(AppliedReview{review});
    applied->corrections = placeCorrections(review.corrections, result.extracted->text);
    std::vector<PlacedCut> cuts;
    for (const ManualCut& cut : review.cuts) {
        Placement& placement = applied->cuts.emplace_back();
        const FoundPassage at = (passage++)->value_or(FoundPassage());
        if (const Span span = cleanedSpan(result, at.span); !span.empty()) {
            placement = {at.changed ? Standing::Stale : Standing::Fresh, span};
            cuts.push_back({cut.kind, span});
        }
    }
    makeCuts(result, cuts, work);

    for (const Verdict& verdict : review.verdicts) {
        work.throwIfStopped();
        applied->verdicts.push_back(placeVerdict(result, verdict, (passage++)->value_or(FoundPassage()).span));
    }
    settle(*applied);
    count(*applied);
    result.review = applied;
    return result;
}

Result runReviewed(Pipeline& pipeline, const Recipe& recipe, const Review& review, bool inspect, const Work& work) {
    applyCorrections(pipeline, recipe, review, work);
    const bool atOnce = inspect && review.cuts.empty();
    Result result = reviewed(atOnce ? pipeline.inspect(recipe, work) : pipeline.run(recipe, work), review, work);
    return inspect ? inspected(std::move(result), work) : result;
}

bool parentHoldsExcluded(const Result& result, std::size_t chunk) {
    if (!result.review || result.set->parents.empty())
        return false;
    const ChunkRange siblings = result.set->childrenOf(result.chunks()[chunk].parent);
    const auto& judged = result.review->byChunk;
    return std::any_of(judged.lower_bound(siblings.start), judged.lower_bound(siblings.end),
                       [&](const auto& entry) { return result.isExcluded(entry.first); });
}

std::vector<std::string> reviewWarnings(const Result& result) {
    std::vector<std::string> warnings;
    if (!result.review)
        return warnings;
    const AppliedReview& applied = *result.review;
    const auto pieces = [](std::size_t number) { return counted(number, "piece") + " of review work"; };
    if (applied.excluded > 0)
        warnings.push_back("Left out " + counted(applied.excluded, "chunk") + " that a reviewer excluded.");
    if (applied.staleExcluded > 0)
        warnings.push_back("Among them " + std::string(applied.staleExcluded == 1 ? "is " : "are ") +
                           counted(applied.staleExcluded, "chunk") +
                           " that changed after the verdict, and may hold other text too.");
    if (applied.excluded > 0 && !result.set->parents.empty())
        warnings.emplace_back("Chunks whose parent holds excluded text are exported without their parent.");
    if (applied.stale > 0)
        warnings.push_back("Chunks have changed under " + pieces(applied.stale) + ", now marked as stale.");
    using enum PlacedCorrection::Standing;
    if (const auto unapplied = std::ranges::count_if(
            applied.corrections, [](const PlacedCorrection& c) { return c.standing == Changed || c.standing == Lost; });
        unapplied > 0)
        warnings.push_back("Did not apply " + counted(static_cast<std::size_t>(unapplied), "correction") +
                           " whose passage has changed in the file or is gone.");
    if (applied.lost > 0)
        warnings.push_back("The text of " + pieces(applied.lost) + " is gone; the window's Review view lists it.");
    return warnings;
}

const Verdict* verdictBy(const Result& result, std::size_t chunk, std::string_view author) {
    const Verdict* latest = nullptr;
    if (result.review)
        for (const std::size_t index : result.review->on(chunk))
            if (const Verdict& verdict = result.review->review.verdicts[index]; verdict.author == author)
                latest = &verdict;
    return latest;
}

void judge(Review& review, const Result& result, std::size_t chunk, const std::string& author, Judgement judgement,
           const std::string& note) {
    judgeAll(review, result, {chunk}, author, {judgement, note});
}

void judgeAll(Review& review, const Result& result, const std::vector<std::size_t>& chunks, const std::string& author,
              const VerdictChange& change) {
    std::map<AnchorKey, const Verdict*> own;
    for (const Verdict& verdict : review.verdicts)
        if (verdict.author == author)
            own[keyOf(verdict.anchor)] = &verdict;

    const AnchorMaker anchors(result);
    std::vector<Verdict> given;
    std::set<AnchorKey> replaced;
    // For each of the result's verdicts, how many of its chunks are judged anew.
    std::map<std::size_t, std::size_t> covered;
    for (const std::size_t chunk : chunks) {
        Verdict verdict{
            .anchor = anchors.ofChunk(chunk), .author = author, .quote = quoteOf(result, result.chunks()[chunk].span)};
        const auto newest = own.find(keyOf(verdict.anchor));
        const Verdict* earlier = newest != own.end() ? newest->second : verdictBy(result, chunk, author);
        verdict.judgement = change.judgement.value_or(earlier != nullptr ? earlier->judgement : Judgement::None);
        verdict.note = trimmed(change.note.value_or(earlier != nullptr ? earlier->note : ""));
        const bool withdraws = verdict.judgement == Judgement::None && verdict.note.empty();
        replaced.insert(keyOf(verdict.anchor));
        if (result.review)
            for (const std::size_t index : result.review->on(chunk))
                if (const Verdict& old = result.review->review.verdicts[index];
                    old.author == author &&
                    (++covered[index] == result.review->verdicts[index].chunks.size() || withdraws))
                    replaced.insert(keyOf(old.anchor));
        if (!withdraws)
            given.push_back(std::move(verdict));
    }
    std::erase_if(review.verdicts, [&](const Verdict& earlier) {
        return earlier.author == author && replaced.contains(keyOf(earlier.anchor));
    });
    std::ranges::move(given, std::back_inserter(review.verdicts));
}

} // namespace chunkscope
