#pragma once

#include <string_view>

namespace chunkscope {

std::string_view version();

} // namespace chunkscope
