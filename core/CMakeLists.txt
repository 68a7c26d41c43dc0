if(CHUNKSCOPE_FUZZ)
    # Unoptimised and instrumented, the core is too slow for the tests that read real documents.
    add_compile_options(-O1)
endif()

add_library(chunkscope_core STATIC)
add_library(chunkscope::core ALIAS chunkscope_core)
chunkscope_warnings(chunkscope_core)
chunkscope_precompile(chunkscope_core)
if(CHUNKSCOPE_FUZZ)
    target_compile_options(chunkscope_core PRIVATE -fsanitize=fuzzer-no-link)
endif()
chunkscope_sources(chunkscope_core . "^(read/pdf|measure/pack)/")
target_compile_features(chunkscope_core PUBLIC cxx_std_20)
target_include_directories(chunkscope_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
if(NOT PROJECT_IS_TOP_LEVEL)
    target_include_directories(chunkscope_core INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include
        ${CMAKE_CURRENT_SOURCE_DIR}/include/chunkscope)
endif()
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS CHUNKSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(chunkscope_core
    PUBLIC Threads::Threads
    PRIVATE OpenSSL::Crypto ICU::uc ICU::i18n fmt::fmt nlohmann_json::nlohmann_json PkgConfig::utf8proc
            PkgConfig::pcre2 PkgConfig::xxhash PkgConfig::curl PkgConfig::gumbo PkgConfig::zip PkgConfig::pugixml
            PkgConfig::gmime PkgConfig::hunspell system::cmark system::csv system::cld2 system::phonenumber
            system::stemmer ZLIB::ZLIB)

add_subdirectory(measure)
add_subdirectory(models)
add_subdirectory(export)
chunkscope_embed_folder(chunkscope_core lessons ${PROJECT_SOURCE_DIR}/resources/lessons)
chunkscope_embed_folder(chunkscope_core samples ${PROJECT_SOURCE_DIR}/resources/samples)
if(CHUNKSCOPE_WITH_MUPDF)
    add_subdirectory(read/pdf)
endif()
