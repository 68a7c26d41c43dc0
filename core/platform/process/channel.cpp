#include "core/platform/process/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstdint>

namespace chunkscope {

namespace {

struct Header {
    std::uint64_t kind;
    std::uint64_t size;
};

/// No file and no text is larger, since offsets are kept in 32 bits.
constexpr std::uint64_t largestPayload = std::uint64_t{1} << 32U;

} // namespace

Channel::Channel(Descriptor socket, std::function<void()> idle) : socket_(std::move(socket)), idle_(std::move(idle)) {}

void Channel::send(std::uint8_t kind, std::string_view payload) {
    const Header header{kind, payload.size()};
    write({reinterpret_cast<const char*>(&header), sizeof header});
    write(payload);
}

Channel::Received Channel::receive() {
    Header header{};
    read(reinterpret_cast<char*>(&header), sizeof header);
    if (header.kind > UINT8_MAX || header.size > largestPayload)
        throw Closed();
    std::string payload(header.size, '\0');
    read(payload.data(), payload.size());
    return {static_cast<std::uint8_t>(header.kind), std::move(payload)};
}

void Channel::write(std::string_view bytes) {
    while (!bytes.empty())
        bytes.remove_prefix(
            moved(::send(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL), POLLOUT));
}

void Channel::read(char* bytes, std::size_t size) {
    for (std::size_t got = 0; got < size;)
        got += moved(recv(socket_.get(), bytes + got, size - got, MSG_DONTWAIT), POLLIN);
}

std::size_t Channel::moved(std::ptrdiff_t result, short event) {
    if (result > 0)
        return static_cast<std::size_t>(result);
    if (result == 0 || (errno != EAGAIN && errno != EINTR))
        throw Closed();
    pollfd waiting{socket_.get(), event, 0};
    if (poll(&waiting, 1, idle_ ? static_cast<int>(idleInterval.count()) : -1) == 0)
        idle_();
    return 0;
}

} // namespace chunkscope
