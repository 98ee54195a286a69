// Reads what an earlier version of a mod left, during `Mod::migrate`. docs/interface/reloading.md is the guide.
#pragma once

#include <steeple/c/migration.h>
#include <steeple/object.hpp>

#include <memory>
#include <optional>

namespace steeple {

/// Each call throws outside `Mod::migrate`.
class Migration {
public:
    explicit Migration(const WorldView& world) : world_{world.c_world()} {}

    /// The objects of this mod's kinds, parents first, even those that are gone now.
    [[nodiscard]] std::vector<steeple_old_object> objects() const {
        std::vector<steeple_old_object> all;
        for (std::uint32_t i = 0;; ++i) {
            const steeple_old_object next = detail::call(world_, world_->migration->object_at, i);
            if (next.kind == nullptr) return all;
            all.push_back(next);
        }
    }

    /// The elements of a field; none if there was no such field. Throws if they were not of type T.
    template <class T>
    [[nodiscard]] std::vector<T> read_all(Handle object, const std::string& name) const {
        static_assert(FieldList::type_of<T>() >= 0, "read a struct's members one by one, as in \"aim.x\"");
        const std::uint32_t count = detail::call(world_, world_->migration->field, object, name.c_str()).count;
        if (count == 0) return {};
        const auto values = std::make_unique<T[]>(count); // std::vector<bool> has no array to fill
        detail::call(world_, world_->migration->read, object, name.c_str(), detail::raw(FieldList::type_of<T>()),
                     static_cast<void*>(values.get()), count);
        return std::vector<T>(values.get(), values.get() + count);
    }

    /// The same for a scalar.
    template <class T>
    [[nodiscard]] std::optional<T> read(Handle object, const std::string& name) const {
        const std::vector<T> values = read_all<T>(object, name);
        if (values.size() > 1) throw Error{"field '" + name + "' was an array. Use read_all."};
        return values.empty() ? std::nullopt : std::optional<T>{values.front()};
    }

private:
    steeple_world* world_;
};

} // namespace steeple
