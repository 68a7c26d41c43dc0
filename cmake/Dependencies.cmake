# The system libraries. scripts/install-packages names their Debian packages.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(gumbo REQUIRED IMPORTED_TARGET gumbo)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(gmime REQUIRED IMPORTED_TARGET gmime-3.0)
pkg_check_modules(hunspell REQUIRED IMPORTED_TARGET hunspell)

# For libraries that come with no description of their own: makes the target `system::NAME`.
function(chunkscope_find_library name header)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    add_library(system::${name} INTERFACE IMPORTED)
    target_include_directories(system::${name} INTERFACE ${${name}_INCLUDE_DIR})
    foreach(library IN LISTS ARGN)
        find_library(${library}_LIBRARY ${library} REQUIRED)
        target_link_libraries(system::${name} INTERFACE ${${library}_LIBRARY})
    endforeach()
endfunction()

chunkscope_find_library(cmark cmark-gfm-core-extensions.h cmark-gfm-extensions cmark-gfm)
chunkscope_find_library(csv csv.h csv)
chunkscope_find_library(cld2 cld2/public/compact_lang_det.h cld2)
chunkscope_find_library(phonenumber phonenumbers/phonenumberutil.h phonenumber protobuf)
