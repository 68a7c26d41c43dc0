#pragma once

// Clients of OpenAI-compatible servers. Start with `Server` below, which holds the address, the key and the retries.
// client.h asks it for embeddings, chat_client.h for answers, and prompt_count.h for what a text costs.

#include "core/base/error.h"
#include "core/platform/http.h"

#include <chrono>
#include <string>

namespace chunkscope {

/// How long a server is waited for, and how often it is asked again.
struct RetryPolicy {
    /// For one answer. A model on a processor may have to load first.
    std::chrono::milliseconds timeout = std::chrono::seconds(120);
    /// Before the second attempt. Each later pause is twice the one before.
    std::chrono::milliseconds firstPause = std::chrono::milliseconds(500);
    int attempts = 4;
    /// After HTTP 429. Rate limits are by the minute, and seven pauses from half a second add up to just over one.
    int rateLimitAttempts = 8;
};

/// An OpenAI-compatible server. Making one sends nothing. Safe to use from several threads.
class Server {
public:
    /// Takes the address as people give it: with or without /v1, or with a whole route. Once `withdrawn` is
    /// triggered, every request throws Cancelled. Throws an Error.
    explicit Server(const std::string& address, RetryPolicy retries = {}, std::stop_token withdrawn = {});

    /// Where a route such as "embeddings" is, fit to be shown.
    std::string urlOf(std::string_view route) const;
    /// The host's name, without the port.
    const std::string& host() const { return host_; }
    /// Whether text that is sent there stays on this computer, unless the server passes it on. No proxy is used then.
    bool isLocal() const;
    bool isEncrypted() const { return base_.starts_with("https:"); }
    /// The environment variable whose value is sent as the key; empty if none is.
    std::string keyVariable() const;

    /// Posts JSON, and tries again while the server is unreachable or busy. Gives the last answer, whatever its
    /// status. Throws an Error if there was none, or Cancelled.
    HttpResponse post(std::string_view route, std::string json, const Work& callersWork) const;

    /// Explains an answer that is not `ok()`.
    Error refusal(std::string_view route, const HttpResponse& response) const;
    /// For an `ok()` answer that is not what was asked for. `fault` ends the sentence "The answer from URL ".
    Error wrongAnswer(std::string_view route, const std::string& fault) const;

private:
    std::string key() const;

    std::string base_;
    std::string query_;
    std::string host_;
    RetryPolicy retries_;
    std::stop_token withdrawn_;
};

} // namespace chunkscope
