#include "core/platform/bundled_data.h"

#include <dlfcn.h>
#include <link.h>

namespace chunkscope {

namespace {

std::filesystem::path findBundle() {
    Dl_info ignored{};
    link_map* holder = nullptr;
    dladdr1(reinterpret_cast<void*>(&findBundle), &ignored, reinterpret_cast<void**>(&holder), RTLD_DL_LINKMAP);
    // The loader knows the path of each shared library, but has no name for the program itself.
    const bool inProgram = holder == nullptr || *holder->l_name == '\0';
    std::error_code error;
    const auto folder = std::filesystem::canonical(inProgram ? "/proc/self/exe" : holder->l_name, error).parent_path();
    if (error)
        return {};
    return inProgram ? folder.parent_path() / "share/chunkscope" : folder / "share";
}

} // namespace

std::optional<std::filesystem::path> bundledData(std::string_view name) {
    static const std::filesystem::path bundle = findBundle();
    std::error_code ignored;
    if (bundle.empty() || !std::filesystem::exists(bundle / name, ignored))
        return std::nullopt;
    return bundle / name;
}

} // namespace chunkscope
