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

    /// Which entry of "entities" an entity was made from. It is not state, since an edit of the level may change it.
    void note_entity(Handle entity, std::uint32_t index) { entries_[entity.id] = index; }
    [[nodiscard]] std::int32_t entry_of(Handle entity) const {
        return entries_.contains(entity.id) ? static_cast<std::int32_t>(entries_.at(entity.id)) : -1;
    }
    void copy_declarations_to(Store& fork) override { fork.system<ModData>().entries_ = entries_; }

private:
    class Documents;
    std::unique_ptr<Documents> documents_;
    std::string place_;
    std::map<std::uint64_t, std::uint32_t> entries_;
};

} // namespace steeple::host
