#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace chunkscope {

/// For each doc_id, its keys and values.
using MetadataTable = std::map<std::string, std::map<std::string, std::string>>;

/// Reads a CSV file with a `doc_id` column, whose other columns are the keys. An empty cell gives no key. Rows above
/// the header are skipped. Throws an Error that names the file and the line.
MetadataTable loadMetadataFile(const std::filesystem::path& file);

} // namespace chunkscope
