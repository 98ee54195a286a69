# Builds and installs what Steeple links on Windows, as static libraries. SOURCES holds Debian's source packages,
# unpacked, each in a folder of its name. Steeple's own build compiles Box2D, stb and Dear ImGui.
cmake_minimum_required(VERSION 3.22)
project(steeple_windows_libraries LANGUAGES C CXX)
include(CMakePackageConfigHelpers)

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # so that these settings win over the libraries' own defaults
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-w -ffp-contract=off)
foreach(option BUILD_SHARED_LIBS BUILD_TESTING
        BUILD_DOC BUILD_EXAMPLES BUILD_REGRESS BUILD_TOOLS ENABLE_BZIP2 ENABLE_LZMA ENABLE_ZSTD
        ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_WINDOWS_CRYPTO)
    set(${option} OFF)
endforeach()
set(FMT_INSTALL ON)
set(JSON_Install ON)
foreach(package fmtlib libzip nlohmann-json3 pugixml)
    add_subdirectory(${SOURCES}/${package} ${package})
endforeach()

# describe_to_pkg_config(<name> <compiler flags> <linker flags>)
function(describe_to_pkg_config name compile link)
    file(WRITE ${PROJECT_BINARY_DIR}/${name}.pc "prefix=${CMAKE_INSTALL_PREFIX}\nName: ${name}\nDescription: ${name}\n"
        "Version: 0\nCflags: ${compile}\nLibs: -L\"\${prefix}/lib\" ${link}\n")
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION pkgconfig)
endfunction()

# zlib comes built. Apart from its import library, the static one is what gets found.
find_library(static_zlib libz.a REQUIRED)
install(FILES ${static_zlib} DESTINATION lib)
describe_to_pkg_config(zlib "" -lz)
describe_to_pkg_config(libzip "-I\"\${prefix}/include\"" "-lzip -lz")

# libspng is one source, and utfcpp only headers, which are the same for every system.
add_library(spng ${SOURCES}/libspng/spng/spng.c)
target_compile_definitions(spng PRIVATE SPNG_STATIC)
install(TARGETS spng)
install(FILES ${SOURCES}/libspng/spng/spng.h DESTINATION include)
describe_to_pkg_config(spng "-I\"\${prefix}/include\" -DSPNG_STATIC" "-lspng -lz")
install(DIRECTORY /usr/include/utf8cpp DESTINATION include)

# Those that unpack XNB files. Of libmspack only the reader of cabinets is wanted.
add_library(lz4 ${SOURCES}/lz4/lib/lz4.c)
set(mspack_sources cabd.c lzxd.c mszipd.c qtmd.c system.c)
list(TRANSFORM mspack_sources PREPEND ${SOURCES}/libmspack/mspack/)
add_library(mspack ${mspack_sources})
target_include_directories(mspack PRIVATE ${SOURCES}/libmspack/mspack)
target_compile_definitions(mspack PRIVATE HAVE_INTTYPES_H)
file(GLOB squish_sources ${SOURCES}/libsquish/*.cpp)
add_library(squish ${squish_sources})
target_include_directories(squish PRIVATE ${SOURCES}/libsquish)
install(TARGETS lz4 mspack squish)
install(FILES ${SOURCES}/lz4/lib/lz4.h ${SOURCES}/libmspack/mspack/mspack.h ${SOURCES}/libsquish/squish.h DESTINATION include)
foreach(name lz4 mspack)
    describe_to_pkg_config(lib${name} "-I\"\${prefix}/include\"" -l${name})
endforeach()

# FreeType has only bitmap fonts to read.
foreach(library BROTLI BZIP2 HARFBUZZ PNG ZLIB)
    set(FT_DISABLE_${library} ON)
endforeach()
add_subdirectory(${SOURCES}/freetype freetype)
target_compile_definitions(freetype PRIVATE FT_CONFIG_OPTION_SYSTEM_ZLIB) # its own copy would clash with ours
describe_to_pkg_config(freetype2 "-I\"\${prefix}/include/freetype2\"" -lfreetype)

# These two are installed already. SDL's own description would also replace `main`.
describe_to_pkg_config(sndfile "-I\"\${prefix}/include\"" "-lsndfile -lvorbisenc -lvorbis -lFLAC -lopus -logg")
describe_to_pkg_config(sdl2 "-I\"\${prefix}/include/SDL2\""
    "-lSDL2 -lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm")

# SFML's own build insists on FreeType, for text that Steeple draws by itself.
set(sfml ${SOURCES}/libsfml)
file(GLOB sfml_sources ${sfml}/src/SFML/Graphics/*.cpp ${sfml}/src/SFML/System/*.cpp ${sfml}/src/SFML/Window/*.cpp
    ${sfml}/src/SFML/System/Win32/*.cpp ${sfml}/src/SFML/Window/Win32/*.cpp)
list(FILTER sfml_sources EXCLUDE REGEX "/(Font|Text|EGLCheck|EglContext)\\.cpp$")
add_library(sfml-graphics ${sfml_sources})
target_include_directories(sfml-graphics PRIVATE ${sfml}/include ${sfml}/src ${SOURCES}/libstb)
target_compile_definitions(sfml-graphics PUBLIC SFML_STATIC PRIVATE UNICODE _UNICODE STB_IMAGE_STATIC STB_IMAGE_WRITE_STATIC)
target_link_libraries(sfml-graphics PRIVATE gdi32 opengl32 winmm)
install(DIRECTORY ${sfml}/include/SFML DESTINATION include)
install(TARGETS sfml-graphics EXPORT SFMLConfig INCLUDES DESTINATION include)
install(EXPORT SFMLConfig DESTINATION lib/cmake/SFML)
write_basic_package_version_file(SFMLConfigVersion.cmake VERSION 2.5 COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/SFMLConfigVersion.cmake DESTINATION lib/cmake/SFML)

# CLI11 installs itself only as the top project.
add_library(CLI11 INTERFACE)
install(DIRECTORY ${SOURCES}/cli11/include/CLI DESTINATION include)
install(TARGETS CLI11 EXPORT CLI11Config INCLUDES DESTINATION include)
install(EXPORT CLI11Config NAMESPACE CLI11:: DESTINATION lib/cmake/CLI11)

# With g++ 12.2, std::filesystem::path gives UTF-8 but reads each char as Latin-1. The game is built with a copy of the
# header that reads UTF-8 too.
find_file(path_header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_CMAKE_FIND_ROOT_PATH
    NO_DEFAULT_PATH REQUIRED)
file(READ ${path_header} text)
string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>"
    text "${text}")
file(WRITE ${PROJECT_BINARY_DIR}/fs_path.draft "${text}")
configure_file(${PROJECT_BINARY_DIR}/fs_path.draft fs_path.h COPYONLY) # keeps its time, unless it has changed
install(FILES ${PROJECT_BINARY_DIR}/fs_path.h DESTINATION mended/bits)
