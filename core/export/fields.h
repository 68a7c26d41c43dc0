#pragma once

#include "core/export/record.h"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace chunkscope {

/// Throws an Error if a name is neither one of `recordFields` nor `embedding`.
void checkRecordFields(const std::vector<std::string>& fields);

/// Points into a record.
using FieldValue = std::variant<const std::string*, const std::size_t*, const std::optional<std::size_t>*,
                                const std::vector<std::string>*, const std::vector<RecordVerdict>*,
                                const std::map<std::string, std::string>*, const std::optional<RecordParent>*,
                                const std::vector<float>*>;

FieldValue fieldOf(const Record& record, std::string_view name);

/// As `jsonLine` writes it.
std::string jsonOf(FieldValue value);

} // namespace chunkscope
