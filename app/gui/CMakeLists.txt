add_executable(chunkscope main.cpp)
chunkscope_warnings(chunkscope)
target_link_libraries(chunkscope PRIVATE chunkscope_ui)
