#include "core/base/version.h"

namespace chunkscope {

std::string_view version() {
    return CHUNKSCOPE_VERSION;
}

} // namespace chunkscope
