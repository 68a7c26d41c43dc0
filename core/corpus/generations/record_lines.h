#pragma once

#include "core/analyze/findings.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

// Records that `jsonLine` has written with all their fields, changed without making them again.
namespace chunkscope::batch {

/// Each with its newline.
std::vector<std::string_view> linesOf(std::string_view records);

std::string textOf(std::string_view line);
/// Its `context + text`.
std::string contentOf(std::string_view line);
std::string contentSha256Of(std::string_view line);

/// With Duplicate or NearDuplicate among its findings. The first replaces the second.
std::string withRepeatFinding(std::string_view line, Finding finding);

std::string withMetadata(std::string_view records, const std::map<std::string, std::string>& metadata);

} // namespace chunkscope::batch
