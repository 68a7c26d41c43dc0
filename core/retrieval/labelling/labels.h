#pragma once

#include "core/retrieval/collection.h"

// What a person does to a question's evidence. `candidate` indexes the question's candidates. None of these runs a
// model, so they may be called on the GUI thread.
namespace chunkscope {

/// A span of the cleaned text as a candidate.
Candidate candidateAt(const Member& member, Span span, double score = 0);

/// Gives the question these candidates, and the first of them as evidence that is not confirmed.
void offerCandidates(Question& question, std::vector<Candidate> candidates);

/// "This is the answer": the candidate becomes the confirmed evidence, and the others go. For a question without
/// candidates, it confirms the evidence that it has.
void confirmCandidate(Question& question, std::size_t candidate);

/// "Not this one": the next takes its place. After the last, the question waits for evidence and is in no score.
void rejectCandidate(Question& question, std::size_t candidate);

enum class Widen { Before, After };

/// Takes in one more sentence, or the rest of one that it cuts. False if the document has none on that side, or the
/// candidate is in none of the documents.
bool widenCandidate(Question& question, std::size_t candidate, Widen side, const Collection& collection);

/// Where a candidate is in the cleaned text of the collection, to show it there.
EvidencePlace placeOf(const Candidate& candidate, const Collection& collection);

/// "There is no answer": the question stays listed, without evidence, and is in no score.
void markUnanswerable(Question& question);

/// The few sentences of a hit that share most with the question: what `addAnswer` should be given for "This answers it
/// too", and what to highlight beside that button. A whole chunk as evidence would favour the recipe that cut it.
Span likelyAnswerIn(const Member& member, Span hit, std::string_view question);

/// "This answers it too": a span of the cleaned text becomes one more answer. For a question without evidence it
/// becomes the confirmed evidence. False if the question has that answer already.
bool addAnswer(Question& question, const Member& member, Span span);

} // namespace chunkscope
