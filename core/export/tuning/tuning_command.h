#pragma once

#include "core/export/tuning/tuning_report.h"

namespace chunkscope {

/// The command line that runs the report's sweep again. It holds none of the names that the recipe masks.
std::string tuningCommand(const TuningReport& report);

} // namespace chunkscope
