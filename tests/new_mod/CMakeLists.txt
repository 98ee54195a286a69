if(NOT STEEPLE_BUILD_GAME)
    return()
endif()

steeple_add_tests(new_mod)
target_compile_definitions(test_new_mod PRIVATE
    CMAKE_PROGRAM="${CMAKE_COMMAND}" CTEST_PROGRAM="${CMAKE_CTEST_COMMAND}")
add_dependencies(test_new_mod steeple)

# The tests build the templates as a user does. This target gives editors and clang-tidy their compile commands.
steeple_add_mod(mod_templates ${PROJECT_SOURCE_DIR}/templates/c/mod.c ${PROJECT_SOURCE_DIR}/templates/cpp/mod.cpp)
set_target_properties(mod_templates PROPERTIES EXCLUDE_FROM_ALL ON)
