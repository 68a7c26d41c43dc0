#include "core/retrieval/labelling/labels.h"

#include "core/base/utf8.h"
#include "core/retrieval/words/term_keys.h"
#include "core/retrieval/words/terms.h"

#include <algorithm>
#include <set>

namespace chunkscope {

namespace {

/// About two sentences.
constexpr std::size_t shortAnswerBytes = 320;

void takeAsEvidence(Question& question, const Candidate* candidate) {
    question.evidence.clear();
    question.spans.clear();
    question.docId.clear();
    if (candidate == nullptr)
        return;
    question.evidence = {candidate->text};
    question.spans = {candidate->span};
    question.docId = candidate->docId;
}

} // namespace

Candidate candidateAt(const Member& member, Span span, double score) {
    span = trimmed(member.result.text(), span);
    return {member.docId, sourceRangeOf(member.source(), span), std::string(span.of(member.result.text())), score};
}

void offerCandidates(Question& question, std::vector<Candidate> candidates) {
    question.candidates = std::move(candidates);
    question.confirmed = false;
    question.unanswerable = false;
    takeAsEvidence(question, question.candidates.empty() ? nullptr : &question.candidates.front());
}

void confirmCandidate(Question& question, std::size_t candidate) {
    if (candidate < question.candidates.size())
        takeAsEvidence(question, &question.candidates[candidate]);
    question.candidates.clear();
    question.confirmed = !question.evidence.empty() || question.unanswerable;
}

void rejectCandidate(Question& question, std::size_t candidate) {
    std::vector<Candidate> rest = question.candidates;
    if (candidate < rest.size())
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(candidate));
    offerCandidates(question, std::move(rest));
    if (!question.evidence.empty() || question.otherAnswers.empty())
        return;
    // An answer that a person added outlives the suggestions.
    const Answer added = question.otherAnswers.front();
    question.otherAnswers.erase(question.otherAnswers.begin());
    question.evidence = added.evidence;
    question.spans = added.spans;
    question.docId = added.docId;
    question.confirmed = true;
}

EvidencePlace placeOf(const Candidate& candidate, const Collection& collection) {
    const Question asEvidence{.evidence = {candidate.text}, .spans = {candidate.span}, .docId = candidate.docId};
    return locateEvidence({asEvidence}, sourcesOf(collection)).front().front();
}

bool widenCandidate(Question& question, std::size_t candidate, Widen side, const Collection& collection) {
    std::vector<Candidate> candidates = question.candidates;
    const EvidencePlace place = placeOf(candidates.at(candidate), collection);
    if (place.span.empty())
        return false;
    const Member& member = collection[place.document];
    const std::vector<Span>& sentences = member.result.measured->outline.sentences();
    Span wider = place.span;
    const auto after =
        std::partition_point(sentences.begin(), sentences.end(), [&](Span each) { return each.end <= wider.end; });
    const auto within =
        std::partition_point(sentences.begin(), sentences.end(), [&](Span each) { return each.start < wider.start; });
    if (side == Widen::After && after != sentences.end())
        wider.end = after->end;
    if (side == Widen::Before && within != sentences.begin())
        wider.start = std::prev(within)->start;
    if (wider == place.span)
        return false;
    candidates[candidate] = candidateAt(member, wider, candidates[candidate].score);
    offerCandidates(question, std::move(candidates));
    return true;
}

void markUnanswerable(Question& question) {
    offerCandidates(question, {});
    question.otherAnswers.clear();
    question.confirmed = true;
    question.unanswerable = true;
}

Span likelyAnswerIn(const Member& member, Span hit, std::string_view question) {
    const std::string& text = member.result.text();
    const Outline& outline = member.result.measured->outline;
    TermKeys keys(stemmerFor("auto", member.result.cleaned->language));
    const auto keysOf = [&](std::string_view words) {
        std::set<TermKey> found;
        forEachTerm(words, [&](const std::string& term, std::size_t) { found.insert(keys.of(term)); });
        return found;
    };
    std::vector<Span> sentences;
    std::vector<std::set<TermKey>> terms;
    for (std::size_t i = outline.sentenceAt(hit.start);
         i < outline.sentences().size() && outline.sentences()[i].start < hit.end; ++i) {
        const Span whole = outline.sentences()[i];
        if (outline.places()[i].kind != BlockKind::Heading)
            terms.push_back(keysOf(
                sentences.emplace_back(Span{std::max(whole.start, hit.start), std::min(whole.end, hit.end)}).of(text)));
    }
    // A word of the question counts for less the more of the sentences have it.
    std::vector<double> scores(sentences.size());
    for (const TermKey key : keysOf(question)) {
        const auto has = [&](const std::set<TermKey>& own) { return own.contains(key); };
        const auto holding = static_cast<double>(std::count_if(terms.begin(), terms.end(), has));
        for (std::size_t i = 0; i < sentences.size(); ++i)
            scores[i] += has(terms[i]) ? 1 / holding : 0;
    }
    if (sentences.empty())
        return hit;
    const std::size_t best = std::max_element(scores.begin(), scores.end()) - scores.begin();
    // An answer tends to follow the words that name its subject.
    Span answer = sentences[best];
    for (std::size_t i = best + 1; i < sentences.size() && sentences[i].end - answer.start <= shortAnswerBytes; ++i)
        answer.end = sentences[i].end;
    return answer;
}

bool addAnswer(Question& question, const Member& member, Span span) {
    const Candidate candidate = candidateAt(member, span);
    const Answer answer{{candidate.text}, {candidate.span}, candidate.docId};
    const std::vector<Answer> known = question.answers();
    if (candidate.text.empty() || std::find(known.begin(), known.end(), answer) != known.end())
        return false;
    if (question.evidence.empty()) {
        offerCandidates(question, {candidate});
        confirmCandidate(question, 0);
    } else {
        question.otherAnswers.push_back(answer);
    }
    return true;
}

} // namespace chunkscope
