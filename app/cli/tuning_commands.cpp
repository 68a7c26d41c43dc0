#include "app/cli/command.h"

namespace chunkscope::cli {

std::vector<Command> tuningCommands() { return {}; }

} // namespace chunkscope::cli
