#pragma once

#include <QString>

#include <functional>
#include <string_view>

namespace chunkscope {
class Server;
}

namespace chunkscope::ui {

class Workbench;

/// The endpoint's address and model, and the question that comes before any text is sent to it.
void installEndpointSection(Workbench& bench);

/// The route's address, and in a few sentences what sending there means.
QString destinationText(const Server& server, std::string_view route);

/// Asks for the endpoint's address if the recipe has none, and then goes on. An Error of `next` becomes a notice.
void withEndpointAddress(Workbench& bench, const std::function<void()>& next);

/// The topic of a notice that asks to send text. It is taken away when the document or the recipe changes, so that
/// the answer is always about what the notice says.
constexpr const char* sendingTopic = "sending";

} // namespace chunkscope::ui
