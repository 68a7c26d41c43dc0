#pragma once

#include <string>

namespace chunkscope {

/// Whether it takes no room and leaves no ink: controls, joiners, soft hyphens, direction marks and the like.
bool isInvisible(char32_t point);

/// "U+00A0 no-break space"
std::string characterName(char32_t point);

} // namespace chunkscope
