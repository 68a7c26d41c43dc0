#include "core/models/endpoint/chat_client.h"

#include "core/base/utf8.h"

#include <nlohmann/json.hpp>

#include <atomic>

namespace chunkscope {

namespace {

/// Keeps the order of a schema's properties, which is the order in which the model writes them.
using OrderedJson = nlohmann::ordered_json;

/// OpenAI's reasoning models count their hidden reasoning against the limit of the answer.
constexpr std::size_t reasoningAllowance = 4000;

std::string_view withoutReasoning(std::string_view text) {
    constexpr std::string_view end = "</think>";
    if (const std::size_t at = text.find(end); at != std::string_view::npos)
        return trimmed(text.substr(at + end.size()));
    return trimmed(text).starts_with("<think>") ? std::string_view() : trimmed(text);
}

std::string_view withoutFence(std::string_view text) {
    constexpr std::string_view fence = "```";
    const std::size_t start = text.find('\n');
    if (!text.starts_with(fence) || !text.ends_with(fence) || start == std::string_view::npos)
        return text;
    return trimmed(text.substr(start, text.size() - fence.size() - start));
}

class ChatClient final : public Chat {
public:
    ChatClient(Server server, std::string model) : server_(std::move(server)), model_(std::move(model)) {}

    std::string answer(const ChatRequest& request, const Work& work) const override {
        for (;;) {
            const unsigned refusedBefore = refused_;
            const HttpResponse response = server_.post(chatRoute, bodyOf(request, refusedBefore), work);
            if (response.ok())
                return textOf(response, !request.jsonSchema.empty());
            const unsigned refusedNow = refusedIn(response);
            if ((refusedNow & ~refusedBefore) == 0)
                throw server_.refusal(chatRoute, response);
            refused_ |= refusedNow;
        }
    }

private:
    /// Parts of a request that some servers refuse.
    enum Feature : unsigned { Schema = 1, MaxTokens = 2, Temperature = 4 };

    static unsigned refusedIn(const HttpResponse& response) {
        const std::string message = asciiLower(response.body);
        const auto names = [&](const char* word) { return message.find(word) != std::string::npos; };
        return (names("response_format") || names("schema") ? Schema : 0U) |
               (names("max_completion_tokens") ? MaxTokens : 0U) | (names("temperature") ? Temperature : 0U);
    }

    std::string bodyOf(const ChatRequest& request, unsigned refused) const {
        OrderedJson body{{"messages", OrderedJson::array()}};
        for (const ChatMessage& message : request.messages)
            body["messages"].push_back({{"role", message.role}, {"content", message.text}});
        if (!model_.empty())
            body["model"] = model_;
        if ((refused & MaxTokens) == 0)
            body["max_tokens"] = request.maxTokens;
        else
            body["max_completion_tokens"] = request.maxTokens + reasoningAllowance;
        if ((refused & Temperature) == 0)
            body["temperature"] = request.temperature;
        if ((refused & Schema) == 0 && !request.jsonSchema.empty())
            body["response_format"] = {
                {"type", "json_schema"},
                {"json_schema", {{"name", "answer"}, {"schema", OrderedJson::parse(request.jsonSchema)}}}};
        return body.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
    }

    std::string textOf(const HttpResponse& response, bool isJson) const {
        try {
            const OrderedJson answer = OrderedJson::parse(response.body);
            const OrderedJson& content = answer.at("choices").at(0).at("message").at("content");
            // A model that declines, or that spends all its tokens on reasoning, gives null.
            if (content.is_null())
                return {};
            const std::string_view text = withoutReasoning(content.get_ref<const std::string&>());
            return std::string(isJson ? withoutFence(text) : text);
        } catch (const OrderedJson::exception&) {
            throw server_.wrongAnswer(chatRoute, "holds no message");
        }
    }

    Server server_;
    std::string model_;
    /// The features that this server has refused so far.
    mutable std::atomic<unsigned> refused_ = 0;
};

} // namespace

std::shared_ptr<const Chat> chatClient(Server server, std::string model) {
    return std::make_shared<ChatClient>(std::move(server), std::move(model));
}

} // namespace chunkscope
