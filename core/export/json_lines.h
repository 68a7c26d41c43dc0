#pragma once

#include "core/export/fields.h"

#include <string>
#include <vector>

namespace chunkscope {

/// The record's chosen fields as one line of JSON, with its newline.
std::string jsonLine(const Record& record, const std::vector<std::string>& fields = recordFields());

std::string jsonOf(FieldValue value);

} // namespace chunkscope
