#pragma once

#include "core/models/chat.h"
#include "core/models/endpoint/server.h"

#include <memory>

namespace chunkscope {

constexpr std::string_view chatRoute = "chat/completions";

/// A client of the server's chat route. It sends nothing until it is used.
std::shared_ptr<const Chat> chatClient(Server server, std::string model);

} // namespace chunkscope
