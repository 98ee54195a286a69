#include "inputs/checksum.hpp"

#include <steeple/items.hpp>

namespace steeple::host {
namespace {

/// 64-bit FNV-1a. Files hold its results, so it must never change.
class Digest {
public:
    void add_byte(std::uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001b3U; }
    void add_bytes(std::string_view bytes) {
        for (const char byte : bytes) add_byte(static_cast<std::uint8_t>(byte));
    }
    void add(std::string_view text) {
        add(text.size());
        add_bytes(text);
    }
    /// Seven bits at a time, so that small numbers are quick.
    template <std::integral T>
    void add(T number) {
        auto rest = static_cast<std::uint64_t>(number);
        for (; rest >= 0x80; rest >>= 7U) add_byte(static_cast<std::uint8_t>(rest | 0x80U));
        add_byte(static_cast<std::uint8_t>(rest));
    }
    void add(float number) { add(std::bit_cast<std::uint32_t>(number)); }
    template <class... Parts>
    void add_all(const Parts&... parts) {
        (add(parts), ...);
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0xcbf29ce484222325U;
};

} // namespace

std::uint64_t checksum(std::string_view bytes) {
    Digest digest;
    digest.add_bytes(bytes);
    return digest.value();
}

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

const std::string& responsible_for(const SavedObject& object) {
    return object.owner == "steeple" && !object.creator.empty() ? object.creator : object.owner;
}

OwnerHashes hash_by_owner(const SavedState& state) {
    std::map<std::string, Digest> digests;
    for (const SavedObject& object : state.objects) {
        if (object.unhashed) continue;
        Digest& digest = digests[responsible_for(object)];
        digest.add_all(object.kind, object.name, object.enabled);
        for (const SavedField& field : object.fields) {
            for (const std::uint64_t value : field.values) digest.add(value);
            for (const std::string& block : field.blocks) digest.add(block);
        }
    }
    OwnerHashes hashes;
    for (const auto& [owner, digest] : digests) hashes[owner] = digest.value();
    return hashes;
}

} // namespace steeple::host
