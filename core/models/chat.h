#pragma once

#include "core/base/work.h"

#include <string>
#include <vector>

namespace chunkscope {

struct ChatMessage {
    /// "system", "user" or "assistant".
    std::string role;
    std::string text;
};

struct ChatRequest {
    std::vector<ChatMessage> messages;
    /// A JSON Schema that the answer should follow, or empty. A server that refuses schemas is asked without one, so
    /// the messages must describe the format too, and the caller must check the answer.
    std::string jsonSchema;
    std::size_t maxTokens = 512;
    /// Left out for models that refuse it.
    double temperature = 0;
};

/// A chat model. Whoever holds one has the user's consent to send text. Safe to use from several threads.
class Chat {
public:
    virtual ~Chat() = default;

    /// The text of the model's answer, without a reasoning model's <think> part. With a schema, a Markdown fence around
    /// the JSON is removed. It may be empty, or cut short by `maxTokens`. Throws an Error, or Cancelled.
    virtual std::string answer(const ChatRequest& request, const Work& work) const = 0;
};

} // namespace chunkscope
