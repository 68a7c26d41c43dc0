#pragma once

#include "core/export/record.h"

#include <string>
#include <vector>

namespace chunkscope {

/// The record's chosen fields as one line of JSON, with its newline.
std::string jsonLine(const Record& record, const std::vector<std::string>& fields = recordFields());

} // namespace chunkscope
