# What steeple::frontend links besides the engine. The build and the installed package both read this.
if(WIN32) # it has no sound there
    find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
    pkg_check_modules(frontend_libraries REQUIRED IMPORTED_TARGET GLOBAL imgui)
else()
    find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
    pkg_check_modules(frontend_libraries REQUIRED IMPORTED_TARGET GLOBAL imgui x11)
endif()
find_package(OpenGL REQUIRED)
