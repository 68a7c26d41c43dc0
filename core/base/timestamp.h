#pragma once

#include <string>

namespace chunkscope {

/// Now, or SOURCE_DATE_EPOCH where that is set, as "2026-01-31T09:30:00Z". Throws an Error if it is not a number.
std::string timestamp();

} // namespace chunkscope
