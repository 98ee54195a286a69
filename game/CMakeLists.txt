find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB cast_sources CONFIGURE_DEPENDS cast/*.cpp)
add_library(steeple_cast STATIC ${cast_sources})
target_link_libraries(steeple_cast PUBLIC steeple::engine PRIVATE fmt::fmt)
steeple_unity(steeple_cast all ".")

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER sources EXCLUDE REGEX ${other_systems_sources})
add_executable(steeple ${sources})
target_link_libraries(steeple PRIVATE steeple_cast steeple::frontend CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(steeple PRIVATE .)
steeple_unity(steeple commands ".")
add_dependencies(steeple steeple_sample_mods)
set_property(SOURCE cli/command_line.cpp PROPERTY COMPILE_DEFINITIONS STEEPLE_VERSION="${PROJECT_VERSION}")
# It runs once, and optimising CLI11 triples the time that it takes to compile.
set_property(SOURCE cli/command_line.cpp PROPERTY COMPILE_OPTIONS -O0)
