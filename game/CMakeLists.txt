find_package(fmt REQUIRED)

# The tower is a library too, since `play()` shows any session in its look.
file(GLOB sources CONFIGURE_DEPENDS cast/*.cpp look/*.cpp tower.cpp)
add_library(steeple_frontend STATIC ${sources})
add_library(steeple::frontend ALIAS steeple_frontend)
target_include_directories(steeple_frontend PRIVATE .)
target_link_libraries(steeple_frontend PUBLIC steeple::game PRIVATE fmt::fmt)
target_compile_definitions(steeple_frontend PRIVATE STEEPLE_VERSION="${PROJECT_VERSION}")
steeple_unity(steeple_frontend
    parsers "outline|/scenery|sprite|menu_ornaments|theme" # as for the engine
    look "^look/"
    cast ".")
steeple_optimise(steeple_frontend -O1 parsers cast)

add_executable(steeple main.cpp)
target_link_libraries(steeple PRIVATE steeple::frontend)
add_dependencies(steeple steeple_sample_mods)
