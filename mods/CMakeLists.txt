# The samples are named one by one, because players drop their own mods' folders here too.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mods)
steeple_add_mod(conveyor conveyor/conveyor.c)
steeple_add_mod(double_jump double_jump/double_jump.cpp)

add_custom_target(steeple_sample_mods)
add_dependencies(steeple_sample_mods conveyor double_jump)
