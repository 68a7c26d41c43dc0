chunkscope_embed(chunkscope_core modelPresets ${PROJECT_SOURCE_DIR}/resources/models.json)

# oneDNN has 40 MB, so it is loaded when the first model is, and is linked into nothing. Only its headers are needed here.
find_path(dnnl_INCLUDE_DIR oneapi/dnnl/dnnl.h REQUIRED)
file(STRINGS ${dnnl_INCLUDE_DIR}/oneapi/dnnl/dnnl_version.h dnnl_major REGEX "define DNNL_VERSION_MAJOR")
string(REGEX MATCH "[0-9]+" dnnl_major "${dnnl_major}")
find_library(dnnl_LIBRARY NAMES libdnnl.so.${dnnl_major} dnnl REQUIRED)
target_include_directories(chunkscope_core SYSTEM PRIVATE ${dnnl_INCLUDE_DIR})
set_source_files_properties(local/encoder/onednn.cpp TARGET_DIRECTORY chunkscope_core PROPERTIES
    COMPILE_DEFINITIONS ONEDNN_LIBRARY="${dnnl_LIBRARY}")

# Their loops over a token's numbers must be vectorized, which GCC 12 does in full only at this level.
set_source_files_properties(local/encoder/int8.cpp local/encoder/encoder.cpp TARGET_DIRECTORY chunkscope_core PROPERTIES
    COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
