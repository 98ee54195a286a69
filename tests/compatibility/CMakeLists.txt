# Each release's program is built against today's headers, and its C++ mods against its own. The target `headers`
# builds those against today's too.
file(GLOB releases RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/releases releases/*)
foreach(release ${releases})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${release})
    add_executable(program_${release} releases/${release}/program.cpp)
    target_link_libraries(program_${release} PRIVATE steeple::frontend)
    target_precompile_headers(program_${release} REUSE_FROM example_glide) # each includes those headers itself
    set_target_properties(program_${release} PROPERTIES OUTPUT_NAME program RUNTIME_OUTPUT_DIRECTORY ${output})
    add_dependencies(steeple_tests program_${release})

    file(GLOB mods releases/${release}/cpp_mods/*.cpp)
    foreach(source ${mods})
        get_filename_component(mod ${source} NAME_WE)
        steeple_add_mod(${mod}_${release}_rebuilt ${source})
        set_target_properties(${mod}_${release}_rebuilt PROPERTIES EXCLUDE_FROM_ALL ON)
        add_dependencies(headers ${mod}_${release}_rebuilt)

        steeple_add_mod(${mod}_${release} ${source})
        set_target_properties(${mod}_${release} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${output}/mods
            INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/releases/${release}/include)
        add_dependencies(steeple_tests ${mod}_${release})
        # The headers of 0.1.0 lack that include, which older standard libraries supplied. Its warnings cannot be mended.
        target_compile_options(${mod}_${release} PRIVATE -w "SHELL:-include algorithm")
    endforeach()
endforeach()
