steeple_add_tests(layering)

# Each public header compiles alone: a source that includes only it, in C for those of the C interface.
set(include ${PROJECT_SOURCE_DIR}/engine/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include} ${include}/*.h ${include}/*.hpp)
foreach(header ${headers})
    string(REGEX REPLACE "\\.h(p*)$" ".c\\1" source ${header})
    file(CONFIGURE OUTPUT ${source} CONTENT "#include <${header}>\n")
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${source})
endforeach()
add_library(headers_alone OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(headers_alone PRIVATE steeple::mod)
add_dependencies(headers headers_alone)
