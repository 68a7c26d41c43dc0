#pragma once

#include "tests/support/mock_server.h"

namespace chunkscope::test {

/// A handler for MockServer that answers as an OpenAI-compatible server. An embedding counts the text's words, so
/// texts that share words are alike. A chat prompt costs a token a word, and `mockTemplateTokens` more.
MockServer::Reply answerAsModel(const MockServer::Request& request);

constexpr std::size_t mockTemplateTokens = 7;

/// A chat server's reply in which the model says `text`.
MockServer::Reply chatReply(const std::string& text);

/// Every text that the server was asked to embed, in order.
std::vector<std::string> embeddedTexts(const MockServer& server);

} // namespace chunkscope::test
