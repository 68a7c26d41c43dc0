#include "core/retrieval/search/hits.h"

#include "core/base/utf8.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// The pieces of a span that none of the earlier hits in its document has returned, without those that are blank.
std::vector<Span> notYetReturned(Span span, std::string_view text, std::size_t document, const std::vector<Hit>& hits) {
    std::vector<Span> taken;
    for (const Hit& hit : hits)
        for (const Span piece : hit.returned)
            if (hit.document == document && piece.intersects(span))
                taken.push_back(piece);
    std::sort(taken.begin(), taken.end());
    taken.push_back({span.end, span.end});
    std::vector<Span> pieces;
    std::size_t from = span.start;
    for (const Span piece : taken) {
        if (piece.start > from && !trimmed(text, {from, piece.start}).empty())
            pieces.push_back({from, piece.start});
        from = std::max(from, piece.end);
    }
    return pieces;
}

Hit hitOf(const ChunkList& chunks, RankedChunk ranked, std::size_t neighbours, const std::vector<Hit>& better) {
    const ChunkList::Place place = chunks.placeOf(ranked.number);
    const ChunkList::Text& text = chunks.texts()[place.document];
    const ChunkList::Returned all = chunks.returnedBy(place, neighbours);
    Hit hit{.document = place.document, .chunk = place.chunk, .score = ranked.score, .context = all.context};
    if (!chunks.expands(place.document, neighbours)) {
        hit.returned = {all.span};
        hit.tokens = text.analysis->chunks[place.chunk].tokens;
        return hit;
    }
    hit.returned = notYetReturned(all.span, text.cleaned->document.text, place.document, better);
    // Text that only goes on from an earlier hit needs no context of its own.
    if (!hit.returned.empty() && hit.returned.front().start != all.span.start)
        hit.context = 0;
    const Ruler& tokens = text.measured->tokens;
    for (const Span piece : hit.returned)
        hit.tokens += piece == hit.returned.front()
                          ? tokens.lengthAfter(text.set->contexts[hit.context], piece) + tokens.overhead()
                          : tokens.length(piece);
    return hit;
}

} // namespace

std::vector<Hit> takeHits(const ChunkList& chunks, const std::vector<RankedChunk>& order, const Retrieval& retrieval) {
    std::vector<Hit> hits;
    const bool byTokens = retrieval.budget > 0;
    std::size_t left = retrieval.budget;
    for (std::size_t i = 0; i < order.size() && (byTokens ? left > 0 : i < retrieval.topK); ++i) {
        Hit hit = hitOf(chunks, order[i], retrieval.neighbours, hits);
        if (hit.returned.empty())
            continue;
        hit.rank = i + 1;
        if (byTokens && hit.tokens > left)
            hit.share = static_cast<double>(left) / static_cast<double>(hit.tokens);
        left -= std::min(left, hit.tokens);
        hits.push_back(std::move(hit));
    }
    return hits;
}

std::vector<Hit> takeHits(const ChunkList& chunks, const Ranking& ranking, const Retrieval& retrieval) {
    if (retrieval.budget == 0)
        return takeHits(chunks, ranking.best(retrieval.topK), retrieval);
    // Twice as many as fit if they are of the mean size, which is nearly always enough.
    const std::size_t tokens = std::max<std::size_t>(chunks.tokens(), 1);
    for (std::size_t depth = 2 + std::min(retrieval.budget, tokens) * 2 * chunks.size() / tokens;; depth *= 4) {
        const std::vector<RankedChunk> order = ranking.best(depth);
        std::vector<Hit> hits = takeHits(chunks, order, retrieval);
        std::size_t spent = 0;
        for (const Hit& hit : hits)
            spent += hit.tokens;
        if (spent >= retrieval.budget || order.size() < depth)
            return hits;
    }
}

} // namespace chunkscope
