# What steeple::engine links. The build and the installed package both read this.
find_package(box2d REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
