# What `cmake --install` installs, as the components `programs` and `library`.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/chunkscope)
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/chunkscope)

set(libraries core)
set(public_headers core/export/json_lines.h core/export/record.h)
set(entry_headers core/include/chunkscope/chunkscope.h core/include/chunkscope/extensions.h)
if(CHUNKSCOPE_WITH_MUPDF)
    list(APPEND libraries pdf)
    list(APPEND public_headers core/read/pdf/pdf_formats.h)
    list(APPEND entry_headers core/include/chunkscope/pdf.h)
endif()

# Each library is exported alone, so that a user of the core needs no MuPDF.
foreach(library IN LISTS libraries)
    set_target_properties(chunkscope_${library} PROPERTIES EXPORT_NAME ${library})
    install(TARGETS chunkscope_${library} EXPORT ${library} COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${header_folder})
    install(EXPORT ${library} NAMESPACE chunkscope:: DESTINATION ${package_folder} COMPONENT library)
endforeach()
install(FILES ${entry_headers} DESTINATION ${header_folder} COMPONENT library)
# These two were released under core/text, and programs may include them by that path.
install(FILES core/base/error.h core/base/work.h DESTINATION ${header_folder}/core/text COMPONENT library)
foreach(header IN LISTS public_headers)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${header_folder}/${folder} COMPONENT library)
endforeach()
write_basic_package_version_file(chunkscope-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/chunkscope-config.cmake ${PROJECT_BINARY_DIR}/chunkscope-config-version.cmake
    cmake/Dependencies.cmake cmake/FindMuPDF.cmake DESTINATION ${package_folder} COMPONENT library)

if(NOT CHUNKSCOPE_PROGRAMS)
    return()
endif()

foreach(program chunkscope chunkscope-cli)
    set(page ${PROJECT_BINARY_DIR}/man/${program}.1)
    set(template ${PROJECT_SOURCE_DIR}/resources/desktop/${program}.1.in)
    add_custom_command(OUTPUT ${page} DEPENDS ${program} ${template} cmake/ManualPage.cmake VERBATIM
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DVERSION=${PROJECT_VERSION}
            -DTEMPLATE=${template} -DPAGE=${page} -P ${PROJECT_SOURCE_DIR}/cmake/ManualPage.cmake)
    list(APPEND pages ${page})
endforeach()
add_custom_target(manual_pages ALL DEPENDS ${pages})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS chunkscope chunkscope-cli)
install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES resources/desktop/chunkscope.desktop DESTINATION ${share}/applications)
install(FILES resources/desktop/chunkscope.xml DESTINATION ${share}/mime/packages)
install(FILES resources/icons/chunkscope.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES README.md LICENSE resources/desktop/copyright TYPE DOC)
install(DIRECTORY docs TYPE DOC)
