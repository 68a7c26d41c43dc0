#include "core/retrieval/scores/scorer.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Scores questions on one collection. Lengths are taken on a line along which all documents' code points lie in turn.
class Judge {
public:
    explicit Judge(const Collection& collection) : collection_(collection) {
        std::size_t base = 0;
        for (const Member& member : collection) {
            bases_.push_back(base);
            base += member.result.measured->chars.position(member.result.text().size());
            auto& reach = reaches_.emplace_back();
            for (const Chunk& chunk : member.result.chunks())
                reach.push_back(std::max(chunk.span.end, reach.empty() ? 0 : reach.back()));
        }
    }

    /// `search` is null for evidence without a question.
    QuestionScore score(const std::vector<Passage>& passages, ChunkSearch* search, std::size_t query) const {
        QuestionScore score;
        std::vector<Span> evidence;
        std::vector<Hit> holders;
        std::size_t removed = 0;
        for (const Passage& passage : passages) {
            score.passages += passage.counts() ? 1 : 0;
            removed += passage.removed;
            if (!passage.span.empty())
                evidence.push_back(onLine(passage.document, passage.span));
            score.isWhole.push_back(!passage.span.empty() && addHolders(passage, holders));
            score.whole += score.isWhole.back() ? 1 : 0;
        }
        if (score.passages == 0)
            return score;
        evidence = united(std::move(evidence));
        const auto wanted = static_cast<double>(totalLength(evidence) + removed);
        const std::vector<Span> holding = united(rangesOf(holders));
        const auto held = static_cast<double>(sharedLength(evidence, holding));
        score.precisionOmega = held / (wanted + static_cast<double>(totalLength(holding)) - held);
        if (search == nullptr)
            return score;

        const Relevance relevance = search->relevanceTo(query);
        const std::vector<Span> retrieved = rangesOf(search->retrieve(relevance));
        const auto taken = static_cast<double>(totalLength(retrieved));
        const auto inside = static_cast<double>(sharedLength(evidence, united(retrieved)));
        score.asked = true;
        score.recall = inside / wanted;
        score.precision = taken > 0 ? inside / taken : 0;
        score.iou = inside / (taken + wanted - inside);
        std::optional<std::size_t> best;
        for (const Hit& holder : holders) {
            const std::size_t number = search->numberOf(holder.document, holder.chunk);
            if (!best || std::pair(relevance[number], *best) > std::pair(relevance[*best], number))
                best = number;
        }
        if (best && relevance[*best] != unranked)
            score.rank = rankOf(relevance, *best);
        return score;
    }

private:
    Span onLine(std::size_t document, Span span) const {
        const Ruler& chars = collection_[document].result.measured->chars;
        return {bases_[document] + chars.position(span.start), bases_[document] + chars.position(span.end)};
    }

    std::vector<Span> rangesOf(const std::vector<Hit>& hits) const {
        std::vector<Span> ranges;
        for (const Hit& hit : hits) {
            const Span all = onLine(hit.document, collection_[hit.document].result.chunks()[hit.chunk].span);
            ranges.push_back(
                {all.start, all.start + static_cast<std::size_t>(static_cast<double>(all.size()) * hit.share)});
        }
        return ranges;
    }

    /// Adds the chunks that hold any of the passage, and tells whether one holds all.
    bool addHolders(const Passage& passage, std::vector<Hit>& holders) const {
        const std::vector<Chunk>& chunks = collection_[passage.document].result.chunks();
        const std::vector<std::size_t>& reach = reaches_[passage.document];
        bool whole = false;
        for (std::size_t i = std::upper_bound(reach.begin(), reach.end(), passage.span.start) - reach.begin();
             i < chunks.size() && chunks[i].span.start < passage.span.end; ++i) {
            if (chunks[i].span.intersects(passage.span))
                holders.push_back({passage.document, i});
            whole = whole || chunks[i].span.contains(passage.span);
        }
        return whole;
    }

    const Collection& collection_;
    std::vector<std::size_t> bases_;
    /// For each chunk, the furthest end so far.
    std::vector<std::vector<std::size_t>> reaches_;
};

} // namespace

Estimate recallLead(const Evaluation& b, const Evaluation& a) {
    std::vector<double> leads;
    for (std::size_t i = 0; i < a.questions.size(); ++i)
        if (a.questions[i].asked && b.questions[i].asked)
            leads.push_back(b.questions[i].recall - a.questions[i].recall);
    return estimateMean(leads);
}

void Scorer::follow(const Collection& collection) {
    decltype(texts_) texts;
    for (const Member& member : collection)
        texts.emplace_back(member.docId, member.result.cleaned);
    if (texts == texts_)
        return;
    std::map<const Cleaned*, std::shared_ptr<const WordIndex>> known;
    for (std::size_t i = 0; i < texts_.size(); ++i)
        known[texts_[i].second.get()] = words_[i];
    words_.clear();
    for (const auto& [docId, text] : texts)
        words_.push_back(known[text.get()]);
    texts_ = std::move(texts);
    evidence_ = nullptr;
}

ChunkSearch Scorer::searchOf(const Collection& collection, std::vector<std::string> queries, const Retrieval& retrieval,
                             const Work& work) {
    for (std::size_t i = 0; i < collection.size(); ++i) {
        work.throwIfStopped();
        if (!words_[i])
            words_[i] = std::make_shared<const WordIndex>(collection[i].result.text(), work);
    }
    return {collection, words_, retrieval, std::move(queries), work};
}

Evaluation Scorer::evaluate(const Collection& collection, const std::vector<Question>& questions,
                            const Retrieval& retrieval, const Work& work) {
    follow(collection);
    if (!evidence_ || questions != questions_) {
        evidence_ = std::make_shared<const Evidence>(locateEvidence(questions, sourcesOf(collection), work));
        questions_ = questions;
    }
    const auto isAsked = [&](std::size_t i) {
        const auto& passages = (*evidence_)[i];
        return !questions[i].question.empty() &&
               std::any_of(passages.begin(), passages.end(), std::mem_fn(&Passage::counts));
    };
    std::vector<std::string> queries;
    for (std::size_t i = 0; i < questions.size(); ++i)
        if (isAsked(i))
            queries.push_back(questions[i].question);
    std::optional<ChunkSearch> search;
    if (!queries.empty())
        search.emplace(searchOf(collection, std::move(queries), retrieval, work));

    const Judge judge(collection);
    Evaluation evaluation{retrieval, evidence_};
    for (std::size_t i = 0, query = 0; i < questions.size(); ++i) {
        work.throwIfStopped();
        evaluation.questions.push_back(isAsked(i) ? judge.score((*evidence_)[i], &*search, query++)
                                                  : judge.score((*evidence_)[i], nullptr, 0));
    }
    evaluation.scores = meanOf(evaluation.questions);
    return evaluation;
}

std::vector<Hit> Scorer::search(const Collection& collection, const std::string& query, const Retrieval& retrieval,
                                const Work& work) {
    follow(collection);
    ChunkSearch search = searchOf(collection, {query}, retrieval, work);
    return search.retrieve(search.relevanceTo(0));
}

} // namespace chunkscope
