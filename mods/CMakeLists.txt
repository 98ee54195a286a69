# The samples are named one by one, because players drop their own mods' folders here too.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mods)
add_custom_target(steeple_sample_mods)
foreach(source
        community_blocks/community_blocks.cpp
        conveyor/conveyor.c
        dash/dash.cpp
        double_jump/double_jump.cpp
        jump_arc/jump_arc.cpp
        moving_platforms/moving_platforms.cpp
        quiet_mode/quiet_mode.cpp
        switch_blocks/switch_blocks.cpp
        upside_down/upside_down.cpp)
    get_filename_component(name ${source} DIRECTORY)
    steeple_add_mod(${name} ${source})
    add_dependencies(steeple_sample_mods ${name})
endforeach()
