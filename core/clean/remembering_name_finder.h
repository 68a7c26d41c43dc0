#pragma once

#include "core/models/name_finder.h"

#include <memory>

namespace chunkscope::cleaning {

/// The same finder, but a text that it has seen is not searched again. Null for null.
std::shared_ptr<const NameFinder> remembering(std::shared_ptr<const NameFinder> finder);

} // namespace chunkscope::cleaning
