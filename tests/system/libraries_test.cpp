// Which Box2D, stb and Dear ImGui a build takes. `scripts/check-packages bare` goes on to compile and play with them.
#include "support/paths.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

namespace steeple::test::libraries_test {
using Catch::Contains;
namespace {

/// A project that looks for libraries only in a system of its own, and may download none.
class BareSystem {
public:
    [[nodiscard]] ProcessResult configure(const std::string& library, const std::string& option = "-DNONE=") const {
        write_file(folder / "CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(bare CXX)\ninclude(\"" +
                                                  (source_dir() / "cmake/steeple_libraries.cmake").string() + R"(")
            find_package(OpenGL REQUIRED)
            if(LIBRARY STREQUAL imgui)
                steeple_use_installed(stb m)
            endif()
            set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
            set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
            cmake_language(CALL steeple_find_${LIBRARY})
            get_target_property(is_installed steeple::${LIBRARY} IMPORTED)
            message(STATUS "installed: ${is_installed}"))");
        return run_program({CMAKE_PROGRAM, "-S", folder.path(), "-B", folder / "build", "-DSTEEPLE_DOWNLOAD=OFF",
                            "-DCMAKE_PREFIX_PATH=" + system.string(), "-DLIBRARY=" + library, option},
                           {{{"PKG_CONFIG_LIBDIR", system.string()},
                             {"PKG_CONFIG_PATH", std::nullopt},
                             {"CMAKE_PREFIX_PATH", std::nullopt}}});
    }
    void install_box2d(const std::string& version) const {
        write_file(system / "lib/cmake/box2d/box2dConfigVersion.cmake", "set(PACKAGE_VERSION " + version + ")");
        write_file(system / "lib/cmake/box2d/box2dConfig.cmake", "add_library(box2d::box2d INTERFACE IMPORTED)");
    }

    TempFolder folder;
    std::filesystem::path system = folder / "system";
};

} // namespace

TEST_CASE_METHOD(BareSystem, "Box2D 2.4 is used, and version 3 gives way to sources, or to a message") {
    install_box2d("3.1.1");
    const ProcessResult refusal = configure("box2d");
    CHECK(refusal.status != 0);
    CHECK_THAT(refusal.err, Contains("Box2D 2.4") && Contains("STEEPLE_DOWNLOAD") && Contains("v2.4.1") &&
                                Contains("-DFETCHCONTENT_SOURCE_DIR_BOX2D=FOLDER"));

    write_file(folder / "copy/src/world.cpp", "");
    CHECK_THAT(configure("box2d", "-DFETCHCONTENT_SOURCE_DIR_BOX2D=" + (folder / "copy").string()).out,
               Contains("installed: FALSE") && Contains("Generating done"));
    install_box2d("2.4.2");
    CHECK_THAT(configure("box2d").out, Contains("installed: TRUE") && Contains("Generating done"));
}

TEST_CASE_METHOD(BareSystem, "stb's headers are enough, and are compiled") {
    CHECK_THAT(configure("stb").err, Contains("FETCHCONTENT_SOURCE_DIR_STB"));
    write_file(system / "include/stb/stb_image_write.h", "");
    CHECK_THAT(configure("stb").out, Contains("installed: FALSE") && Contains("Generating done"));
}

TEST_CASE_METHOD(BareSystem, "ImGui needs no pkg-config file, but it does need its backend") {
    write_file(system / "include/imgui.h", "#define IMGUI_VERSION_NUM 19100\n");
    write_file(system / "include/imgui_impl_opengl2.h", "bool ImGui_ImplOpenGL2_Init();\n");
    const auto install_library = [&](const std::string& code) {
        create_directories(system / "lib");
        REQUIRE(run_program(
                    {CXX_COMPILER, "-shared", write_file(folder / "imgui.cpp", code), "-o", system / "lib/libimgui.so"})
                    .status == 0);
    };
    install_library("");
    CHECK_THAT(configure("imgui").err, Contains("FETCHCONTENT_SOURCE_DIR_IMGUI"));
    install_library("bool ImGui_ImplOpenGL2_Init() { return true; }");
    CHECK_THAT(configure("imgui").out, Contains("installed: TRUE") && Contains("Generating done"));
}

} // namespace steeple::test::libraries_test
