#include "core/read/pdf/ocr/tesseract_library.h"

#include <dlfcn.h>

#include <filesystem>
#include <optional>

namespace chunkscope::pdf {

namespace {

/// Leptonica's L_SEVERITY_NONE.
constexpr int noMessages = 6;

template <class Function>
bool bind(Function& function, void* handle, const char* name) {
    function = reinterpret_cast<Function>(dlsym(handle, name));
    return function != nullptr;
}

std::optional<TesseractLibrary> load() {
    // By its bare name first, for a program that was built on another machine.
    void* handle = dlopen(std::filesystem::path(TESSERACT_LIBRARY).filename().c_str(), RTLD_LAZY);
    if (handle == nullptr)
        handle = dlopen(TESSERACT_LIBRARY, RTLD_LAZY);
    if (handle == nullptr)
        return std::nullopt;
    TesseractLibrary library;
    bool complete = true;
#define CHUNKSCOPE_BIND(name) complete &= bind(library.name, handle, "Tess" #name);
    CHUNKSCOPE_TESSERACT_FUNCTIONS(CHUNKSCOPE_BIND)
#undef CHUNKSCOPE_BIND
    if (!complete)
        return std::nullopt;
    bind(library.setActiveOpenMpLevels, handle, "omp_set_max_active_levels");

    if (int (*setSeverity)(int) = nullptr; bind(setSeverity, handle, "setMsgSeverity"))
        setSeverity(noMessages);
    TessBaseAPI* api = library.BaseAPICreate();
    library.BaseAPISetVariable(api, "debug_file", "/dev/null");
    library.BaseAPIDelete(api);
    return library;
}

} // namespace

const TesseractLibrary* TesseractLibrary::get() {
    static const std::optional<TesseractLibrary> library = load();
    return library ? &*library : nullptr;
}

} // namespace chunkscope::pdf
