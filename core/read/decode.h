#pragma once

#include <string>
#include <string_view>

namespace chunkscope {

/// Bytes as UTF-8, by one strict conversion: from `chosen` (the user's encoding), else the one that a byte-order mark
/// declares, else `declared` (an HTML or MIME charset), else UTF-8. One leading byte-order mark is dropped.
/// A bad byte or a NUL is an Error that gives its offset.
std::string decodeText(std::string_view bytes, std::string_view chosen, std::string_view declared = {});

} // namespace chunkscope
