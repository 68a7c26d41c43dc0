#pragma once

#include "core/models/endpoint/chat_client.h"

namespace chunkscope {

/// What a chat model's server says that a text costs.
struct PromptCount {
    /// The reported prompt tokens.
    std::size_t total = 0;
    /// Those that the chat template adds to any message, with its default system prompt.
    std::size_t chatTemplate = 0;

    std::size_t text() const { return total - chatTemplate; }
};

/// Sends the text as a user's message, and then a message of one token, which shows the template's share. Each asks
/// for the shortest answer. Throws an Error, or Cancelled.
PromptCount measurePrompt(const Server& server, const std::string& model, std::string_view text, const Work& work = {});

} // namespace chunkscope
