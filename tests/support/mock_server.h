#pragma once

#include "core/platform/http.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace chunkscope::test {

/// An HTTP server on a free port of 127.0.0.1, for as long as the object lives. It has a thread of its own, so it
/// needs no event loop, and it answers one request at a time.
class MockServer {
public:
    struct Request {
        std::string method;
        std::string path;
        /// Names are in lower case.
        HttpHeaders headers;
        std::string body;
    };

    enum class Fault {
        None,
        Silence,  ///< sends nothing, until the client gives up
        CutShort, ///< hangs up halfway through the body
    };

    struct Reply {
        int status = 200;
        std::string body;
        HttpHeaders headers;
        Fault fault = Fault::None;
    };

    /// The handler runs on the server's thread.
    explicit MockServer(std::function<Reply(const Request&)> handler);
    ~MockServer();
    MockServer(const MockServer&) = delete;
    MockServer& operator=(const MockServer&) = delete;

    /// "http://127.0.0.1:PORT", followed by `path`.
    std::string url(std::string_view path = {}) const;

    /// All that have come so far.
    std::vector<Request> requests() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace chunkscope::test
