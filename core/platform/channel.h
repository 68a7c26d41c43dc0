#pragma once

#include "core/platform/descriptor.h"

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>

namespace chunkscope::batch {

/// How a worker is started, and where it finds its end of the socket.
constexpr std::string_view workerFlag = "--batch-worker";
constexpr int workerSocket = 3;

/// A worker says Hello once. Then it answers each Task and Bytes with any number of Progress and Lines, a Text if the
/// document is ready, and a Product.
enum class Message : char { Hello, Task, Bytes, Progress, Lines, Text, Product };

/// Messages over a socket between a batch and one of its workers.
class Channel {
public:
    /// Thrown when the other side is gone, or makes no sense.
    struct Closed {};

    struct Received {
        Message kind;
        std::string payload;
    };

    /// `idle` is called after each `idleMilliseconds` in which no byte moved, and may throw.
    static constexpr int idleMilliseconds = 100;
    explicit Channel(Descriptor socket, std::function<void()> idle = {});

    void send(Message kind, std::string_view payload = {});
    Received receive();

private:
    void write(std::string_view bytes);
    void read(char* bytes, std::size_t size);
    /// Takes what a call of send or recv gave, waits if that is needed, and gives the number of bytes moved.
    std::size_t moved(ssize_t result, short event);

    Descriptor socket_;
    std::function<void()> idle_;
};

} // namespace chunkscope::batch
