#pragma once

#include "core/export/record.h"

#include <string>
#include <vector>

namespace chunkscope {

/// The names of a record's fields, in their usual order.
const std::vector<std::string>& recordFields();

/// Throws an Error if a name is not one of them.
void checkRecordFields(const std::vector<std::string>& fields);

/// The record's chosen fields as one line of JSON, with its newline.
std::string jsonLine(const Record& record, const std::vector<std::string>& fields = recordFields());

} // namespace chunkscope
