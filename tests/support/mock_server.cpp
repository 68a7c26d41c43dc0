#include "tests/support/mock_server.h"

#include "core/base/utf8.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <mutex>
#include <sstream>
#include <system_error>
#include <thread>

namespace chunkscope::test {

class Socket {
public:
    explicit Socket(int descriptor) : descriptor_(descriptor) {}
    ~Socket() { close(descriptor_); }
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;

    int descriptor() const { return descriptor_; }

    /// False if the server is to stop first.
    bool waitForInput(const std::stop_token& stop) const {
        constexpr int stopCheckMilliseconds = 10;
        for (pollfd watched{descriptor_, POLLIN, 0}; !stop.stop_requested();)
            if (poll(&watched, 1, stopCheckMilliseconds) > 0)
                return true;
        return false;
    }

    /// False once nothing more will come.
    bool readMore(std::string& bytes, const std::stop_token& stop) const {
        std::array<char, 65536> buffer{};
        const ssize_t got = waitForInput(stop) ? recv(descriptor_, buffer.data(), buffer.size(), 0) : 0;
        if (got > 0)
            bytes.append(buffer.data(), got);
        return got > 0;
    }

    void write(std::string_view bytes) const {
        for (ssize_t sent = 0; sent >= 0 && !bytes.empty(); bytes.remove_prefix(sent > 0 ? sent : 0))
            sent = send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    }

private:
    int descriptor_;
};

namespace {

std::optional<MockServer::Request> readRequest(const Socket& client, const std::stop_token& stop) {
    std::string bytes;
    while (bytes.find("\r\n\r\n") == std::string::npos)
        if (!client.readMore(bytes, stop))
            return std::nullopt;
    const std::size_t bodyStart = bytes.find("\r\n\r\n") + 4;
    MockServer::Request request;
    std::istringstream head(bytes.substr(0, bodyStart));
    head >> request.method >> request.path;
    for (std::string line; std::getline(head, line);)
        if (const std::size_t colon = line.find(':'); colon != std::string::npos)
            request.headers[asciiLower(line.substr(0, colon))] = trimmed(std::string_view(line).substr(colon + 1));
    request.body = bytes.substr(bodyStart);
    if (const auto length = request.headers.find("content-length"); length != request.headers.end())
        while (request.body.size() < std::stoul(length->second))
            if (!client.readMore(request.body, stop))
                return std::nullopt;
    return request;
}

void writeReply(const Socket& client, const MockServer::Reply& reply, const std::stop_token& stop) {
    if (reply.fault == MockServer::Fault::Silence) {
        for (std::string ignored; client.readMore(ignored, stop);)
            ignored.clear();
        return;
    }
    std::ostringstream head;
    head << "HTTP/1.1 " << reply.status << " Mock\r\nConnection: close\r\nContent-Length: " << reply.body.size();
    for (const auto& [name, value] : reply.headers)
        head << "\r\n" << name << ": " << value;
    const bool whole = reply.fault != MockServer::Fault::CutShort;
    client.write(head.str() + "\r\n\r\n" + reply.body.substr(0, whole ? reply.body.size() : reply.body.size() / 2));
}

} // namespace

struct MockServer::State {
    Socket listener{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    int port = 0;
    std::mutex mutex;
    std::vector<Request> requests;
    std::jthread thread;
};

MockServer::MockServer(std::function<Reply(const Request&)> handler) : state_(std::make_unique<State>()) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* general = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const int listener = state_->listener.descriptor();
    if (bind(listener, general, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, general, &size) != 0)
        throw std::system_error(errno, std::generic_category(), "The mock server cannot listen");
    state_->port = ntohs(address.sin_port);
    state_->thread = std::jthread([state = state_.get(), handler = std::move(handler)](const std::stop_token& stop) {
        while (state->listener.waitForInput(stop)) {
            const Socket client(accept4(state->listener.descriptor(), nullptr, nullptr, SOCK_CLOEXEC));
            if (const std::optional<Request> request = readRequest(client, stop)) {
                {
                    const std::lock_guard lock(state->mutex);
                    state->requests.push_back(*request);
                }
                writeReply(client, handler(*request), stop);
            }
        }
    });
}

MockServer::~MockServer() = default;

std::string MockServer::url(std::string_view path) const {
    return "http://127.0.0.1:" + std::to_string(state_->port) + std::string(path);
}

std::vector<MockServer::Request> MockServer::requests() const {
    const std::lock_guard lock(state_->mutex);
    return state_->requests;
}

} // namespace chunkscope::test
