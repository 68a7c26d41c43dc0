# A user's project: against the installed library, or with -DREPOSITORY=URL against a git repository.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(REPOSITORY)
    include(FetchContent)
    set(CHUNKSCOPE_WITH_MUPDF OFF)
    FetchContent_Declare(chunkscope GIT_REPOSITORY ${REPOSITORY} GIT_TAG HEAD)
    FetchContent_MakeAvailable(chunkscope)
else()
    find_package(chunkscope REQUIRED COMPONENTS pdf)
    add_executable(with_pdf with_pdf.cpp)
    target_link_libraries(with_pdf PRIVATE chunkscope::pdf)
endif()

add_executable(extensions extensions.cpp)
target_link_libraries(extensions PRIVATE chunkscope::core)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE chunkscope::core)
