#include "solver/state_key.hpp"

#include "body/obstacles.hpp"

#include <steeple/player.hpp>

#include <fmt/format.h>

#include <cstring>
#include <unordered_map>

namespace steeple::solver {
namespace {

/// For a periodic field that does not simply follow time, such as one that the player starts.
constexpr std::uint64_t phase_buckets = 16;
constexpr int shortest_watch = 4096;
constexpr int longest_watch = 32768;
constexpr float collider_step = 16;

std::uint64_t read_word(const std::byte* bytes, std::size_t size) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, size);
    return word;
}

/// How one field has behaved so far.
struct History {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
    int changes = 0;
    /// When it first came back to `first`, or its declared period.
    int period = 0;

    void see(std::uint64_t value, int tick) {
        if (std::exchange(last, value) == value) return;
        ++changes;
        if (value == first && period == 0) period = tick;
    }
};

} // namespace

StateKey::StateKey(const World& world, IdleCycles idle_cycles)
    : store_{store_of(world)}, obstacles_{store_.system<host::Obstacles>()},
      player_body_{world.player()->get<BodyComp>().handle()}, idle_cycles_{std::move(idle_cycles)} {}

void StateKey::refresh() {
    if (std::exchange(version_, store_.shared_version) == store_.shared_version) return;
    readings_.clear();
    add_readings(store_.root(), 0);
}

void StateKey::add_readings(const host::Object& object, std::uint64_t parent_id) {
    if (!object.hashed()) return;
    // The handle of what play makes depends on how much was made before, which is incidental.
    const std::uint64_t id =
        object.from_setup ? object.handle.id : mix(mix(parent_id, object.kind.recipe->types.front()), object.name_id);
    if (!idle_cycles_.changing.contains(id)) readings_.push_back({id, &object, nullptr, nullptr, 0});

    if (object.handle != player_body_ && object.as<host::Collider>() == nullptr) {
        for (const host::Field& field : object.kind.layout->fields) {
            Reading reading{mix(id, field.id), &object, &field, nullptr, 0};
            if (field.meaning.kind == STEEPLE_INCIDENTAL || idle_cycles_.changing.contains(reading.id)) continue;
            // Pieces are padded to whole words, so the word around a field can always be read.
            const std::size_t skipped = field.offset % 8;
            const std::size_t size = host::field_size(field.type) * field.count;
            if (!object.kind.layout->pieces[field.piece].is_list && field.type != STEEPLE_FIELD_HANDLE &&
                field.meaning.kind == STEEPLE_MATTERS && size > 0 && skipped + size <= 8) {
                reading.word = object.bytes(field.piece).data() + (field.offset - skipped);
                reading.mask = UINT64_MAX >> (64 - 8 * size) << 8 * skipped;
            }
            if (object.kind.layout->pieces[field.piece].is_list)
                reading.list = static_cast<const host::RawList*>(object.pieces[field.piece]);
            readings_.push_back(reading);
        }
    }
    for (const host::Object* child : object.children) add_readings(*child, id);
}

inline std::uint64_t StateKey::value_of(const Reading& reading) const {
    if (reading.word != nullptr) return read_word(reading.word, 8) & reading.mask;
    if (reading.field == nullptr) return reading.object->enabled ? 2 : 1;
    return reading.list != nullptr && reading.list->bytes.empty() ? 0 : value_of_elements(reading);
}

std::uint64_t StateKey::value_of_elements(const Reading& reading) const {
    const host::Field& field = *reading.field;
    const auto bytes = reading.object->bytes(field.piece);

    const std::size_t stride = reading.object->kind.layout->pieces[field.piece].size;
    const std::size_t size = host::field_size(field.type);
    std::uint64_t hash = 0;
    for (std::size_t entry = 0; entry < bytes.size(); entry += stride) {
        for (std::size_t i = 0; i < field.count; ++i) {
            const std::byte* element = bytes.data() + entry + field.offset + i * size;
            std::uint64_t value = read_word(element, size);
            if (field.type == STEEPLE_FIELD_HANDLE && value != 0) {
                const host::Object* named = store_.find(Handle{value});
                if (named == nullptr || !named->from_setup) value = named != nullptr ? named->name_id : 0;
            } else if (field.meaning.kind == STEEPLE_PERIODIC && field.meaning.period > 0) {
                if (field.type == STEEPLE_FIELD_F32) value = to_pixel(std::bit_cast<float>(std::uint32_t(value)));
                if (field.type == STEEPLE_FIELD_F64) value = to_pixel(static_cast<float>(std::bit_cast<double>(value)));
                value = value % field.meaning.period * phase_buckets / field.meaning.period;
            }
            hash = mix(hash, value);
        }
    }
    return hash;
}

std::uint64_t StateKey::context() {
    refresh();
    // A sum, so that the order in which objects were made does not count.
    std::uint64_t sum = 0;
    for (const Reading& reading : readings_)
        if (const std::uint64_t value = value_of(reading)) sum += mix(reading.id, value);
    return sum;
}

std::array<std::uint64_t, 4> StateKey::colliders_near(Vec2 position) const {
    std::array<std::uint64_t, 4> hashes{};
    std::size_t count = 0;
    for (const host::Collider* collider : obstacles_.colliders()) {
        const Vec2 place = collider->position();
        if (std::abs(place.y - position.y) > screen_height || !collider->object.active()) continue;
        std::uint64_t& hash = hashes[count++ % hashes.size()];
        hash = mix(mix(mix(hash, count), to_pixel(place.x / collider_step)), to_pixel(place.y / collider_step));
    }
    return hashes;
}

std::map<std::string, std::uint64_t> StateKey::itemise() {
    refresh();
    std::map<std::string, std::uint64_t> items;
    for (const Reading& reading : readings_) {
        const host::Object& object = *reading.object;
        const std::string field = reading.field != nullptr ? fmt::format("field '{}' of ", reading.field->name) : "";
        items[fmt::format("{}'{}' (from '{}')", field, object.name, object.kind.owner->id)] += value_of(reading);
    }
    return items;
}

IdleCycles StateKey::find_idle_cycles(const World& world, const std::function<void()>& idle) {
    StateKey key{world, {}};
    key.refresh();
    IdleCycles idle_cycles;
    std::unordered_map<std::uint64_t, History> histories;
    int watch = shortest_watch;
    for (const Reading& reading : key.readings_) {
        History& history = histories[reading.id];
        history.first = history.last += key.value_of(reading);
        if (reading.field == nullptr || reading.field->meaning.kind != STEEPLE_PERIODIC) continue;
        history.period = static_cast<int>(std::min<std::uint32_t>(reading.field->meaning.period, longest_watch));
        watch = std::max(watch, history.period + 1);
        if (reading.object != &key.store_.root()) continue;
        // Even while a mod holds the clock.
        idle_cycles.changing.insert(reading.id);
        idle_cycles.longest_period = idle_cycles.clock_period = history.period;
    }

    // Objects that play made may share an id, so each tick's values are summed by id before they are compared.
    std::unordered_map<std::uint64_t, std::uint64_t> values;
    std::uint64_t last_context = key.context();
    for (int tick = 1; tick <= watch; ++tick) {
        idle();
        if (const std::uint64_t now = key.context(); std::exchange(last_context, now) == now) continue;
        for (auto& entry : values) entry.second = 0;
        for (const Reading& reading : key.readings_) values[reading.id] += key.value_of(reading);
        for (const auto& [id, value] : values) histories[id].see(value, tick);
    }
    for (const auto& [id, history] : histories) {
        // What changes once is an event, like a door that opens, and stays in the key.
        if (history.changes < 2) continue;
        idle_cycles.changing.insert(id);
        idle_cycles.longest_period = std::max(idle_cycles.longest_period, history.period);
    }
    return idle_cycles;
}

} // namespace steeple::solver
