#pragma once

#include <tesseract/capi.h>

namespace chunkscope::pdf {

// The functions that we call, without their prefix "Tess".
// clang-format off
#define CHUNKSCOPE_TESSERACT_FUNCTIONS(X) \
    X(BaseAPICreate) X(BaseAPIDelete) X(BaseAPISetVariable) X(BaseAPIInit3) X(BaseAPIGetLoadedLanguagesAsVector) \
    X(DeleteTextArray) X(DeleteText) X(BaseAPISetPageSegMode) X(BaseAPISetImage) X(BaseAPISetSourceResolution) \
    X(BaseAPIDetectOrientationScript) X(BaseAPIRecognize) X(BaseAPIGetIterator) X(BaseAPIClear) \
    X(ResultIteratorDelete) X(ResultIteratorNext) X(ResultIteratorGetUTF8Text) X(ResultIteratorConfidence) \
    X(ResultIteratorGetPageIterator) X(ResultIteratorWordFontAttributes) X(PageIteratorIsAtBeginningOf) \
    X(PageIteratorBoundingBox) X(PageIteratorBaseline) X(MonitorCreate) X(MonitorDelete) X(MonitorSetCancelFunc) \
    X(MonitorSetCancelThis) X(MonitorGetProgress)
// clang-format on

/// Tesseract's C interface. It is loaded when first asked for, because its fifty shared libraries would otherwise slow
/// every start of the programs.
struct TesseractLibrary {
#define CHUNKSCOPE_DECLARE(name) decltype(&Tess##name) name = nullptr; // NOLINT(bugprone-macro-parentheses)
    CHUNKSCOPE_TESSERACT_FUNCTIONS(CHUNKSCOPE_DECLARE)
#undef CHUNKSCOPE_DECLARE

    /// Keeps the calling thread from starting OpenMP's threads, which spin while they wait and only slow down pages
    /// that are read side by side. Null if Tesseract was built without OpenMP.
    void (*setActiveOpenMpLevels)(int) = nullptr;

    /// Null if it is not installed. It has been told to print nothing.
    static const TesseractLibrary* get();
};

} // namespace chunkscope::pdf
