# The folders mirror the source. Each *_test.cpp is a test for CTest, named by its path, such as engine/saves/save.
find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(x11_for_tests REQUIRED IMPORTED_TARGET x11 xscrnsaver)

# Optimising the tests would double the time they take to compile, and the engine does their work.
add_compile_options(-O0)
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-ffold-simple-inlines folds_simple_inlines) # so that std::move and its like are not compiled
if(folds_simple_inlines)
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-ffold-simple-inlines>)
endif()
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
# When Mesa's driver is unloaded, what its globals hold looks leaked, by code with no name left to suppress.
find_file(mesa_driver dri/swrast_dri.so PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64)
if(mesa_driver AND CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
    set(window_environment LD_PRELOAD=${mesa_driver} ASAN_OPTIONS=verify_asan_link_order=0)
endif()

add_subdirectory(support)

# steeple_add_tests(<program> <regex> [<object>...]) makes a program of the sources that match and that no other has
# taken. The linker keeps the first copy of each template that it meets, so the objects given come before them.
# A test's cases are chosen by its file's name, so no two files may share one.
file(GLOB_RECURSE untaken CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    engine/*.c engine/*.cpp frontend/*.cpp game/*.cpp mods/*.cpp rules/*.cpp system/*.cpp compatibility/*_test.cpp)
list(REMOVE_ITEM untaken engine/saves/climber.cpp)
function(steeple_add_tests program regex)
    set(sources ${untaken})
    list(FILTER sources INCLUDE REGEX ${regex})
    list(REMOVE_ITEM untaken ${sources})
    set(untaken ${untaken} PARENT_SCOPE)
    add_library(${program}_cases OBJECT ${sources})
    target_link_libraries(${program}_cases PUBLIC steeple_test_support  steeple::imgui)
    target_include_directories(${program}_cases PRIVATE ${PROJECT_SOURCE_DIR}/mods)
    target_precompile_headers(${program}_cases REUSE_FROM steeple_test_support)
    steeple_unity(${program}_cases all .)
    add_executable(${program} ${ARGN})
    target_link_libraries(${program} PRIVATE ${program}_cases Catch2::Catch2WithMain)
    add_dependencies(${program} steeple hop test_libraries)

    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source ${sources})
        get_filename_component(name ${source} NAME_WE)
        string(REPLACE _test.cpp "" test ${source})
        add_test(NAME ${test} COMMAND ${program} --filenames-as-tags "[#${name}]" --rng-seed 0 ${fail_without_tests})
        set_tests_properties(${test} PROPERTIES TIMEOUT ${test_seconds} ENVIRONMENT "${environment}")
        if(test MATCHES "^(frontend|compatibility)/")
            set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT ${window_environment})
        endif()
    endforeach()
endfunction()
set(c_sources ${untaken})
list(FILTER c_sources INCLUDE REGEX "\\.c$")
set_source_files_properties(${c_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(frontend/listening.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
if(NOT PROJECT_IS_TOP_LEVEL) # there is then nothing to install
    list(FILTER untaken EXCLUDE REGEX "^system/(package|libraries)_test")
endif()

add_subdirectory(system)
set(optimised $<TARGET_OBJECTS:steeple_engine> $<TARGET_OBJECTS:steeple_rules>)
steeple_add_tests(parser_tests ^system/parsers/ $<TARGET_OBJECTS:sanitized_parsers>)
target_link_options(parser_tests PRIVATE ${parser_sanitizers})
steeple_add_tests(allocation_tests steady_tick_test ${optimised}) # it replaces operator new
steeple_add_tests(steeple_tests . ${optimised})
# It counts the memory in use, which to glibc includes the freed blocks that a thread keeps at hand.
set_property(TEST engine/loader/reload APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)

add_executable(climber engine/saves/climber.cpp)
target_link_libraries(climber PRIVATE steeple_test_support)
target_precompile_headers(climber REUSE_FROM steeple_test_support)
add_dependencies(steeple_tests climber)

add_subdirectory(benchmarks)
add_subdirectory(compatibility)
