#include "tests/support/mock_endpoint.h"

#include "core/base/utf8.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace chunkscope::test {

namespace {

using Json = nlohmann::json;

std::vector<float> wordCounts(const std::string& text) {
    std::vector<float> counts(128);
    // No text may have a vector of length 0.
    counts[0] = 0.01F;
    std::istringstream words(asciiLower(text));
    for (std::string word; words >> word;)
        ++counts[std::hash<std::string>()(word.substr(0, word.find_first_of(".,?"))) % counts.size()];
    return counts;
}

} // namespace

MockServer::Reply answerAsModel(const MockServer::Request& request) {
    const Json asked = Json::parse(request.body);
    if (asked.contains("messages")) {
        const std::size_t words = countWords(asked["messages"][0]["content"].get<std::string>());
        return {.body = Json{{"usage", {{"prompt_tokens", words + mockTemplateTokens}}}}.dump()};
    }
    // Backwards, as a server may: `index` says which is which.
    Json data = Json::array();
    for (std::size_t i = asked["input"].size(); i-- > 0;)
        data.push_back({{"index", i}, {"embedding", wordCounts(asked["input"][i])}});
    return {.body = Json{{"data", data}}.dump()};
}

MockServer::Reply chatReply(const std::string& text) {
    const Json choice{{"message", {{"role", "assistant"}, {"content", text}}}};
    return {.body = Json{{"choices", Json::array({choice})}}.dump()};
}

std::vector<std::string> embeddedTexts(const MockServer& server) {
    std::vector<std::string> texts;
    for (const MockServer::Request& request : server.requests())
        for (const Json& text : Json::parse(request.body).value("input", Json::array()))
            texts.push_back(text);
    return texts;
}

} // namespace chunkscope::test
