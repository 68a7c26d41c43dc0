#include "core/retrieval/questions/questions.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/platform/files.h"
#include "core/retrieval/questions/json_lines_input.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace chunkscope {

namespace {

constexpr double largestOffset = 1e15;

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

Question questionOf(JsonObject object, std::size_t line) {
    Question question{.question = takeText(object, "question"),
                      .evidence = passagesOf(take(object, "evidence")),
                      .docId = takeText(object, "doc_id"),
                      .line = line};
    question.spans = spansOf(take(object, "spans"), question.evidence.size());
    if (!object.empty())
        question.otherFields = object.dump();
    return question;
}

} // namespace

std::string questionToJson(const Question& question) {
    JsonObject object;
    if (!question.question.empty())
        object["question"] = question.question;
    object["evidence"] = question.evidence;
    for (const CharRange& span : question.spans)
        object["spans"].push_back({span.start, span.end});
    if (!question.docId.empty())
        object["doc_id"] = question.docId;
    if (!question.otherFields.empty())
        object.update(parseJsonObject(question.otherFields));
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
