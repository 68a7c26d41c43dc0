#pragma once

#include "core/pipeline/result.h"

namespace chunkscope::test {

/// The first of the laws 1 to 4 that the result breaks, and where; empty if it keeps them.
std::string brokenLaw(const Result& result);

} // namespace chunkscope::test
