# The folders mirror the source. Each *_test.cpp is a test for CTest, named by its path, such as engine/saves/save.
find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(x11_for_tests REQUIRED IMPORTED_TARGET x11 xscrnsaver)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# What no test needs, and so is built on demand: .ci/run builds both.
add_custom_target(benchmarks)
add_custom_target(headers)

if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set(slowdown 10)
else()
    set(slowdown 1)
endif()
math(EXPR test_seconds "600 * ${slowdown}")
if(Catch2_VERSION VERSION_LESS 3)
    set(fail_without_tests --warn NoTests)
endif()
set(environment "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/system/sanitizers/wreck_leaks.supp'")
# The tests already keep every processor busy, so more threads in Mesa and libsquish would only wait for each other.
list(APPEND environment LP_NUM_THREADS=0 OMP_NUM_THREADS=1)
list(APPEND environment GLIBC_TUNABLES=glibc.malloc.tcache_count=2000) # many tests make and drop thousands of worlds
# When Mesa's driver is unloaded, what its globals hold looks leaked, by code with no name left to suppress.
find_file(mesa_driver dri/swrast_dri.so PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64)
if(mesa_driver AND CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
    set(window_environment LD_PRELOAD=${mesa_driver} ASAN_OPTIONS=verify_asan_link_order=0)
endif()

add_subdirectory(support)
add_subdirectory(system)

# The cases and their support use much the same templates, so they are compiled as one group.
file(GLOB support CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} support/*.cpp)
list(REMOVE_ITEM support support/counting_new.cpp support/desktop.cpp)
list(APPEND support support/desktop.cpp) # last, because Xlib's macros take many plain words
file(GLOB_RECURSE cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    engine/*.c engine/*.cpp frontend/*.cpp game/*.cpp mods/*.cpp rules/*.cpp system/*.cpp compatibility/*_test.cpp)
list(FILTER cases EXCLUDE REGEX "climber\\.cpp$")
if(NOT PROJECT_IS_TOP_LEVEL) # there is then nothing to install
    list(FILTER cases EXCLUDE REGEX "^system/(package|libraries)_test")
endif()
add_library(test_cases OBJECT ${cases} ${support})
target_link_libraries(test_cases PUBLIC steeple_test_settings steeple::imgui)
target_include_directories(test_cases PRIVATE ${PROJECT_SOURCE_DIR}/mods)
target_precompile_headers(test_cases REUSE_FROM example_glide)
steeple_unity(test_cases loops "^support/(picture|published_map|reading|desktop)|listening" all .)
# These go through every pixel or sample, so optimising them pays.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/test_cases.dir/Unity/unity_loops_cxx.cxx
    PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
set(c_sources ${cases})
list(FILTER c_sources INCLUDE REGEX "\\.c$")
set_source_files_properties(${c_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# The linker keeps the first copy of each template that it meets, so what is optimised or sanitized comes first.
set(optimised $<TARGET_OBJECTS:steeple_engine> $<TARGET_OBJECTS:steeple_rules>)
add_executable(steeple_tests ${optimised} $<TARGET_OBJECTS:steeple_game>)
add_executable(allocation_tests ${optimised} support/counting_new.cpp)
add_executable(parser_tests $<TARGET_OBJECTS:sanitized_parsers>)
target_link_options(parser_tests PRIVATE ${parser_sanitizers} -no-pie)
foreach(program steeple_tests allocation_tests parser_tests)
    target_link_libraries(${program} PRIVATE test_cases Catch2::Catch2WithMain)
    add_dependencies(${program} steeple hop test_libraries)
endforeach()

# A test's cases are chosen by its file's name, so no two files may share one.
list(FILTER cases INCLUDE REGEX "_test\\.cpp$")
foreach(source ${cases})
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE _test.cpp "" test ${source})
    set(program steeple_tests)
    if(test MATCHES ^system/parsers/)
        set(program parser_tests)
    elseif(name STREQUAL steady_tick_test)
        set(program allocation_tests)
    endif()
    add_test(NAME ${test} COMMAND ${program} --filenames-as-tags "[#${name}]" --rng-seed 0 ${fail_without_tests})
    set_tests_properties(${test} PROPERTIES TIMEOUT ${test_seconds} ENVIRONMENT "${environment}")
    if(test MATCHES "^(frontend|compatibility)/")
        set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT ${window_environment})
    endif()
endforeach()
# It counts the memory in use, which to glibc includes the freed blocks that a thread keeps at hand.
set_property(TEST engine/loader/reload APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)

add_executable(climber ${optimised} engine/saves/climber.cpp support/climbing.cpp)
target_include_directories(climber PRIVATE .)
target_link_libraries(climber PRIVATE steeple::engine fmt::fmt)
target_precompile_headers(climber REUSE_FROM example_glide)
steeple_unity(climber all .)
add_dependencies(steeple_tests climber)

add_subdirectory(benchmarks)
add_subdirectory(compatibility)
