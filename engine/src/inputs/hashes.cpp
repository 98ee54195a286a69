#include "inputs/hashes.hpp"
#include "script/script_mod.hpp"

#include <steeple/items.hpp>

namespace steeple::host {

std::uint64_t fingerprint(const Level& level) {
    Digest digest;
    digest.add_all(level.tiles.size(), level.named_blocks.size(), level.goals.size(), level.start.x, level.start.y);
    for (const MapTile tile : level.tiles) digest.add(tile.key());
    for (const std::string& block : level.named_blocks) digest.add(block);
    for (const Goal& goal : level.goals)
        digest.add_all(goal.screen, goal.box.x, goal.box.y, goal.box.width, goal.box.height);
    for (const auto& [name, value] : level.tunables) digest.add_all(name, value);
    for (const auto& [colour, block] : level.named_colours) digest.add_all(colour, block);
    for (const auto& [mod, data] : level.mod_data)
        if (mod != "characters") digest.add_all(mod, data); // they only watch
    // Added only where they are given, so that the fingerprints in older files hold.
    if (level.start_velocity != Vec2{}) digest.add_all(level.start_velocity.x, level.start_velocity.y);
    if (level.is_free()) digest.add(level.free_columns);
    if (level.scripts)
        for (const ModCode& script : level.scripts->mods) digest.add(script.origin.digest);
    if (level.starts_by_feet) digest.add("feet");
    if (level.start_grounded) digest.add(*level.start_grounded);
    return digest.value();
}

std::uint64_t visible_hash(const World& world) {
    Digest digest;
    const auto add_word = [&](auto number) {
        for (unsigned shift = 0; shift < 32; shift += 8)
            digest.add_byte(static_cast<std::uint8_t>(std::bit_cast<std::uint32_t>(number) >> shift));
    };
    const Ref<PlayerEntity> player = world.player();
    const auto component = player ? player->get<BodyComp>() : Ref<BodyComp>{};
    const auto progress = player ? player->get<ProgressComponent>() : Ref<ProgressComponent>{};
    const Body body = component ? component->data() : Body{};
    for (const float number : {body.position.x, body.position.y, body.velocity.x, body.velocity.y})
        add_word(number == 0 ? 0.0F : number); // the sign of a zero changes nothing
    add_word(body.screen);
    for (const bool flag : {body.grounded, body.knocked, progress && progress->data().won})
        digest.add_byte(flag ? 1 : 0);
    for (const Item& item : Items{world}.list()) {
        digest.add_bytes(item.name);
        digest.add_byte(0);
        add_word(item.count);
    }
    return digest.value();
}

} // namespace steeple::host
