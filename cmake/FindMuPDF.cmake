# Makes the target MuPDF::MuPDF. Debian 12 ships static archives whose mupdf.pc has a wrong version and an incomplete
# list of libraries, so that file is not used.

find_path(MuPDF_INCLUDE_DIR mupdf/fitz.h)
find_library(MuPDF_LIBRARY mupdf)
if(MuPDF_INCLUDE_DIR)
    file(STRINGS ${MuPDF_INCLUDE_DIR}/mupdf/fitz/version.h MuPDF_VERSION REGEX "define FZ_VERSION \"")
    string(REGEX MATCH "[0-9.]+" MuPDF_VERSION "${MuPDF_VERSION}")
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(MuPDF REQUIRED_VARS MuPDF_LIBRARY MuPDF_INCLUDE_DIR VERSION_VAR MuPDF_VERSION)

if(MuPDF_FOUND AND NOT TARGET MuPDF::MuPDF)
    add_library(MuPDF::MuPDF INTERFACE IMPORTED)
    target_include_directories(MuPDF::MuPDF INTERFACE ${MuPDF_INCLUDE_DIR})
    target_link_libraries(MuPDF::MuPDF INTERFACE ${MuPDF_LIBRARY})
    if(MuPDF_LIBRARY MATCHES "\\.a$")
        # Each distribution bundles some of these in mupdf-third and takes the rest from the system.
        foreach(library mupdf-third mujs gumbo openjp2 jbig2dec jpeg harfbuzz freetype brotlidec brotlienc z m)
            find_library(MuPDF_${library}_LIBRARY ${library})
            if(MuPDF_${library}_LIBRARY)
                target_link_libraries(MuPDF::MuPDF INTERFACE ${MuPDF_${library}_LIBRARY})
            endif()
        endforeach()
    endif()
endif()
