#pragma once

#include "core/platform/http.h"

// What an answer that is not `ok()` means. Each server says it in its own way.
namespace chunkscope {

/// The server's own words, or nothing if it sent a web page.
std::string messageOf(const HttpResponse& response);

/// Whether the request held too much text.
bool saysTooLong(const HttpResponse& response);

/// Whether the same request may succeed later.
bool mayPass(const HttpResponse& response);

/// How long the server asks its client to wait; 0 if it does not say.
std::chrono::milliseconds askedPause(const HttpResponse& response);

} // namespace chunkscope
