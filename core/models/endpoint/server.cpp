#include "core/models/endpoint/server.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/models/endpoint/refusals.h"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <mutex>

namespace chunkscope {

namespace {

using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

/// Rate limits are by the minute. A server that asks for more has run out of something else.
constexpr milliseconds longestPause = std::chrono::seconds(90);
constexpr std::size_t quotedLength = 240;

std::string variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr ? std::string(trimmed(validUtf8(value))) : std::string();
}

void wait(milliseconds pause, const Work& work) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, work.stop, pause, [] { return false; });
    work.throwIfStopped();
}

std::string remedyFor(const HttpResponse& response, bool hasKey) {
    const int status = response.status;
    if (status == 401 || status == 403)
        return hasKey ? "Check the key, and that it may use this model." : "Put its key in CHUNKSCOPE_API_KEY.";
    if (saysTooLong(response))
        return "Send less at once, or set the model's input limit with --embedder or --input-limit.";
    if (status == 429)
        return "Wait, or check the account's quota.";
    if (status < 400)
        return "Text is not sent on to another address: give the final one.";
    if (status < 500 || status == 501)
        return "Check the address, the model's name, and that the server offers this for it.";
    return "Look at the server's log, and try again.";
}

} // namespace

Server::Server(const std::string& address, RetryPolicy retries, std::stop_token withdrawn)
    : retries_(retries), withdrawn_(std::move(withdrawn)) {
    base_ = trimmed(validUtf8(address));
    base_.erase(std::min(base_.find('#'), base_.size()));
    query_ = base_.substr(std::min(base_.find('?'), base_.size()));
    base_.erase(base_.size() - query_.size());

    const std::string scheme = asciiLower(base_.substr(0, base_.find("://")));
    const std::size_t start = std::min(scheme.size() + 3, base_.size());
    const std::string authority = asciiLower(base_.substr(start, base_.find('/', start) - start));
    if (authority.find('@') != std::string::npos)
        throw Error(ErrorCode::Option, "The endpoint's address holds a user name, which recipes would save.",
                    "Take it out, and put the key in CHUNKSCOPE_API_KEY.");
    host_ = authority.substr(0, authority.starts_with('[') ? authority.find(']') + 1 : authority.find(':'));
    if ((scheme != "http" && scheme != "https") || host_.empty() || countWords(base_) != 1)
        throw Error(ErrorCode::Option, "The endpoint \"" + publicUrl(base_) + "\" is not a web address.",
                    "Write it like http://localhost:11434/v1.");

    std::string path = base_.substr(start + authority.size());
    path.erase(path.find_last_not_of('/') + 1);
    for (const std::string_view route : {"/embeddings", "/chat/completions"})
        if (path.ends_with(route))
            path.erase(path.size() - route.size());
    base_ = scheme + "://" + authority + (path.empty() ? "/v1" : path);
}

std::string Server::urlOf(std::string_view route) const {
    return printable(base_ + '/' + std::string(route));
}

bool Server::isLocal() const {
    return host_ == "localhost" || host_ == "[::1]" || host_ == "0.0.0.0" ||
           (host_.starts_with("127.") && host_.find_first_not_of("0123456789.") == std::string::npos);
}

std::string Server::keyVariable() const {
    if (!variable("CHUNKSCOPE_API_KEY").empty())
        return "CHUNKSCOPE_API_KEY";
    // Many people have this one set for good, and have not meant it for other servers.
    const bool isOpenAi = isEncrypted() && host_ == "api.openai.com";
    return isOpenAi && !variable("OPENAI_API_KEY").empty() ? "OPENAI_API_KEY" : "";
}

std::string Server::key() const {
    return variable(keyVariable());
}

HttpResponse Server::post(std::string_view route, std::string json, const Work& callersWork) const {
    std::stop_source either;
    const auto stop = [&either] { either.request_stop(); };
    const std::stop_callback onCancel(callersWork.stop, stop);
    const std::stop_callback onWithdrawal(withdrawn_, stop);
    const Work work{either.get_token(), callersWork.progress};

    HttpRequest request{.url = base_ + '/' + std::string(route) + query_,
                        .headers = {{"Content-Type", "application/json"}},
                        .body = std::move(json),
                        .timeout = retries_.timeout,
                        .bypassProxy = isLocal()};
    if (const std::string secret = key(); !secret.empty())
        request.headers["Authorization"] = "Bearer " + secret;

    milliseconds pause = retries_.firstPause;
    for (int attempt = 1;; ++attempt, pause *= 2) {
        const Clock::time_point start = Clock::now();
        milliseconds asked{0};
        try {
            HttpResponse response = fetch(request, work);
            asked = askedPause(response);
            const int attempts = response.status == 429 ? retries_.rateLimitAttempts : retries_.attempts;
            if (attempt >= attempts || !mayPass(response) || asked > longestPause)
                return response;
        } catch (const Error& error) {
            // Asking a slow server again would only lengthen its queue.
            if (attempt >= retries_.attempts || error.code() != ErrorCode::Network ||
                Clock::now() - start >= retries_.timeout)
                throw;
        }
        wait(std::max(pause, asked), work);
    }
}

Error Server::refusal(std::string_view route, const HttpResponse& response) const {
    std::string message = messageOf(response);
    const std::string secret = key();
    // Some servers repeat the key that they refuse.
    for (std::size_t at = 0; !secret.empty() && (at = message.find(secret, at)) != std::string::npos; at += 3)
        message.replace(at, secret.size(), "***");
    message = printable(excerpt(message, quotedLength));
    return {ErrorCode::Network,
            urlOf(route) + " answered with HTTP " + std::to_string(response.status) +
                (message.empty() ? "." : ": \"" + message + "\"."),
            remedyFor(response, !secret.empty())};
}

Error Server::wrongAnswer(std::string_view route, const std::string& fault) const {
    return {ErrorCode::Network, "The answer from " + urlOf(route) + " " + fault + ".",
            "Check that the address is that of an OpenAI-compatible server, and the model's name."};
}

} // namespace chunkscope
