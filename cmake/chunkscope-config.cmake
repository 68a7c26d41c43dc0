# find_package(chunkscope) gives chunkscope::core. With COMPONENTS pdf it also gives chunkscope::pdf, which is under the
# AGPL. Both are static, so the libraries that they use are looked for as well.

if(NOT TARGET chunkscope::core)
    include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/core.cmake)
endif()

if(pdf IN_LIST chunkscope_FIND_COMPONENTS AND NOT TARGET chunkscope::pdf AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/pdf.cmake)
    list(PREPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
    find_package(MuPDF QUIET)
    list(POP_FRONT CMAKE_MODULE_PATH)
    find_package(JPEG QUIET)
    if(MuPDF_FOUND AND JPEG_FOUND)
        include(${CMAKE_CURRENT_LIST_DIR}/pdf.cmake)
    endif()
endif()

foreach(chunkscope_part IN LISTS chunkscope_FIND_COMPONENTS)
    if(TARGET chunkscope::${chunkscope_part})
        set(chunkscope_${chunkscope_part}_FOUND TRUE)
    elseif(chunkscope_FIND_REQUIRED_${chunkscope_part})
        set(chunkscope_FOUND FALSE)
        set(chunkscope_NOT_FOUND_MESSAGE
            "There is no chunkscope::${chunkscope_part}. The components are core and, where MuPDF is installed, pdf.")
    endif()
endforeach()
