find_package(Qt6 REQUIRED COMPONENTS Test)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(MuPDF REQUIRED)

# Tests are compiled without optimisation, which halves their build time; what they test is optimised.
add_compile_options(-O0)

add_library(test_support STATIC)
chunkscope_sources(test_support support)
set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
    "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";PROGRAM_DIR=\"${PROJECT_BINARY_DIR}/bin\"")
target_link_libraries(test_support PUBLIC chunkscope::core chunkscope::pdf Qt6::Test nlohmann_json::nlohmann_json
    fmt::fmt MuPDF::MuPDF PkgConfig::zip)

chunkscope_precompile(test_support <QTest> <nlohmann/json.hpp>)

add_library(ui_test_support STATIC)
chunkscope_sources(ui_test_support ui/support)
target_link_libraries(ui_test_support PUBLIC chunkscope_ui test_support)
chunkscope_precompile(ui_test_support <QApplication> <QTest> <QWidget> <nlohmann/json.hpp>)

# Each FOLDER/NAME_test.cpp is one program and one test: core/text/span_test.cpp is `core_text_span_test`.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS sources)
    string(REGEX REPLACE "\\.cpp$" "" name ${source})
    string(REPLACE "/" "_" name ${name})
    add_executable(${name} ${source})
    qt6_generate_moc(${source} ${CMAKE_CURRENT_BINARY_DIR}/${name}/test.moc)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}/test.moc)
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(${name} PRIVATE test_support)
    if(source MATCHES "^ui/")
        target_link_libraries(${name} PRIVATE ui_test_support)
        chunkscope_share_precompiled(${name} ui_test_support)
    else()
        chunkscope_share_precompiled(${name} test_support)
    endif()
    if(source MATCHES "^(app|ui)/")
        add_dependencies(${name} chunkscope-cli)
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set(home ${CMAKE_CURRENT_BINARY_DIR}/${name}/home)
    # Qt Test's watchdog would end a function after five minutes, which a slow machine can need.
    set_property(TEST ${name} PROPERTY ENVIRONMENT QT_QPA_PLATFORM=offscreen QTEST_FUNCTION_TIMEOUT=86400000
        XDG_CONFIG_HOME=${home}/config XDG_CACHE_HOME=${home}/cache XDG_DATA_HOME=${home}/data)
endforeach()
# It compiles the whole library once more, so it starts first.
set_tests_properties(app_install_test PROPERTIES COST 1000)
get_directory_property(tests_with_mupdf TESTS)
list(FILTER tests_with_mupdf INCLUDE REGEX "pdf|pages")
# MuPDF has no frame pointers: only the slow unwinder reaches the functions that leaks.supp names.
set_property(TEST ${tests_with_mupdf} APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=fast_unwind_on_malloc=0)

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
add_test(NAME layout COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/layout/check.py)
add_test(NAME minimum_versions COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/packages/check_minimum_versions.py)
add_test(NAME quality COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/quality/run.py --bin ${PROJECT_BINARY_DIR}/bin)
set_tests_properties(quality PROPERTIES SKIP_RETURN_CODE 77 COST 900)

# Built on demand, by scripts/pictures.
add_executable(pictures EXCLUDE_FROM_ALL pictures/pictures.cpp)
target_link_libraries(pictures PRIVATE ui_test_support)
chunkscope_share_precompiled(pictures ui_test_support)

add_subdirectory(bench)
add_subdirectory(fuzz)
