#include "core/base/timestamp.h"

#include "core/base/error.h"

#include <array>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <ctime>

namespace chunkscope {

std::string timestamp() {
    std::time_t seconds = std::time(nullptr);
    bool valid = true;
    if (const char* epoch = std::getenv("SOURCE_DATE_EPOCH"); epoch != nullptr && *epoch != '\0') {
        const char* const end = epoch + std::strlen(epoch);
        const auto parsed = std::from_chars(epoch, end, seconds);
        valid = parsed.ec == std::errc() && parsed.ptr == end;
    }
    std::tm time{};
    if (!valid || gmtime_r(&seconds, &time) == nullptr)
        throw Error(ErrorCode::Option, "SOURCE_DATE_EPOCH is not a time.",
                    "Set it to seconds since 1970, or unset it.");
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &time)};
}

} // namespace chunkscope
