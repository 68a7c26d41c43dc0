#include "core/retrieval/scores/scorer.h"

#include "core/retrieval/scores/judge.h"
#include "core/retrieval/search/search_index.h"
#include "core/retrieval/work_share.h"

#include <algorithm>

namespace chunkscope {

namespace {

bool isAsked(const Question& question, const std::vector<EvidencePlace>& evidence) {
    return !question.question.empty() &&
           std::any_of(evidence.begin(), evidence.end(), std::mem_fn(&EvidencePlace::counts));
}

std::vector<std::string> queriesOf(const std::vector<Question>& questions, const Evidence& evidence) {
    std::vector<std::string> queries;
    for (std::size_t i = 0; i < questions.size(); ++i)
        if (isAsked(questions[i], evidence[i]))
            queries.push_back(questions[i].question);
    return queries;
}

} // namespace

/// The places of the evidence, with all that they depend on.
struct LocatedEvidence {
    std::vector<std::pair<std::string, std::weak_ptr<const Cleaned>>> texts;
    std::vector<Question> questions;
    Evidence evidence;

    bool isOf(const Collection& collection, const std::vector<Question>& asked) const {
        const auto isSame = [](const auto& text, const Member& member) {
            return text.first == member.docId && text.second.lock() == member.result.cleaned;
        };
        return asked == questions &&
               std::equal(texts.begin(), texts.end(), collection.begin(), collection.end(), isSame);
    }
};

struct Scorer::Kept {
    std::shared_ptr<SearchCache> cache = std::make_shared<SearchCache>();
    std::mutex mutex;
    std::shared_ptr<const SearchIndex> index;
    std::shared_ptr<const LocatedEvidence> located;
};

Estimate estimateRecall(const Evaluation& evaluation) {
    std::vector<double> recalls;
    for (const QuestionScore& score : evaluation.questions)
        if (score.asked)
            recalls.push_back(score.recall);
    return estimateMean(recalls);
}

Estimate recallLead(const Evaluation& b, const Evaluation& a) {
    std::vector<double> leads;
    for (std::size_t i = 0; i < a.questions.size(); ++i)
        if (a.questions[i].asked && b.questions[i].asked)
            leads.push_back(b.questions[i].recall - a.questions[i].recall);
    return estimateMean(leads);
}

Scorer::Scorer() : kept_(std::make_shared<Kept>()) {}

Scorer Scorer::branch() const {
    Scorer other;
    const std::lock_guard lock(kept_->mutex);
    other.kept_->cache = kept_->cache;
    other.kept_->located = kept_->located;
    return other;
}

std::shared_ptr<const SearchIndex> Scorer::indexOf(const Collection& collection, const Retrieval& retrieval) const {
    const std::lock_guard lock(kept_->mutex);
    if (!kept_->index || !kept_->index->serves(collection, retrieval)) {
        kept_->index = std::make_shared<const SearchIndex>(collection, retrieval, kept_->cache);
        kept_->cache->forgetUnused();
    }
    return kept_->index;
}

std::shared_ptr<const Evidence> Scorer::evidenceOf(const Collection& collection, const std::vector<Question>& questions,
                                                   const Work& work) const {
    std::unique_lock lock(kept_->mutex);
    std::shared_ptr<const LocatedEvidence> located = kept_->located;
    lock.unlock();
    if (!located || !located->isOf(collection, questions)) {
        LocatedEvidence fresh{{}, questions, locateEvidence(questions, sourcesOf(collection), work)};
        for (const Member& member : collection)
            fresh.texts.emplace_back(member.docId, member.result.cleaned);
        located = std::make_shared<const LocatedEvidence>(std::move(fresh));
        lock.lock();
        kept_->located = located;
    }
    return {located, &located->evidence};
}

Evaluation Scorer::evaluate(const Collection& collection, const std::vector<Question>& questions,
                            const Retrieval& retrieval, const Work& work, Accuracy accuracy) const {
    Evaluation evaluation{retrieval, evidenceOf(collection, questions, work)};
    const Evidence& evidence = *evaluation.evidence;
    const auto index = indexOf(collection, retrieval);
    const std::vector<std::string> queries = queriesOf(questions, evidence);
    const bool reranks = retrieval.reranker && accuracy != Accuracy::Estimated;
    const double embedding = !retrieval.embeds() ? 0 : reranks ? 0.3 : 1;
    if (!queries.empty()) {
        const char* activity = accuracy == Accuracy::Estimated ? "Embedding sentences" : "Embedding chunks";
        index->prepare(queries, retrieval, accuracy, shareOf(work, activity, 0, embedding));
        if (retrieval.embeds() || (retrieval.reranker && !reranks))
            evaluation.accuracy = accuracy;
    }

    const Judge judge(index->chunks(), retrieval.neighbours);
    const Work reranking = shareOf(work, "Reranking", embedding, 1);
    for (std::size_t i = 0; i < questions.size(); ++i) {
        work.throwIfStopped();
        QuestionScore& score = evaluation.questions.emplace_back(judge.scoreChunks(evidence[i]));
        score.unconfirmed = !questions[i].confirmed;
        if (!isAsked(questions[i], evidence[i]))
            continue;
        if (reranks)
            reranking.report({}, static_cast<double>(i) / static_cast<double>(questions.size()));
        const Ranking ranking = index->rank(questions[i].question, retrieval, accuracy, {work.stop});
        judge.addHits(score, evidence[i], takeHits(index->chunks(), ranking, retrieval));
        score.rank = ranking.bestRankOf(judge.findersOf(evidence[i]));
    }
    evaluation.scores = meanOf(evaluation.questions);
    return evaluation;
}

std::optional<Evaluation> Scorer::estimate(const Collection& collection, const std::vector<Question>& questions,
                                           const Retrieval& retrieval, const Work& work) const {
    const std::vector<std::string> queries = queriesOf(questions, *evidenceOf(collection, questions, work));
    const auto ready =
        queries.empty() ? Accuracy::Exact : indexOf(collection, retrieval)->readyAccuracy(queries, retrieval);
    return ready ? std::optional(evaluate(collection, questions, retrieval, work, *ready)) : std::nullopt;
}

Evaluation Scorer::refine(const Collection& collection, const std::vector<Question>& questions,
                          const Retrieval& retrieval, const std::function<void(const Evaluation&)>& improved,
                          const Work& work) const {
    try {
        for (const Accuracy step : {Accuracy::Estimated, Accuracy::Shortlisted}) {
            if (auto known = estimate(collection, questions, retrieval, work); known && !known->isEstimate())
                return *known;
            Evaluation evaluation = evaluate(collection, questions, retrieval, work, step);
            if (!evaluation.isEstimate())
                return evaluation;
            improved(evaluation);
        }
    } catch (const Error& error) {
        // A document with too many sentences to estimate from can still be scored exactly.
        if (error.code() != ErrorCode::Limit)
            throw;
    }
    return evaluate(collection, questions, retrieval, work);
}

std::vector<Hit> Scorer::search(const Collection& collection, const std::string& query, const Retrieval& retrieval,
                                const Work& work, Accuracy accuracy) const {
    const auto index = indexOf(collection, retrieval);
    return takeHits(index->chunks(), index->rank(query, retrieval, accuracy, work), retrieval);
}

std::optional<Accuracy> Scorer::readyAccuracy(const Collection& collection, const std::string& query,
                                              const Retrieval& retrieval) const {
    return indexOf(collection, retrieval)->readyAccuracy({query}, retrieval);
}

} // namespace chunkscope
