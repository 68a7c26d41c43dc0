#include "app/cli/command.h"

namespace chunkscope::cli {

std::vector<Command> corpusCommands() { return {}; }

} // namespace chunkscope::cli
