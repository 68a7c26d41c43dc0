#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/platform/files.h"
#include "core/retrieval/questions/json_lines_input.h"
#include "core/retrieval/questions/questions.h"

#include <nlohmann/json.hpp>

#include <array>
#include <cmath>
#include <optional>

namespace chunkscope {

namespace {

constexpr double largestOffset = 1e15;

/// Origin::File is the absence of the field.
constexpr std::array<std::pair<Origin, const char*>, 3> originNames{
    {{Origin::Written, "written"}, {Origin::Imported, "imported"}, {Origin::Drafted, "drafted"}}};

[[noreturn]] void refuse(std::string cause, std::string remedy) {
    throw Error(ErrorCode::Damaged, std::move(cause), std::move(remedy));
}

/// Removes a field from the object and gives its value; null if it is absent.
JsonObject take(JsonObject& object, const std::string& name) {
    for (const auto& field : object.items())
        if (field.key() != name && asciiLower(trimmed(field.key())) == name && !object.contains(name))
            refuse("The field \"" + field.key() + "\" is misspelt.", "Name it \"" + name + "\".");
    JsonObject value = object.value(name, JsonObject());
    object.erase(name);
    return value;
}

std::string takeText(JsonObject& object, const std::string& name) {
    const JsonObject value = take(object, name);
    if (!value.is_null() && !value.is_string())
        refuse("\"" + name + "\" is not a string.", "Put it in double quotes.");
    return value.is_null() ? std::string() : std::string(trimmed(value.get_ref<const std::string&>()));
}

std::vector<std::string> passagesOf(const JsonObject& value) {
    constexpr const char* remedy = R"(Quote the passages that answer the question, as "evidence": ["...", "..."].)";
    if (value.empty())
        refuse("There is no \"evidence\".", remedy);
    std::vector<std::string> passages;
    for (const JsonObject& passage : value.is_array() ? value : JsonObject::array({value})) {
        const std::string which = "Passage " + std::to_string(passages.size() + 1) + " of \"evidence\"";
        if (!passage.is_string())
            refuse(which + " is not a string.", remedy);
        if (trimmed(passages.emplace_back(passage.get<std::string>())).empty())
            refuse(which + " is blank.", remedy);
    }
    return passages;
}

/// Data frames write whole numbers as 12.0.
bool isOffset(const JsonObject& value) {
    const double number = value.is_number() ? value.get<double>() : -1;
    return number >= 0 && number <= largestOffset && number == std::floor(number);
}

std::vector<CharRange> spansOf(const JsonObject& value, std::size_t passages) {
    constexpr const char* remedy = R"(Give one [start, end] for each passage, as [[120, 184]], or leave "spans" out.)";
    if (!value.is_null() && !value.is_array())
        refuse("\"spans\" is not an array.", remedy);
    std::vector<CharRange> spans;
    for (const JsonObject& span : value) {
        const std::string which = "Span " + std::to_string(spans.size() + 1);
        if (!span.is_array() || span.size() != 2 || !isOffset(span[0]) || !isOffset(span[1]))
            refuse(which + " is not a pair of whole numbers from 0.", remedy);
        spans.push_back({span[0].get<std::size_t>(), span[1].get<std::size_t>()});
        if (spans.back().end <= spans.back().start)
            refuse(which + " does not end after its start.", remedy);
    }
    if (!spans.empty() && spans.size() != passages)
        refuse("\"spans\" has " + counted(spans.size(), "span") + " for " + counted(passages, "passage") + ".", remedy);
    return spans;
}

/// Removes a field and gives what `read` makes of it. Question files are older than the fields that are read this way,
/// and may use their names for something else: where `read` refuses the value, it stays among the unknown fields.
template <class Read>
auto takeIfOurs(JsonObject& object, const std::string& name, const Read& read)
    -> std::optional<decltype(read(object))> {
    if (!object.contains(name))
        return std::nullopt;
    try {
        auto value = read(object[name]);
        object.erase(name);
        return value;
    } catch (const JsonObject::exception&) {
        return std::nullopt;
    }
}

void takeOrigin(JsonObject& object, Question& question) {
    const JsonObject value = object.value("origin", JsonObject());
    for (const auto& [origin, name] : originNames)
        if (value == name) {
            question.origin = origin;
            object.erase("origin");
        }
}

std::vector<Candidate> candidatesOf(const JsonObject& list) {
    std::vector<Candidate> candidates;
    for (const JsonObject& each : list.get_ref<const JsonObject::array_t&>()) {
        const JsonObject& span = each.at("span");
        candidates.push_back({each.at("doc_id"), {span.at(0), span.at(1)}, each.at("text"), each.at("score")});
    }
    return candidates;
}

std::vector<Answer> otherAnswersOf(const JsonObject& list) {
    std::vector<Answer> answers;
    for (JsonObject each : list.get_ref<const JsonObject::array_t&>()) {
        Answer& answer = answers.emplace_back(Answer{passagesOf(each.at("evidence"))});
        answer.spans = spansOf(take(each, "spans"), answer.evidence.size());
        answer.docId = takeText(each, "doc_id");
    }
    return answers;
}

Question questionOf(JsonObject object, std::size_t line) {
    const auto flag = [](const JsonObject& value) { return value.get<bool>(); };
    Question question{.question = takeText(object, "question"), .line = line};
    question.confirmed = takeIfOurs(object, "confirmed", flag).value_or(true);
    const JsonObject evidence = take(object, "evidence");
    question.unanswerable = evidence.empty() && takeIfOurs(object, "no_answer", flag).value_or(false);
    const bool mayLackEvidence = !question.question.empty() && (question.unanswerable || !question.confirmed);
    if (!evidence.empty() || !mayLackEvidence)
        question.evidence = passagesOf(evidence);
    question.docId = takeText(object, "doc_id");
    question.spans = spansOf(take(object, "spans"), question.evidence.size());
    question.otherAnswers = takeIfOurs(object, "other_answers", otherAnswersOf).value_or(std::vector<Answer>());
    question.candidates = takeIfOurs(object, "candidates", candidatesOf).value_or(std::vector<Candidate>());
    takeOrigin(object, question);
    if (!object.empty())
        question.otherFields = object.dump();
    return question;
}

void putAnswer(JsonObject& object, const Answer& answer) {
    object["evidence"] = answer.evidence;
    for (const CharRange& span : answer.spans)
        object["spans"].push_back({span.start, span.end});
    if (!answer.docId.empty())
        object["doc_id"] = answer.docId;
}

} // namespace

std::string questionToJson(const Question& question) {
    JsonObject object;
    if (!question.question.empty())
        object["question"] = question.question;
    putAnswer(object, {question.evidence, question.spans, question.docId});
    for (const Answer& answer : question.otherAnswers)
        putAnswer(object["other_answers"].emplace_back(), answer);
    if (!question.confirmed)
        object["confirmed"] = false;
    if (question.unanswerable)
        object["no_answer"] = true;
    for (const auto& [origin, name] : originNames)
        if (origin == question.origin)
            object["origin"] = name;
    if (!question.candidates.empty() || (!question.confirmed && question.origin == Origin::Imported))
        object["candidates"] = JsonObject::array();
    for (const Candidate& candidate : question.candidates)
        object["candidates"].push_back({{"doc_id", candidate.docId},
                                        {"span", {candidate.span.start, candidate.span.end}},
                                        {"text", candidate.text},
                                        {"score", candidate.score}});
    if (!question.otherFields.empty()) {
        const JsonObject others = parseJsonObject(question.otherFields);
        object.insert(others.begin(), others.end());
    }
    return object.dump(-1, ' ', false, JsonObject::error_handler_t::replace);
}

Question questionFromJson(std::string_view json) {
    return questionOf(parseJsonObject(json), 0);
}

std::vector<Question> parseQuestions(std::string_view text) {
    std::vector<Question> questions;
    forEachJsonLine(
        text, [&](JsonObject object, std::size_t line) { questions.push_back(questionOf(std::move(object), line)); });
    return questions;
}

std::vector<Question> loadQuestions(const std::filesystem::path& file) {
    try {
        std::vector<Question> questions = parseQuestions(readJsonLinesFile(file));
        if (questions.empty())
            refuse("The file holds no question.",
                   R"(Write one {"question": "...", "evidence": ["..."]} on each line.)");
        return questions;
    } catch (const Error& error) {
        throw error.in(file.string());
    }
}

void saveQuestions(const std::vector<Question>& questions, const std::filesystem::path& file) {
    std::string text;
    for (const Question& question : questions)
        text += questionToJson(question) + "\n";
    writeFile(file, text);
}

} // namespace chunkscope
