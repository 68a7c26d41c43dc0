#pragma once

#include "core/export/record.h"
#include "core/pipeline/result.h"

#include <string>

namespace chunkscope {

/// A hash of the options that shape this result's chunks and differ from their defaults, so that a new option changes
/// no old id. Options that the strategy or the unit ignores are left out, and a tokenizer file enters by its content.
std::string settingsHash(const Result& result);

/// The id of a record whose policy, document, hashes and ranges are filled in.
std::string chunkId(const Record& record, const std::string& settings);

/// The id of a parent of that document's chunks. It differs from that of a chunk with the same range.
std::string parentId(const Record& document, const RecordParent& parent, const std::string& policy,
                     const std::string& settings);

} // namespace chunkscope
