#include "core/retrieval/questions/json_lines_input.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/platform/files.h"
#include "core/read/decode.h"
#include "core/text/lines.h"

#include <nlohmann/json.hpp>

namespace chunkscope {

namespace {

/// Copying and writing JSON recurse, so nesting must be bounded.
constexpr int deepestNesting = 64;
constexpr std::size_t quotedCharacters = 24;
constexpr const char* oneObjectALine = "Write one whole JSON object on each line.";

Error syntaxError(std::string_view json, std::size_t byte) {
    const std::size_t at = codePointStart(json, std::min(byte, json.size()));
    if (trimmed(json.substr(at)).empty())
        return {ErrorCode::Damaged, "The line ends before its JSON does.", oneObjectALine};
    return {ErrorCode::Damaged,
            "This is not valid JSON at column " + std::to_string(countCodePoints(json.substr(0, at)) + 1) +
                ", before \"" + excerpt(json.substr(at), quotedCharacters) + "\".",
            "Check the commas and the straight double quotes there, and write one JSON object on each line."};
}

std::string_view checkedUtf8(std::string_view bytes) {
    if (validUtf8(bytes) != bytes)
        throw Error(ErrorCode::Damaged, "This is not UTF-8.", "Save the text as UTF-8.");
    return bytes;
}

JsonObject objectOf(std::string_view json) {
    if (trimmed(json).starts_with('['))
        throw Error(ErrorCode::Damaged, "This is a JSON array, not JSON Lines.",
                    "Write one object on each line, for example with jq -c '.[]'.");
    const auto boundDepth = [](int depth, JsonObject::parse_event_t, JsonObject&) {
        if (depth > deepestNesting)
            throw Error(ErrorCode::Damaged,
                        "The JSON is nested past the limit of " + std::to_string(deepestNesting) + " levels.",
                        "Leave that field out.");
        return true;
    };
    try {
        JsonObject object = JsonObject::parse(json, boundDepth);
        if (!object.is_object())
            throw Error(ErrorCode::Damaged, "This is not a JSON object.", oneObjectALine);
        return object;
    } catch (const JsonObject::parse_error& error) {
        throw syntaxError(json, error.byte - 1);
    } catch (const JsonObject::out_of_range&) {
        throw Error(ErrorCode::Damaged, "A number is too large.", "Correct it.");
    }
}

} // namespace

JsonObject parseJsonObject(std::string_view json) {
    return objectOf(checkedUtf8(json));
}

void forEachJsonLine(std::string_view text, const std::function<void(JsonObject, std::size_t)>& visit) {
    std::size_t number = 0;
    forEachLine(text, {0, text.size()}, [&](Span line) {
        ++number;
        try {
            if (const std::string_view json = checkedUtf8(line.of(text)); !trimmed(json).empty())
                visit(objectOf(json), number);
        } catch (const Error& error) {
            throw Error(error.code(), "Line " + std::to_string(number) + ": " + error.cause(), error.remedy());
        }
    });
}

std::string readJsonLinesFile(const std::filesystem::path& file) {
    try {
        return decodeText(readFile(file), {});
    } catch (const Error& error) {
        // The `encoding` option is the documents', and would not help here.
        if (error.code() == ErrorCode::Encoding)
            throw Error(ErrorCode::Damaged, error.cause(), "Save the file as UTF-8.", file.string());
        throw error.in(file.string());
    }
}

} // namespace chunkscope
