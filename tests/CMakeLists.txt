find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(steeple_test_support STATIC ${support_sources})
target_include_directories(steeple_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(steeple_test_support PUBLIC steeple::engine Catch2::Catch2 fmt::fmt rapidcheck)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
    target_include_directories(steeple_test_support PUBLIC support/catch2_v3)
endif()
# Optimising the tests would double the time they take to compile, and the engine does their work.
target_compile_options(steeple_test_support PUBLIC -O0)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "STEEPLE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";STEEPLE_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# Makes the program test_<name> from the *_test.cpp files of the calling folder.
function(steeple_add_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE steeple_test_support Catch2::Catch2WithMain)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    get_filename_component(folder ${suite} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
