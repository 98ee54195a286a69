# steeple_mod_project(<id> <sources>...) is the whole build of a mod that has a project to itself, as
# `steeple new-mod` writes one:
# - the target `mod` makes build/mods/<id>/<id>.so or .dll, beside a link to the project's assets folder;
# - each build links that folder into STEEPLE_MODS, if that is set;
# - CTest runs test/test.cmake with the game at STEEPLE_PROGRAM;
# - the target `zip` makes build/<id>.zip, which on Linux also holds a Windows build if MinGW-w64 is installed.
# On Windows, where making a link needs a privilege, each build makes copies.
include("${CMAKE_CURRENT_LIST_DIR}/steeple_add_mod.cmake")
enable_testing()
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_program(STEEPLE_PROGRAM steeple HINTS "${STEEPLE}/build/bin" "${STEEPLE}/../../bin" "${STEEPLE}"
    DOC "The game, which the test runs")

function(steeple_mod_project id)
    set(folder "${PROJECT_BINARY_DIR}/mods/${id}")
    steeple_add_mod(mod ${ARGN})
    # The empty expression keeps generators from adding a folder for each configuration.
    set_target_properties(mod PROPERTIES OUTPUT_NAME ${id} LIBRARY_OUTPUT_DIRECTORY "${folder}$<0:>")
    if(MSVC)
        target_compile_options(mod PRIVATE /W4)
    else()
        target_compile_options(mod PRIVATE -Wall -Wextra)
    endif()
    file(MAKE_DIRECTORY "${folder}")
    file(REMOVE "${folder}/assets")
    if(IS_DIRECTORY "${PROJECT_SOURCE_DIR}/assets" AND WIN32)
        add_custom_target(copy_assets
            COMMAND "${CMAKE_COMMAND}" -E rm -rf "${folder}/assets"
            COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/assets" "${folder}/assets"
            VERBATIM)
        add_dependencies(mod copy_assets)
    elseif(IS_DIRECTORY "${PROJECT_SOURCE_DIR}/assets")
        file(CREATE_LINK "${PROJECT_SOURCE_DIR}/assets" "${folder}/assets" SYMBOLIC)
    endif()

    if(STEEPLE_MODS)
        add_custom_target(link_into_game ALL
            COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DLINK=${STEEPLE_MODS}/${id}" "-DAS_COPY=${WIN32}"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/steeple_link_mod.cmake"
            VERBATIM)
        add_dependencies(link_into_game mod)
    endif()

    add_test(NAME ${id}
        COMMAND "${CMAKE_COMMAND}" "-DSTEEPLE=${STEEPLE}" "-DSTEEPLE_PROGRAM=${STEEPLE_PROGRAM}"
            "-DBUILD=${PROJECT_BINARY_DIR}" -P test.cmake
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/test")

    set(add_windows COMMAND "${CMAKE_COMMAND}" -E true)
    find_program(STEEPLE_MINGW x86_64-w64-mingw32-g++-posix)
    if(STEEPLE_MINGW AND NOT WIN32)
        set(add_windows
            COMMAND "${CMAKE_COMMAND}" -S "${PROJECT_SOURCE_DIR}" -B windows --log-level=WARNING "-DSTEEPLE=${STEEPLE}"
                --toolchain "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release
            COMMAND "${CMAKE_COMMAND}" --build windows --target mod
            COMMAND "${CMAKE_COMMAND}" -E copy windows/mods/${id}/${id}.dll packing/${id})
    elseif(NOT WIN32)
        set(add_windows COMMAND "${CMAKE_COMMAND}" -E echo
            "It is for Linux alone. For Windows too, install g++-mingw-w64-x86-64-posix and configure again.")
    endif()

    # The game refuses a zip with links, so it is made from a copy, which has the files themselves.
    add_custom_target(zip
        COMMAND "${CMAKE_COMMAND}" -E rm -rf packing
        COMMAND "${CMAKE_COMMAND}" -E copy_directory "${folder}" packing/${id}
        ${add_windows}
        COMMAND "${CMAKE_COMMAND}" -E chdir packing "${CMAKE_COMMAND}" -E tar cf ../${id}.zip --format=zip ${id}
        COMMAND "${CMAKE_COMMAND}" -E rm -rf packing
        COMMENT "Packing ${id}.zip in the build folder"
        VERBATIM)
    add_dependencies(zip mod)
endfunction()
