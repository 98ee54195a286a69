# What steeple::frontend links besides the engine. The build and the installed package both read this.
find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
find_package(OpenGL REQUIRED)
pkg_check_modules(frontend_libraries REQUIRED IMPORTED_TARGET GLOBAL imgui x11)
