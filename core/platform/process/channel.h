#pragma once

#include "core/platform/descriptor.h"

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace chunkscope {

/// Messages between a process and its child. Each has a kind, whose meaning is the caller's, and any bytes.
class Channel {
public:
    /// Thrown when the other side is gone, or makes no sense.
    struct Closed {};

    struct Received {
        std::uint8_t kind;
        std::string payload;
    };

    /// `idle` is called after each `idleInterval` in which no byte moved, and may throw.
    static constexpr std::chrono::milliseconds idleInterval{20};
    explicit Channel(Descriptor socket, std::function<void()> idle = {});

    void send(std::uint8_t kind, std::string_view payload = {});
    Received receive();

private:
    void write(std::string_view bytes);
    void read(char* bytes, std::size_t size);
    /// Takes what a call of send or recv gave, waits if that is needed, and gives the number of bytes moved.
    std::size_t moved(std::ptrdiff_t result, short event);

    Descriptor socket_;
    std::function<void()> idle_;
};

} // namespace chunkscope
