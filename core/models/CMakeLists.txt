chunkscope_embed(chunkscope_core modelPresets ${PROJECT_SOURCE_DIR}/resources/models.json)
# In its depend mode ccache does not see an embedded file, so the file's hash becomes part of the command.
file(SHA256 ${PROJECT_SOURCE_DIR}/resources/models.json presets_hash)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/models.json)
set_source_files_properties(${PROJECT_BINARY_DIR}/embedded/modelPresets.cpp TARGET_DIRECTORY chunkscope_core PROPERTIES
    COMPILE_DEFINITIONS PRESETS_SHA256=${presets_hash})

# oneDNN has 40 MB, so it is loaded when the first model is, and is linked into nothing. Only its headers are needed here.
find_path(dnnl_INCLUDE_DIR oneapi/dnnl/dnnl.h REQUIRED)
file(STRINGS ${dnnl_INCLUDE_DIR}/oneapi/dnnl/dnnl_version.h dnnl_major REGEX "define DNNL_VERSION_MAJOR")
string(REGEX MATCH "[0-9]+" dnnl_major "${dnnl_major}")
find_library(dnnl_LIBRARY NAMES libdnnl.so.${dnnl_major} dnnl REQUIRED)
target_include_directories(chunkscope_core SYSTEM PRIVATE ${dnnl_INCLUDE_DIR})
set_source_files_properties(local/encoder/onednn.cpp TARGET_DIRECTORY chunkscope_core PROPERTIES
    COMPILE_DEFINITIONS ONEDNN_LIBRARY="${dnnl_LIBRARY}")
