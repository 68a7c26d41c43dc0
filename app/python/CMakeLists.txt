# The extension module of the Python package. pip builds it, through pyproject.toml.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(chunkscope_python NO_EXTRAS module.cpp scoring.cpp)
set_target_properties(chunkscope_python PROPERTIES OUTPUT_NAME _core)
chunkscope_warnings(chunkscope_python)
target_link_libraries(chunkscope_python PRIVATE chunkscope::core)
if(CHUNKSCOPE_WITH_MUPDF)
    target_link_libraries(chunkscope_python PRIVATE chunkscope::pdf)
    target_compile_definitions(chunkscope_python PRIVATE CHUNKSCOPE_WITH_MUPDF)
endif()
# Another package in the process may bring a MuPDF of its own.
target_link_options(chunkscope_python PRIVATE -Wl,--exclude-libs,ALL)
install(TARGETS chunkscope_python DESTINATION chunkscope COMPONENT python)
