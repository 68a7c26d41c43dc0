#include "core/text/character_name.h"

#include "core/base/utf8.h"

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <array>

namespace chunkscope {

bool isInvisible(char32_t point) {
    const auto code = static_cast<UChar32>(point);
    return !isSpace(point) &&
           (u_charType(code) == U_CONTROL_CHAR || u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0);
}

std::string characterName(char32_t point) {
    const auto code = static_cast<UChar32>(point);
    std::array<char, 128> buffer{};
    UErrorCode status = U_ZERO_ERROR;
    u_charName(code, U_UNICODE_CHAR_NAME, buffer.data(), buffer.size() - 1, &status);
    // Unicode gives controls no names.
    const std::string name = point == '\n'                        ? "line feed"
                             : point == '\r'                      ? "carriage return"
                             : point == '\t'                      ? "tab"
                             : point == '\f'                      ? "form feed"
                             : u_charType(code) == U_CONTROL_CHAR ? "control character"
                                                                  : asciiLower(buffer.data());
    return fmt::format("U+{:04X} {}", code, name.empty() ? "unnamed" : name);
}

} // namespace chunkscope
