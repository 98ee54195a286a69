# What steeple::engine links. The build and the installed package both read this.
include("${CMAKE_CURRENT_LIST_DIR}/steeple_libraries.cmake")
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET GLOBAL spng)
steeple_find_box2d()
