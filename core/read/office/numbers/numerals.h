#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace chunkscope::office {

/// A list's number in one of Word's formats, such as "lowerRoman". Those that we lack, and numbers that a format
/// cannot show, are written in digits. Words and ordinals are English.
std::string numeral(std::int64_t number, std::string_view format);

} // namespace chunkscope::office
