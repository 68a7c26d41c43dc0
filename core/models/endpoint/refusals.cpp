#include "core/models/endpoint/refusals.h"

#include "core/base/utf8.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace chunkscope {

namespace {

/// The JSON of the body. Gemini wraps it in an array.
nlohmann::json refusalBody(const HttpResponse& response) {
    auto body = nlohmann::json::parse(response.body, nullptr, false);
    return body.is_array() && !body.empty() ? std::move(body[0]) : std::move(body);
}

/// The number that the text starts with, in units of so many milliseconds.
std::optional<std::chrono::milliseconds> pauseIn(std::string_view text, double unit) {
    constexpr double day = 86'400'000;
    double number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc() || !(number >= 0))
        return std::nullopt;
    return std::chrono::milliseconds(static_cast<long>(std::min(number * unit, day)));
}

} // namespace

std::string messageOf(const HttpResponse& response) {
    const nlohmann::json body = refusalBody(response);
    for (const char* place : {"/error/message", "/error", "/message", "/detail"})
        if (const nlohmann::json::json_pointer at(place); body.contains(at) && body[at].is_string())
            return body[at];
    return response.body.find('<') == std::string::npos ? validUtf8(response.body) : "";
}

// No status stands for this: llama.cpp answers 500, and others 400, 413 or 422.
bool saysTooLong(const HttpResponse& response) {
    if (response.ok())
        return false;
    const std::string message = asciiLower(messageOf(response));
    const auto says = [&](const char* words) { return message.find(words) != std::string::npos; };
    // OpenAI says this of one request that is larger than a whole minute's allowance.
    if (response.status == 429)
        return says("request too large");
    return response.status == 413 || says("too large") || says("too long") || says("too many tokens") ||
           says("context length") || says("context size");
}

bool mayPass(const HttpResponse& response) {
    const int status = response.status;
    const bool isBusy = status == 408 || status == 429 || (status >= 500 && status != 501);
    return isBusy && !saysTooLong(response) && response.body.find("insufficient_quota") == std::string::npos;
}

std::chrono::milliseconds askedPause(const HttpResponse& response) {
    using std::chrono::milliseconds;
    if (response.ok())
        return {};
    const auto header = [&](const char* name) {
        const auto found = response.headers.find(name);
        return found != response.headers.end() ? found->second : std::string();
    };
    if (const auto pause = pauseIn(header("retry-after-ms"), 1))
        return *pause;
    if (const auto pause = pauseIn(header("retry-after"), 1000))
        return *pause;
    if (const auto until = parseHttpDate(header("retry-after"))) {
        // The server's clock may differ from ours.
        const auto now = parseHttpDate(header("date")).value_or(std::chrono::system_clock::now());
        return std::max(std::chrono::ceil<milliseconds>(*until - now), milliseconds());
    }
    // Gemini gives {"error": {"details": [{"retryDelay": "37s"}]}}.
    const nlohmann::json body = refusalBody(response);
    if (const nlohmann::json::json_pointer at("/error/details"); body.contains(at))
        for (const nlohmann::json& detail : body[at])
            if (const auto delay = detail.find("retryDelay"); delay != detail.end() && delay->is_string())
                return pauseIn(delay->get_ref<const std::string&>(), 1000).value_or(milliseconds());
    return {};
}

} // namespace chunkscope
