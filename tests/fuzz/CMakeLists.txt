# One libFuzzer program with all targets. The `address` preset links it, and scripts/fuzz runs it.
# Other builds only know how to compile it, which is what scripts/lint needs.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL fuzz.cpp targets.cpp)
target_link_libraries(fuzz_targets PUBLIC test_support)

if(CHUNKSCOPE_FUZZ)
    add_executable(fuzz)
    target_link_libraries(fuzz PRIVATE fuzz_targets)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
