#pragma once

#include "core/clean/pii/surroundings.h"

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

/// The region's ISO code in capitals. Throws an Error if there is no such region.
std::string phoneRegion(std::string_view name);

/// Numbers that are valid as dialled from the region, or are shaped like a phone number and stand beside a word or a
/// plus sign that announces one.
std::vector<Span> findPhones(const Surroundings& around, const std::string& region);

} // namespace chunkscope::cleaning
