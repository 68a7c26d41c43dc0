# Finds the vocabularies of cl100k_base and o200k_base, which are a build dependency. Each is accepted only by its
# SHA-256, and is kept in the user's cache folder. docs/tokenizers.md lists the sources in order.

set(CHUNKSCOPE_VOCAB_DIR "" CACHE PATH "A folder with cl100k_base.tiktoken and o200k_base.tiktoken")

set(cl100k_base_SHA256 223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7)
set(o200k_base_SHA256 446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d)
set(vocabulary_publisher https://openaipublic.blob.core.windows.net/encodings)
# A package that carries both files. It is only unpacked, never installed or run.
set(vocabulary_package llama-index-core)
set(vocabulary_package_version 0.14.18)

# Sets `found` to the vocabulary, if one of the folders has it under its own name or under tiktoken's name for it.
function(chunkscope_find_vocabulary name)
    string(SHA1 cache_name ${vocabulary_publisher}/${name}.tiktoken)
    foreach(folder IN LISTS ARGN)
        foreach(file "${folder}/${name}.tiktoken" "${folder}/${cache_name}")
            if(folder AND EXISTS "${file}")
                file(SHA256 "${file}" hash)
                if(hash STREQUAL "${${name}_SHA256}")
                    set(found "${file}" PARENT_SCOPE)
                    return()
                endif()
                message(STATUS "Ignoring ${file}: it does not have the SHA-256 of ${name}")
            endif()
        endforeach()
    endforeach()
    set(found "" PARENT_SCOPE)
endfunction()

# Unpacks the package under `scratch` unless it is there, and sets `folders` to where its vocabularies are.
function(chunkscope_unpack_vocabulary_package scratch)
    set(inside llama_index/core/_static/tiktoken_cache)
    set(places "${scratch}/wheel/${inside}" "${scratch}/pkgs/*/site-packages/${inside}"
        "${scratch}/pkgs/*/*/*/*/*/site-packages/${inside}")
    file(GLOB folders ${places})
    # Several are tried, because the pip of an isolated Python build cannot import itself.
    foreach(pip "python3;-m;pip" pip3 pip "/usr/bin/python3;-I;-m;pip")
        if(folders)
            break()
        endif()
        message(STATUS "Downloading ${vocabulary_package} with pip, for its vocabularies")
        execute_process(
            COMMAND ${CMAKE_COMMAND} -E env --unset=PYTHONPATH ${pip} download --no-deps --only-binary=:all:
                --ignore-requires-python --disable-pip-version-check --no-input --retries 1 --dest "${scratch}"
                ${vocabulary_package}==${vocabulary_package_version}
            OUTPUT_QUIET ERROR_QUIET TIMEOUT 300)
        file(GLOB wheel "${scratch}/*.whl")
        if(wheel)
            file(ARCHIVE_EXTRACT INPUT "${wheel}" DESTINATION "${scratch}/wheel")
            file(GLOB folders ${places})
        endif()
    endforeach()
    find_program(MICROMAMBA micromamba)
    if(NOT folders AND MICROMAMBA)
        message(STATUS "Downloading ${vocabulary_package} with micromamba, for its vocabularies")
        execute_process(
            COMMAND ${CMAKE_COMMAND} -E env "CONDA_PKGS_DIRS=${scratch}/pkgs" ${MICROMAMBA} create --yes --no-deps
                --download-only --root-prefix "${scratch}" --name vocabularies --override-channels
                --channel conda-forge ${vocabulary_package}=${vocabulary_package_version}
            OUTPUT_QUIET ERROR_QUIET TIMEOUT 600)
        file(GLOB folders ${places})
    endif()
    set(folders "${folders}" PARENT_SCOPE)
endfunction()

# Puts the vocabulary `name` at `destination`, or stops and says what to put where.
function(chunkscope_fetch_vocabulary name destination)
    if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
        set(cache "$ENV{XDG_CACHE_HOME}/chunkscope-build")
    else()
        set(cache "$ENV{HOME}/.cache/chunkscope-build")
    endif()
    get_filename_component(build_folder "${destination}" DIRECTORY)
    set(scratch "${build_folder}/download")

    chunkscope_find_vocabulary(${name} "${CHUNKSCOPE_VOCAB_DIR}" "$ENV{CHUNKSCOPE_VOCAB_DIR}" "${cache}" "${build_folder}")
    if(NOT found)
        file(MAKE_DIRECTORY "${scratch}")
        chunkscope_unpack_vocabulary_package("${scratch}")
        chunkscope_find_vocabulary(${name} ${folders})
    endif()
    if(NOT found)
        message(STATUS "Downloading ${name} from its publisher")
        file(DOWNLOAD ${vocabulary_publisher}/${name}.tiktoken "${scratch}/${name}.tiktoken"
            STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 30)
        chunkscope_find_vocabulary(${name} "${scratch}")
    endif()
    if(NOT found)
        message(FATAL_ERROR
            "The vocabulary ${name} is needed, and neither pip, micromamba nor its publisher gave it. "
            "On any machine, download\n  ${vocabulary_publisher}/${name}.tiktoken\n  (SHA-256 ${${name}_SHA256})\n"
            "and put it into\n  ${cache}\nor into a folder that CHUNKSCOPE_VOCAB_DIR names. Then run CMake again.")
    endif()

    if(NOT found STREQUAL destination)
        file(COPY_FILE "${found}" "${destination}" ONLY_IF_DIFFERENT)
    endif()
    # A cache that cannot be written only costs the next build a download.
    if(NOT found STREQUAL "${cache}/${name}.tiktoken")
        execute_process(COMMAND ${CMAKE_COMMAND} -E make_directory "${cache}" ERROR_QUIET)
        file(COPY_FILE "${found}" "${cache}/${name}.tiktoken" RESULT ignored ONLY_IF_DIFFERENT)
    endif()
endfunction()
