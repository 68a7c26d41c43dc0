# A target of its own, because MuPDF is under the AGPL and a user of the library may have to leave it out.
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(MuPDF 1.21 REQUIRED)
find_package(JPEG REQUIRED)

add_library(chunkscope_pdf STATIC)
add_library(chunkscope::pdf ALIAS chunkscope_pdf)
chunkscope_warnings(chunkscope_pdf)
chunkscope_precompile(chunkscope_pdf)
chunkscope_sources(chunkscope_pdf .)
target_link_libraries(chunkscope_pdf PUBLIC chunkscope::core PRIVATE MuPDF::MuPDF JPEG::JPEG ICU::uc)

# Tesseract brings some fifty shared libraries, so it is loaded when the first scan is met and not at every start.
pkg_check_modules(tesseract REQUIRED tesseract>=5)
string(REGEX MATCH "^[0-9]+" tesseract_major ${tesseract_VERSION})
find_library(tesseract_LIBRARY NAMES libtesseract.so.${tesseract_major} tesseract HINTS ${tesseract_LIBRARY_DIRS} REQUIRED)
target_include_directories(chunkscope_pdf SYSTEM PRIVATE ${tesseract_INCLUDE_DIRS})
set_source_files_properties(ocr/tesseract_library.cpp PROPERTIES
    COMPILE_DEFINITIONS TESSERACT_LIBRARY="${tesseract_LIBRARY}")
