#include "core/text/letters.h"

#include <utf8proc.h>

namespace chunkscope {

namespace {

utf8proc_category_t categoryOf(char32_t point) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(point));
}

} // namespace

bool isLetter(char32_t point) {
    const auto category = categoryOf(point);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool isLowerCase(char32_t point) {
    return categoryOf(point) == UTF8PROC_CATEGORY_LL;
}

bool isUpperCase(char32_t point) {
    return categoryOf(point) == UTF8PROC_CATEGORY_LU;
}

bool isWordCharacter(char32_t point) {
    const auto category = categoryOf(point);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

} // namespace chunkscope
