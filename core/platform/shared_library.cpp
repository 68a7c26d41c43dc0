#include "core/platform/shared_library.h"

#include <dlfcn.h>

namespace chunkscope {

std::optional<SharedLibrary> SharedLibrary::load(const std::filesystem::path& file) {
    for (const std::filesystem::path& name : {file.filename(), file})
        if (void* handle = dlopen(name.c_str(), RTLD_LAZY))
            return SharedLibrary(handle);
    return std::nullopt;
}

void* SharedLibrary::symbol(const char* name) const {
    return dlsym(handle_, name);
}

} // namespace chunkscope
