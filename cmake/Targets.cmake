# How the project's own targets are compiled, and how files become part of them.

if(PROJECT_IS_TOP_LEVEL)
    find_program(CCACHE ccache)
    if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        # Relative paths let every checkout on a machine share one cache. The rest is what ccache asks for
        # precompiled headers.
        set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
            CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
    endif()
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
    if(HAVE_MOLD)
        add_link_options(-fuse-ld=mold)
    endif()
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        add_link_options(-Wl,--as-needed)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

function(chunkscope_warnings target)
    # GCC 12 reports -Wrestrict inside std::string's own operator+.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -fno-semantic-interposition>
        $<$<BOOL:${CHUNKSCOPE_STRICT}>:-Werror>)
endfunction()

# Precompiles the standard headers that nearly every file needs, and the given ones. Parsing them is most of a small
# file's build time.
function(chunkscope_precompile target)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <filesystem> <functional> <map> <memory> <mutex>
        <optional> <ranges> <set> <span> <stop_token> <string> <unordered_map> <unordered_set> <vector> ${ARGN})
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endfunction()

# Lets a program use the precompiled headers of a library that is built with the same flags.
function(chunkscope_share_precompiled target library)
    target_precompile_headers(${target} REUSE_FROM ${library})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(${target} PRIVATE -fPIC $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endfunction()

# Adds every source file and header under a folder, which is relative to the caller's, except those whose path matches
# the pattern that may follow. In a unity build the files of one folder are compiled together, so the names in their
# anonymous namespaces must differ.
function(chunkscope_sources target folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp ${folder}/*.h)
    if(ARGN)
        list(FILTER files EXCLUDE REGEX ${ARGN})
    endif()
    target_sources(${target} PRIVATE ${files})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${CHUNKSCOPE_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(file IN LISTS files)
        cmake_path(GET file PARENT_PATH parent)
        string(MAKE_C_IDENTIFIER "folder/${parent}" group)
        set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Compiles a file's bytes into a target, as `std::string_view chunkscope::embedded::NAME()`, aligned to 16 bytes.
function(chunkscope_embed target NAME FILE)
    set(source ${PROJECT_BINARY_DIR}/embedded/${NAME}.cpp)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES OBJECT_DEPENDS ${FILE})
endfunction()

# Compiles a folder's files into a target, as `std::map<std::string_view, std::string_view> chunkscope::embedded::NAME()`,
# which gives each file's bytes by its name.
function(chunkscope_embed_folder target NAME folder)
    file(GLOB names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
    foreach(file IN LISTS names)
        string(MAKE_C_IDENTIFIER "chunkscope_${NAME}_${file}" symbol)
        string(APPEND DEFINITIONS "EMBED(${symbol}, \"${folder}/${file}\")\n")
        string(APPEND ENTRIES "        {\"${file}\", {+${symbol}_begin, +${symbol}_end}},\n")
    endforeach()
    set(source ${PROJECT_BINARY_DIR}/embedded/${NAME}.cpp)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded_folder.cpp.in ${source} @ONLY)
    target_sources(${target} PRIVATE ${source})
    list(TRANSFORM names PREPEND ${folder}/)
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES OBJECT_DEPENDS "${names}")
endfunction()
