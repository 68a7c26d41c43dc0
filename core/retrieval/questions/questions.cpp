#include "core/retrieval/questions/questions.h"

#include <algorithm>
#include <tuple>

namespace chunkscope {

std::string_view describe(Origin origin) {
    switch (origin) {
    case Origin::Written:
        return "Written for a selected passage";
    case Origin::Imported:
        return "Imported from a list";
    case Origin::Drafted:
        return "Drafted by a chat model";
    case Origin::File:
        break;
    }
    return "From a question file";
}

std::vector<Answer> Question::answers() const {
    std::vector<Answer> all;
    if (!evidence.empty())
        all.push_back({evidence, spans, docId});
    all.insert(all.end(), otherAnswers.begin(), otherAnswers.end());
    return all;
}

bool Question::mayQuote(std::string_view document) const {
    const auto fits = [&](const auto& part) { return part.docId.empty() || part.docId == document; };
    return fits(*this) || std::any_of(otherAnswers.begin(), otherAnswers.end(), fits) ||
           std::any_of(candidates.begin(), candidates.end(), fits);
}

void Question::renameDocument(const std::string& from, const std::string& to) {
    const auto rename = [&](auto& part) { part.docId = part.docId == from ? to : part.docId; };
    rename(*this);
    std::for_each(otherAnswers.begin(), otherAnswers.end(), rename);
    std::for_each(candidates.begin(), candidates.end(), rename);
}

void Question::forEachText(const std::function<void(std::string&)>& visit) {
    visit(question);
    std::for_each(evidence.begin(), evidence.end(), visit);
    for (Answer& answer : otherAnswers)
        std::for_each(answer.evidence.begin(), answer.evidence.end(), visit);
    for (Candidate& candidate : candidates)
        visit(candidate.text);
}

bool Question::operator==(const Question& other) const {
    const auto fields = [](const Question& q) {
        return std::tie(q.question, q.evidence, q.spans, q.docId, q.otherAnswers, q.confirmed, q.unanswerable,
                        q.candidates, q.origin, q.otherFields);
    };
    return fields(*this) == fields(other);
}

} // namespace chunkscope
