#include "world/level_entities.hpp"

#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "level/mod_data.hpp"

#include <fmt/format.h>

#include <set>

namespace steeple::host {
namespace {

constexpr std::uint32_t level_entity_limit = 16384;

/// "coin" also stands for a mod's "ID.coin".
Kind* find_entity_kind(Engine& engine, const std::string& name) {
    Kind* kind = engine.find_kind(name);
    for (const Owner& owner : engine.owners())
        if (kind == nullptr) kind = engine.find_kind(owner.id + "." + name);
    return kind != nullptr && kind->recipe->code.role == STEEPLE_ROLE_ENTITY ? kind : nullptr;
}

std::string suggest_entity_kind(Engine& engine, const std::string& name) {
    std::vector<std::string> kinds = engine.registry()->kinds();
    std::erase_if(kinds, [&](const std::string& it) {
        return it.starts_with("steeple.") || find_entity_kind(engine, it) == nullptr;
    });
    return did_you_mean(name, kinds);
}

} // namespace

void place_level_entities(Engine& engine) {
    ModData& data = engine.system<ModData>();
    const std::uint32_t count = data.count({"entities", ""});
    if (count > level_entity_limit)
        throw Error{fmt::format("{} are more than {}. Place fewer.", data.place({"entities", ""}), level_entity_limit)};
    std::set<std::string> unknown;
    for (std::uint32_t index = 0; index < count; ++index) {
        const auto has = [&](const char* key) { return data.has({"entities", fmt::format("[{}].{}", index, key)}); };
        const auto read = [&](const char* key, std::uint32_t type) {
            return data.value({"entities", fmt::format("[{}].{}", index, key)}, type);
        };
        const std::string kind_name = read("kind", STEEPLE_VALUE_TEXT).text;
        const Vec2 feet = read("at", STEEPLE_VALUE_VECTOR).vector;
        Kind* kind = find_entity_kind(engine, kind_name);
        if (kind == nullptr) {
            if (unknown.insert(kind_name).second)
                engine.report(fmt::format(
                    "{}: no entity {} is placed, since neither the game nor a mod defines that kind.{}",
                    data.place({"entities", ""}), excerpt(kind_name), suggest_entity_kind(engine, kind_name)));
            continue;
        }
        // A save finds an entity by its name, and Tiled's id stays the same while others come and go.
        std::string name = has("name") ? read("name", STEEPLE_VALUE_TEXT).text : "";
        if (name.empty())
            name = fmt::format("{} {}", kind_name, has("id") ? read("id", STEEPLE_VALUE_NUMBER).number : index);
        const Object& made = engine.create(*kind, engine.root(), *kind->owner, name, {}, [&](Object& entity) {
            entity.as<Entity>()->set_transform({feet, 0, {1, 1}});
            data.note_entity(entity.handle, index);
        });
        if (made.presence == Presence::simulated) engine.owners_of_level_entities.insert(kind->owner->id);
    }
}

} // namespace steeple::host
