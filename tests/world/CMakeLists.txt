# One of its tests replaces operator new.
add_executable(world_tests $<TARGET_OBJECTS:steeple_engine> $<TARGET_OBJECTS:steeple_rules>)
steeple_add_tests(world PROGRAM world_tests)
