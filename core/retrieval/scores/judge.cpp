#include "core/retrieval/scores/judge.h"

#include <algorithm>

namespace chunkscope {

namespace {

std::size_t answerCount(const Judge::Places& evidence) {
    return evidence.empty() ? 0 : evidence.back().answer + 1;
}

} // namespace

Judge::Judge(const ChunkList& chunks, std::size_t neighbours) : chunks_(chunks), neighbours_(neighbours) {
    std::size_t base = 0;
    reaches_.reserve(chunks.size());
    for (const ChunkList::Text& text : chunks.texts()) {
        bases_.push_back(base);
        base += text.measured->chars.position(text.cleaned->document.text.size());
        std::size_t reach = 0;
        for (const Chunk& chunk : text.set->chunks)
            reaches_.push_back(reach = std::max(reach, chunk.span.end));
    }
}

Span Judge::onLine(std::size_t document, Span span) const {
    const Ruler& chars = chunks_.texts()[document].measured->chars;
    return {bases_[document] + chars.position(span.start), bases_[document] + chars.position(span.end)};
}

std::vector<Span> Judge::rangesOf(const std::vector<Hit>& hits) const {
    std::vector<Span> ranges;
    for (const Hit& hit : hits) {
        const std::size_t first = ranges.size();
        std::size_t length = 0;
        for (const Span piece : hit.returned)
            length += ranges.emplace_back(onLine(hit.document, piece)).size();
        auto left = static_cast<std::size_t>(static_cast<double>(length) * hit.share);
        for (std::size_t i = first; i < ranges.size(); ++i) {
            ranges[i].end = ranges[i].start + std::min(left, ranges[i].size());
            left -= ranges[i].size();
        }
    }
    return ranges;
}

std::pair<std::vector<Span>, double> Judge::wantedBy(const Places& evidence, std::size_t answer) const {
    std::vector<Span> ranges;
    std::size_t removed = 0;
    for (const EvidencePlace& passage : evidence) {
        removed += passage.answer == answer ? passage.removed : 0;
        if (passage.answer == answer && !passage.span.empty())
            ranges.push_back(onLine(passage.document, passage.span));
    }
    ranges = united(std::move(ranges));
    return {ranges, static_cast<double>(totalLength(ranges) + removed)};
}

std::vector<std::size_t> Judge::holdersOf(const EvidencePlace& passage) const {
    std::vector<std::size_t> holders;
    if (passage.span.empty())
        return holders;
    const std::vector<Chunk>& chunks = chunks_.texts()[passage.document].set->chunks;
    const std::size_t* const reach = reaches_.data() + chunks_.numberOf({passage.document, 0});
    for (std::size_t i = std::upper_bound(reach, reach + chunks.size(), passage.span.start) - reach;
         i < chunks.size() && chunks[i].span.start < passage.span.end; ++i)
        if (chunks[i].span.intersects(passage.span))
            holders.push_back(i);
    return holders;
}

std::vector<std::size_t> Judge::findersOf(const Places& evidence) const {
    std::vector<std::size_t> numbers;
    for (const EvidencePlace& passage : evidence) {
        const std::vector<std::size_t> holders = holdersOf(passage);
        if (holders.empty())
            continue;
        const auto finds = [&](std::size_t chunk) {
            return chunks_.returnedBy({passage.document, chunk}, neighbours_).span.intersects(passage.span);
        };
        std::size_t chunk = holders.front();
        while (chunk > 0 && finds(chunk - 1))
            --chunk;
        const std::size_t count = chunks_.texts()[passage.document].set->chunks.size();
        for (; chunk < count && (chunk <= holders.back() || finds(chunk)); ++chunk)
            if (finds(chunk))
                numbers.push_back(chunks_.numberOf({passage.document, chunk}));
    }
    return numbers;
}

QuestionScore Judge::scoreChunks(const Places& evidence) const {
    QuestionScore best;
    best.isWhole.resize(evidence.size());
    for (std::size_t answer = 0; answer < answerCount(evidence); ++answer) {
        std::size_t passages = 0;
        std::size_t whole = 0;
        std::vector<Span> holding;
        for (std::size_t i = 0; i < evidence.size(); ++i) {
            const EvidencePlace& passage = evidence[i];
            if (passage.answer != answer || !passage.counts())
                continue;
            for (const std::size_t chunk : holdersOf(passage)) {
                const Span returned = chunks_.returnedBy({passage.document, chunk}, neighbours_).span;
                holding.push_back(onLine(passage.document, returned));
                best.isWhole[i] = best.isWhole[i] || returned.contains(passage.span);
            }
            ++passages;
            whole += best.isWhole[i] ? 1 : 0;
        }
        if (passages == 0 || (best.passages > 0 && whole * best.passages <= best.whole * passages))
            continue;
        const auto [ranges, wanted] = wantedBy(evidence, answer);
        holding = united(std::move(holding));
        const auto held = static_cast<double>(sharedLength(ranges, holding));
        best.passages = passages;
        best.whole = whole;
        best.precisionOmega = held / (wanted + static_cast<double>(totalLength(holding)) - held);
    }
    return best;
}

void Judge::addHits(QuestionScore& score, const Places& evidence, const std::vector<Hit>& hits) const {
    const std::vector<Span> retrieved = rangesOf(hits);
    const auto taken = static_cast<double>(totalLength(retrieved));
    const std::vector<Span> covered = united(retrieved);
    score.asked = false;
    for (std::size_t answer = 0; answer < answerCount(evidence); ++answer) {
        const auto [ranges, wanted] = wantedBy(evidence, answer);
        const auto inside = static_cast<double>(sharedLength(ranges, covered));
        if (wanted == 0 || (score.asked && inside / wanted <= score.recall))
            continue;
        score.asked = true;
        score.answer = answer;
        score.recall = inside / wanted;
        score.precision = taken > 0 ? inside / taken : 0;
        score.iou = inside / (taken + wanted - inside);
    }
}

double Judge::shareReturned(const EvidencePlace& passage, const std::vector<Hit>& hits) const {
    if (passage.span.empty())
        return 0;
    const Span range = onLine(passage.document, passage.span);
    return static_cast<double>(sharedLength({range}, united(rangesOf(hits)))) / static_cast<double>(range.size());
}

} // namespace chunkscope
