#include "support/mod_folder.hpp"

#include "support/paths.hpp"
#include "support/process.hpp"

namespace steeple::test {
namespace fs = std::filesystem;

fs::path compile_library(const fs::path& source, const fs::path& library, const std::vector<std::string>& options) {
    fs::create_directories(library.parent_path());
    std::vector<std::string> command{C_COMPILER, "-shared", "-fPIC", "-I", source_dir() / "engine" / "include",
                                     source,     "-o",      library};
    command.insert(command.end(), options.begin(), options.end());
    if (const ProcessResult result = run_program(command); result.status != 0) throw std::runtime_error{result.err};
    return library;
}

std::string test_library(const std::string& name) { return read_file(library_path(name)); }

fs::path TestMods::add_probe(const std::string& file, const std::string& id, std::vector<std::string> options) const {
    options.push_back("-DID=\"" + id + "\"");
    return compile_library(source_dir() / "tests" / "support" / "libraries" / "probe.c", path() / file, options);
}

std::vector<std::string> ids_of(const LoadedMods& mods) {
    std::vector<std::string> ids;
    for (const ModCode& mod : mods.code) ids.push_back(mod.id());
    return ids;
}

ModStatus status_of(const LoadedMods& mods, const std::string& id) {
    for (const ModStatus& status : mods.statuses)
        if (status.id == id) return status;
    throw std::runtime_error{"no status for " + id};
}

} // namespace steeple::test
