#pragma once

#include "support/files.hpp"

#include <steeple/mod_loader.hpp>

namespace steeple::test {

/// Compiles a C file to a shared library, with the public headers on the path.
std::filesystem::path compile_library(const std::filesystem::path& source, const std::filesystem::path& library,
                                      const std::vector<std::string>& options = {});

/// The bytes of a library that CMake has built from tests/support/libraries.
std::string test_library(const std::string& name);

/// A mods folder to fill with real libraries.
class TestMods : public TempFolder {
public:
    /// Builds libraries/probe.c as `file`, with compiler options such as `-DVERSION="2.0.0"`.
    std::filesystem::path add_probe(const std::string& file, const std::string& id,
                                    std::vector<std::string> options = {}) const;
    [[nodiscard]] LoadedMods load(const ModChoices& choices = {}) const { return load_mods({{path()}}, choices); }
};

std::vector<std::string> ids_of(const LoadedMods& mods);
/// The first with this id. Throws if there is none.
ModStatus status_of(const LoadedMods& mods, const std::string& id);

} // namespace steeple::test
