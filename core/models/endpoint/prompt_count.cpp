#include "core/models/endpoint/prompt_count.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace chunkscope {

namespace {

using Json = nlohmann::json;

/// Templates treat an empty message in ways of their own, and a letter is one token in every vocabulary.
constexpr std::string_view oneToken = "a";
/// Reasoning models fail where they cannot even begin.
constexpr int reasoningTokens = 16;

std::size_t promptTokens(const Server& server, const std::string& model, std::string_view text, const Work& work) {
    const auto ask = [&](const char* limitName, int limit) {
        Json body{{"messages", Json::array({{{"role", "user"}, {"content", text}}})}, {limitName, limit}};
        if (!model.empty())
            body["model"] = model;
        return server.post(chatRoute, body.dump(-1, ' ', false, Json::error_handler_t::replace), work);
    };
    HttpResponse response = ask("max_tokens", 1);
    // OpenAI's newer models refuse the name that every other server knows.
    if (response.status == 400 && response.body.find("max_completion_tokens") != std::string::npos)
        response = ask("max_completion_tokens", reasoningTokens);
    if (!response.ok())
        throw server.refusal(chatRoute, response);
    const Json answer = Json::parse(response.body, nullptr, false);
    const Json::json_pointer place("/usage/prompt_tokens");
    if (!answer.contains(place) || !answer[place].is_number_unsigned() || answer[place] == 0)
        throw server.wrongAnswer(chatRoute, "reports no prompt tokens");
    return answer[place];
}

} // namespace

PromptCount measurePrompt(const Server& server, const std::string& model, std::string_view text, const Work& work) {
    work.report("Measuring with the endpoint", 0);
    const std::size_t total = promptTokens(server, model, text, work);
    work.report("Measuring with the endpoint", 0.5);
    return {total, std::min(total, promptTokens(server, model, oneToken, work) - 1)};
}

} // namespace chunkscope
