#include "core/text/version.h"

namespace chunkscope {

std::string_view version() {
    return CHUNKSCOPE_VERSION;
}

} // namespace chunkscope
