// A small JSON file of what the front end remembers. All of it can be done without, so trouble with it is no error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace steeple::host {

class Notebook {
public:
    /// With an empty path it only remembers until it ends.
    explicit Notebook(std::filesystem::path file = {});

    /// Empty if there is none.
    [[nodiscard]] std::string text(const std::string& key) const;
    [[nodiscard]] std::optional<std::int64_t> number(const std::string& key) const;
    /// These write the file, if they change it.
    void set(const std::string& key, const std::string& value);
    void set(const std::string& key, std::int64_t value) { set(key, std::to_string(value)); }

private:
    std::filesystem::path file_;
    std::map<std::string, std::string> notes_;
};

/// The window's size and the last level.
inline Notebook last_visit(const std::filesystem::path& data) {
    return Notebook{data.empty() ? data : data / "last.json"};
}

} // namespace steeple::host
