#include "core/retrieval/scores/diagnosis.h"

#include "core/analyze/duplicates.h"
#include "core/base/wording.h"
#include "core/retrieval/scores/judge.h"
#include "core/retrieval/search/search_index.h"

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

struct ReasonInfo {
    std::string_view name;
    std::string_view summary;
};

constexpr std::array<ReasonInfo, 13> reasons{{
    {"", ""},
    {"no-answer", "The documents have no answer"},
    {"no-evidence", "It has no evidence yet"},
    {"not-located", "The evidence is in none of the documents"},
    {"cleaned", "Cleaning removed the evidence"},
    {"garbled", "The text is garbled"},
    {"past-model-limit", "The model never reads that part of the chunk"},
    {"cut-in-two", "The evidence is cut in two"},
    {"copies", "Near copies of one chunk rank higher"},
    {"just-past-cutoff", "Just past the token budget"},
    {"neighbour", "A neighbouring chunk was retrieved instead"},
    {"no-shared-word", "It shares no word with the question"},
    {"ranked-low", "Other chunks rank higher"},
}};
static_assert(reasons.size() == static_cast<std::size_t>(MissReason::RankedLow) + 1);

/// How far down the ranking copies are looked for.
constexpr std::size_t copiesDepth = 100;

/// Half as much again: what "just past" means.
Retrieval withMoreRoom(Retrieval retrieval) {
    retrieval.budget += (retrieval.budget + 1) / 2;
    retrieval.topK += (retrieval.topK + 1) / 2;
    return retrieval;
}

std::string describeRanks(const Diagnosis& diagnosis, const Ranking& ranking, const Retrieval& retrieval) {
    const auto byWords = diagnosis.lexicalRank ? "By words it ranks " + grouped(*diagnosis.lexicalRank)
                                               : std::string("By words it is not found");
    std::string text = ranking.dense.empty()     ? byWords
                       : ranking.lexical.empty() ? "By meaning it ranks "
                                                 : byWords + ", and by meaning it ranks ";
    text += diagnosis.denseRank ? grouped(*diagnosis.denseRank) + "." : ".";
    if (diagnosis.hybridRank)
        text += " Together they rank it " + grouped(*diagnosis.hybridRank) + ".";
    if (!ranking.reranked.empty() && diagnosis.rank)
        text += *diagnosis.rank <= ranking.reranked.size()
                    ? " The reranker puts it at " + grouped(*diagnosis.rank) + "."
                    : " The reranker sees only the first " + grouped(retrieval.rerankDepth) + ".";
    return text;
}

/// Looks into one question that was asked.
class Examination {
public:
    Examination(const ChunkList& chunks, const Judge& judge, const Retrieval& retrieval, const Judge::Places& evidence,
                Ranking ranking)
        : chunks_(chunks), judge_(judge), retrieval_(retrieval), evidence_(evidence), ranking_(std::move(ranking)),
          hits_(takeHits(chunks, ranking_, retrieval)) {}

    Diagnosis result(const QuestionScore& score) const {
        const std::vector<std::size_t> finders = judge_.findersOf(evidence_);
        Diagnosis diagnosis{.lexicalRank = bestRankOf(ranking_.lexical, finders),
                            .denseRank = bestRankOf(ranking_.dense, finders),
                            .hybridRank = bestRankOf(ranking_.hybrid, finders),
                            .rank = score.rank,
                            .hits = hits_};
        if (!finders.empty())
            diagnosis.ranks = describeRanks(diagnosis, ranking_, retrieval_);
        for (std::size_t i = 0; i < hits_.size(); ++i)
            if (std::none_of(evidence_.begin(), evidence_.end(), [&](const EvidencePlace& passage) {
                    Hit whole = hits_[i];
                    whole.share = 1;
                    return judge_.shareReturned(passage, {whole}) > 0;
                }))
                diagnosis.instead.push_back(i);

        const std::size_t passage = passageToShow(score);
        const std::vector<std::size_t> holders = judge_.holdersOf(evidence_[passage]);
        diagnosis.passage = passage;
        if (!holders.empty())
            diagnosis.chunk = {evidence_[passage].document, holders.front()};
        if (score.isMissed())
            diagnosis.reason = reasonFor(evidence_[passage], score.isWhole[passage], holders);
        return diagnosis;
    }

private:
    std::size_t passageToShow(const QuestionScore& score) const {
        std::optional<std::size_t> first;
        for (std::size_t i = 0; i < evidence_.size(); ++i) {
            if (evidence_[i].answer != score.answer || !evidence_[i].counts())
                continue;
            if (score.isMissed() && judge_.shareReturned(evidence_[i], hits_) < QuestionScore::foundFrom)
                return i;
            first = first.value_or(i);
        }
        return first.value_or(0);
    }

    bool wouldFind(const std::vector<Hit>& hits) const {
        QuestionScore score;
        judge_.addHits(score, evidence_, hits);
        return score.isFound();
    }

    /// Whether most of the passage lies where the embedding model has stopped reading, in every chunk that holds it.
    bool isPastLimit(const EvidencePlace& passage, const std::vector<std::size_t>& holders) const {
        const Analysis& analysis = *chunks_.texts()[passage.document].analysis;
        return retrieval_.embeds() && !holders.empty() &&
               std::all_of(holders.begin(), holders.end(), [&](std::size_t chunk) {
                   const Span unread = analysis.chunks[chunk].truncated;
                   return !unread.empty() && unread.start <= passage.span.start + passage.span.size() / 2;
               });
    }

    /// Whether the evidence would be retrieved if each text counted once, or a copy of its own chunk took its place.
    bool isCrowdedOut() const {
        const std::vector<std::size_t> finders = judge_.findersOf(evidence_);
        const std::vector<RankedChunk> order = ranking_.best(copiesDepth);
        DuplicateFinder copies(DedupeOptions().threshold);
        std::vector<RankedChunk> distinct;
        for (const RankedChunk& chunk : order) {
            const auto [document, index] = chunks_.placeOf(chunk.number);
            const ChunkList::Text& text = chunks_.texts()[document];
            const std::optional<Twin> twin = copies.add(text.set->chunks[index].span.of(text.cleaned->document.text));
            const bool findsIt = std::find(finders.begin(), finders.end(), chunk.number) != finders.end();
            if (twin && findsIt && !hits_.empty() && twin->index < hits_.back().rank)
                return true;
            if (!twin || findsIt)
                distinct.push_back(chunk);
        }
        return distinct.size() < order.size() && wouldFind(takeHits(chunks_, distinct, retrieval_));
    }

    MissReason reasonFor(const EvidencePlace& passage, bool isWhole, const std::vector<std::size_t>& holders) const {
        if (passage.state == EvidencePlace::State::Removed)
            return MissReason::Cleaned;
        const bool isCut = !isWhole && holders.size() > 1;
        const bool inLastHit = !hits_.empty() && hits_.back().share < 1 && hits_.back().document == passage.document &&
                               hits_.back().returned.back().contains(passage.span);
        if (inLastHit)
            return MissReason::JustPastCutoff;
        if (!holders.empty() &&
            chunks_.texts()[passage.document].analysis->chunks[holders.front()].findings.has(Finding::Garbled))
            return MissReason::Garbled;
        if (isPastLimit(passage, holders))
            return MissReason::PastModelLimit;
        if (isCut && judge_.shareReturned(passage, hits_) > 0)
            return MissReason::CutInTwo;
        if (isCrowdedOut())
            return MissReason::Copies;
        if (wouldFind(takeHits(chunks_, ranking_, withMoreRoom(retrieval_))))
            return MissReason::JustPastCutoff;
        if (!holders.empty() && std::any_of(hits_.begin(), hits_.end(), [&](const Hit& hit) {
                return hit.document == passage.document &&
                       (hit.chunk + 1 == holders.front() || hit.chunk == holders.back() + 1);
            }))
            return MissReason::Neighbour;
        if (isCut)
            return MissReason::CutInTwo;
        return !retrieval_.embeds() && !holders.empty() && !ranking_.bestRankOf(judge_.findersOf({passage}))
                   ? MissReason::NoSharedWord
                   : MissReason::RankedLow;
    }

    const ChunkList& chunks_;
    const Judge& judge_;
    const Retrieval& retrieval_;
    const Judge::Places& evidence_;
    Ranking ranking_;
    std::vector<Hit> hits_;
};

Diagnosis withoutSearch(const Question& question, const Judge::Places& evidence, const Judge& judge) {
    if (evidence.empty())
        return {question.unanswerable ? MissReason::NoAnswer : MissReason::NoEvidence};
    Diagnosis diagnosis{.passage = 0};
    if (std::none_of(evidence.begin(), evidence.end(), std::mem_fn(&EvidencePlace::counts)))
        diagnosis.reason = MissReason::NotLocated;
    if (const std::vector<std::size_t> holders = judge.holdersOf(evidence.front()); !holders.empty())
        diagnosis.chunk = {evidence.front().document, holders.front()};
    return diagnosis;
}

} // namespace

std::string_view nameOf(MissReason reason) {
    return reasons.at(static_cast<std::size_t>(reason)).name;
}

std::vector<Diagnosis> diagnose(const Scorer& scorer, const Collection& collection,
                                const std::vector<Question>& questions, const Evaluation& evaluation,
                                const Work& work) {
    const Retrieval& retrieval = evaluation.retrieval;
    const auto index = scorer.indexOf(collection, retrieval);
    const Judge judge(index->chunks(), retrieval.neighbours);
    std::vector<Diagnosis> all;
    for (std::size_t i = 0; i < questions.size(); ++i) {
        work.throwIfStopped();
        const Judge::Places& evidence = (*evaluation.evidence)[i];
        const QuestionScore& score = evaluation.questions[i];
        Diagnosis& diagnosis = all.emplace_back(
            score.asked ? Examination(index->chunks(), judge, retrieval, evidence,
                                      index->rank(questions[i].question, retrieval, evaluation.accuracy, work))
                              .result(score)
                        : withoutSearch(questions[i], evidence, judge));
        diagnosis.summary = diagnosis.reason == MissReason::JustPastCutoff && retrieval.budget == 0
                                ? "Just past the top " + grouped(retrieval.topK)
                                : std::string(reasons.at(static_cast<std::size_t>(diagnosis.reason)).summary);
    }
    return all;
}

} // namespace chunkscope
