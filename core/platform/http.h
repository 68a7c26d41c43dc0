#pragma once

#include "core/base/work.h"

#include <chrono>
#include <map>
#include <optional>
#include <string>

namespace chunkscope {

/// Header names and their values.
using HttpHeaders = std::map<std::string, std::string>;

struct HttpRequest {
    /// Only http and https are spoken.
    std::string url;
    HttpHeaders headers;
    /// With a body it is a POST, and without one a GET.
    std::optional<std::string> body;
    /// How long to wait for a connection, and then for each next byte.
    std::chrono::milliseconds timeout = std::chrono::seconds(30);
    /// The most that the answer's body may hold, once unpacked.
    std::size_t maxBytes = std::size_t{256} << 20U;
    /// What Work is told while the answer arrives. If it is empty, no progress is reported.
    std::string activity;
    /// Whether to ignore http_proxy and its like.
    bool bypassProxy = false;
    /// Makes it a HEAD.
    bool headersOnly = false;
    /// If it is set, it gets the body of a successful answer as that arrives, with the status, and the response holds
    /// none. The body is then not asked for in compressed form, so that a Range header counts the file's own bytes.
    std::function<void(int status, std::string_view bytes)> sink;
};

struct HttpResponse {
    int status = 0;
    /// Names are in lower case. Those of redirects are kept, unless a later answer has them too.
    HttpHeaders headers;
    std::string body;

    bool ok() const { return status >= 200 && status < 300; }
};

/// Sends a request and waits for the answer, whatever its status. A GET follows redirects, without taking its
/// Authorization to another host; a POST follows none. Throws Cancelled at once when asked to stop, and an Error
/// if there is no whole answer (Network) or it is too large (Limit). Safe to call from several threads.
HttpResponse fetch(const HttpRequest& request, const Work& work = {});

/// The time in a header such as Date or Retry-After, if it is one.
std::optional<std::chrono::system_clock::time_point> parseHttpDate(const std::string& text);

/// The address without its user name, password and query, for messages.
std::string publicUrl(const std::string& url);

} // namespace chunkscope
