#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace steeple::test {
namespace fs = std::filesystem;

TempFolder::TempFolder() {
    std::string name = (fs::temp_directory_path() / "steeple tést XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error{"cannot make " + name};
    path_ = name;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string read_file(const fs::path& path) {
    const std::ifstream file{path, std::ios::binary};
    if (!file) throw std::runtime_error{"cannot read " + path.string()};
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

fs::path write_file(const fs::path& path, std::string_view bytes) {
    fs::create_directories(path.parent_path());
    std::ofstream file{path, std::ios::binary};
    if (!(file << bytes << std::flush)) throw std::runtime_error{"cannot write " + path.string()};
    return path;
}

} // namespace steeple::test
