include(${PROJECT_SOURCE_DIR}/cmake/steeple_engine_dependencies.cmake)

# Headers only: what a mod builds against. Fused multiply-add would change the movement's last bits.
add_library(steeple_mod INTERFACE)
add_library(steeple::mod ALIAS steeple_mod)
target_include_directories(steeple_mod INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(steeple_mod INTERFACE cxx_std_20)
target_compile_options(steeple_mod INTERFACE -ffp-contract=off)

# A source named *_posix.cpp or *_windows.cpp is for that system alone.
if(WIN32)
    set(other_systems_sources "_posix\\.cpp$")
else()
    set(other_systems_sources "_windows\\.cpp$")
endif()

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/src/frontend/|${other_systems_sources}")
add_library(steeple_engine STATIC ${engine_sources})
add_library(steeple::engine ALIAS steeple_engine)
target_include_directories(steeple_engine PRIVATE src)
target_link_libraries(steeple_engine
    PUBLIC steeple::mod
    PRIVATE box2d::box2d fmt::fmt nlohmann_json::nlohmann_json PkgConfig::stb PkgConfig::libzip pugixml::pugixml
            Threads::Threads ${CMAKE_DL_LIBS})
set_property(SOURCE src/support/linked_home.cpp src/support/paths.cpp PROPERTY COMPILE_DEFINITIONS
    STEEPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    STEEPLE_BINARY_DIR="${PROJECT_BINARY_DIR}"
    STEEPLE_TOP_BINARY_DIR="${CMAKE_BINARY_DIR}")

if(STEEPLE_BUILD_GAME)
    add_subdirectory(src/frontend)
endif()
