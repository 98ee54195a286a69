# Run with -P and -DPROGRAM. Makes a zip beside a game's program, of it, its assets and, on Linux, those of its
# libraries that a desktop may lack.
get_filename_component(build "${PROGRAM}" DIRECTORY)
get_filename_component(name "${PROGRAM}" NAME_WLE)
set(folder "${build}/packing/${name}")
file(REMOVE_RECURSE "${build}/packing")
file(COPY "${PROGRAM}" DESTINATION "${folder}")
execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_directory "${build}/assets" "${folder}/assets"
    COMMAND_ERROR_IS_FATAL ANY)

if(NOT PROGRAM MATCHES "\\.exe$")
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PROGRAM}" RESOLVED_DEPENDENCIES_VAR libraries
        PRE_INCLUDE_REGEXES "^lib(box2d|fmt|gomp|lua|lz4|mspack|pugixml|sfml|spng|squish|stb|zip)" PRE_EXCLUDE_REGEXES ".")
    file(MAKE_DIRECTORY "${folder}/lib")
    foreach(library ${libraries})
        get_filename_component(file "${library}" NAME)
        file(COPY_FILE "${library}" "${folder}/lib/${file}")
    endforeach()
endif()

execute_process(COMMAND "${CMAKE_COMMAND}" -E tar cf "../${name}.zip" --format=zip "${name}"
    WORKING_DIRECTORY "${build}/packing" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${build}/packing")
message(STATUS "Packed ${build}/${name}.zip")
