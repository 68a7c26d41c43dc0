#pragma once

#include <cstddef>
#include <string_view>

// A place to cut is one between extended grapheme clusters, or beside white space.
namespace chunkscope {

bool canCutAt(std::string_view text, std::size_t offset);

/// The nearest place to cut at or before any offset.
std::size_t cutAtOrBefore(std::string_view text, std::size_t offset);

/// The nearest place to cut at or after any offset.
std::size_t cutAtOrAfter(std::string_view text, std::size_t offset);

} // namespace chunkscope
