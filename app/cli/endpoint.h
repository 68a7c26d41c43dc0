#pragma once

#include "app/cli/command.h"
#include "core/models/embedder.h"

namespace chunkscope::cli {

/// Whether --endpoint is on the command line, which is the only consent to send text.
bool namesEndpoint(const Arguments& arguments);

/// A client of the recipe's endpoint if `namesEndpoint`, else null. Where the recipe would have used an endpoint that
/// only a recipe or project file names, says that nothing is sent. Throws an Error for a wrong address.
std::shared_ptr<const Embedder> embedderFor(const Arguments& arguments, const Recipe& recipe);

} // namespace chunkscope::cli
