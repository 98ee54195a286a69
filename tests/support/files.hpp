#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace steeple::test {

/// A new, empty folder that goes when this does. Its name has a space and a non-ASCII letter, as users' folders do.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
/// Makes the folders on the way, and gives the path back.
std::filesystem::path write_file(const std::filesystem::path& path, std::string_view bytes);

} // namespace steeple::test
