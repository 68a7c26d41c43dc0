#include "core/read/pdf/ocr/tesseract_library.h"

#include "core/platform/shared_library.h"
#include "core/platform/system.h"

#include <optional>

namespace chunkscope::pdf {

namespace {

/// Leptonica's L_SEVERITY_NONE.
constexpr int noMessages = 6;

std::optional<TesseractLibrary> load() {
    const std::optional<SharedLibrary> file = SharedLibrary::load(TESSERACT_LIBRARY);
    if (!file)
        return std::nullopt;
    TesseractLibrary library;
    bool complete = true;
#define CHUNKSCOPE_BIND(name) complete &= file->bind(library.name, "Tess" #name);
    CHUNKSCOPE_TESSERACT_FUNCTIONS(CHUNKSCOPE_BIND)
#undef CHUNKSCOPE_BIND
    if (!complete)
        return std::nullopt;
    file->bind(library.setActiveOpenMpLevels, "omp_set_max_active_levels");

    if (int (*setSeverity)(int) = nullptr; file->bind(setSeverity, "setMsgSeverity"))
        setSeverity(noMessages);
    TessBaseAPI* api = library.BaseAPICreate();
    library.BaseAPISetVariable(api, "debug_file", nullDevice);
    library.BaseAPIDelete(api);
    return library;
}

} // namespace

const TesseractLibrary* TesseractLibrary::get() {
    static const std::optional<TesseractLibrary> library = load();
    return library ? &*library : nullptr;
}

} // namespace chunkscope::pdf
