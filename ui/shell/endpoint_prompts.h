#pragma once

#include <QString>

#include <functional>
#include <string_view>

namespace chunkscope {
class Server;
}

namespace chunkscope::ui {

class Shell;

// What every feature asks the user before it sends text to a server.

/// Where Ollama listens unless it is told otherwise.
constexpr const char* usualEndpointAddress = "http://localhost:11434/v1";

/// Refuses an address that is none, or that holds a password, before the recipe can keep it.
bool setEndpointAddress(Shell& shell, const QString& text);

/// Asks for the endpoint's address if the recipe has none, and then goes on. An Error of `next` becomes a notice.
void withEndpointAddress(Shell& shell, const std::function<void()>& next);

/// The question, in which %1 stands for the route's address, followed by what sending there means.
QString sendingQuestion(const QString& question, const Server& server, std::string_view route);

/// The topic of a notice that asks to send text. It is taken away when the document or the recipe changes, so that
/// the answer is always about what the notice says.
constexpr const char* sendingTopic = "sending";

} // namespace chunkscope::ui
