# The vocabularies that are compiled into the library, packed at build time so that they need no loading.

include(${PROJECT_SOURCE_DIR}/cmake/Vocabularies.cmake)

add_executable(chunkscope_pack_vocabulary pack/pack_vocabulary.cpp pieces/vocabulary.cpp)
chunkscope_warnings(chunkscope_pack_vocabulary)
target_include_directories(chunkscope_pack_vocabulary PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(chunkscope_pack_vocabulary PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(blocks)
foreach(name cl100k_base o200k_base)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.tiktoken)
    set(block ${CMAKE_CURRENT_BINARY_DIR}/${name}.vocabulary)
    set(seams ${CMAKE_CURRENT_BINARY_DIR}/${name}.seams)
    chunkscope_fetch_vocabulary(${name} ${source})
    add_custom_command(OUTPUT ${block} ${seams} COMMAND chunkscope_pack_vocabulary ${source} ${block} ${seams}
        DEPENDS chunkscope_pack_vocabulary ${source} COMMENT "Packing ${name}" VERBATIM)
    chunkscope_embed(chunkscope_core ${name} ${block})
    chunkscope_embed(chunkscope_core ${name}_seams ${seams})
    list(APPEND blocks ${block} ${seams})
endforeach()
add_custom_target(chunkscope_vocabularies DEPENDS ${blocks})
add_dependencies(chunkscope_core chunkscope_vocabularies)
set_source_files_properties(../corpus/generations/manifest.cpp TARGET_DIRECTORY chunkscope_core PROPERTIES
    COMPILE_DEFINITIONS "CL100K_SHA256=\"${cl100k_base_SHA256}\";O200K_SHA256=\"${o200k_base_SHA256}\"")
