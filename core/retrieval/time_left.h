#pragma once

#include "core/base/work.h"

#include <string>

namespace chunkscope {

/// "about 40 s left", "about 3 min left": rounded, so that it does not flicker.
std::string describeTimeLeft(double seconds);

/// The same work, whose activities end in the time left once that can be told. It expects one share that rises from 0
/// to 1 at an even pace, and goes by the pace of the last seconds, since what a cache holds passes at once.
Work withTimeLeft(const Work& work);

} // namespace chunkscope
