// Reads the mods' parts of a level's level.json by path. Each error names the file and the place.
#pragma once

#include "level/terrain_system.hpp"

namespace steeple::host {

class ModData final : public System {
public:
    struct Path {
        std::string mod;
        std::string_view inner;
    };

    explicit ModData(Store& store);
    ~ModData() override;

    [[nodiscard]] bool has(const Path& path);
    [[nodiscard]] std::uint32_t count(const Path& path);
    [[nodiscard]] const char* key(const Path& path, std::uint32_t index);
    [[nodiscard]] steeple_value value(const Path& path, std::uint32_t type);
    /// Valid until the next call of anything here.
    const std::string& place(const Path& path);

private:
    class Documents;
    std::unique_ptr<Documents> documents_;
    std::string place_;
};

} // namespace steeple::host
