// Signs and figures stay where they are, and speak to a player who comes near.
#include "character.hpp"

#include <steeple/items.hpp>

namespace steeple::cast {
namespace {

constexpr std::uint32_t speech_limit = 256;
constexpr double tick_seconds = 0.017;
constexpr std::int32_t ticks_between_speeches = 150;

struct TalkerData {
    Placement placed;
    /// Where the player is heard, in world pixels.
    std::array<std::int32_t, 4> earshot{};
    /// A bit for each speech that has been made.
    std::array<std::uint64_t, speech_limit / 64> made{};
    /// The last speech, and its next line; 0 once it is over.
    std::uint32_t speech = speech_limit - 1, line = 0;
    std::int32_t ticks_left = 0;
    bool was_near = false, is_talking = false;

    void list_fields(FieldList& list) const {
        list.add("placed", placed);
        list.add("earshot", earshot);
        list.add("made", made);
        list.add("speech", speech);
        list.add("line", line);
        list.add("ticks_left", ticks_left);
        list.add("was_near", was_near);
        list.add("is_talking", is_talking);
    }
};

bool applies(const LevelData& speech, const WorldView& world) {
    const steeple_progress& progress = world.player()->progress();
    const Vec2 falls = speech["falls"].vector_or({0, 1e9F});
    const auto splats = static_cast<float>(progress.splats);
    const std::string item = speech["item"].text_or("");
    const bool has_reached = progress.best_screen + 1 >= speech["reached"].number_or(0);
    const bool awaits_win = speech["won"].boolean_or(false) && !progress.won;
    return has_reached && !awaits_win && splats >= falls.x && splats < falls.y &&
           (item.empty() || Items{world}.has(item));
}

std::int32_t delay_of(const LevelData& entry) {
    return static_cast<std::int32_t>(std::clamp(entry["delay"].number_or(0), 0.0, 60.0) / tick_seconds);
}

class Talker final : public LogicBehaviour<TalkerData> {
public:
    static constexpr auto kind = "characters.speaker";
    Talker() : LogicBehaviour{{}, incidental} {}

    void on_disable() override { data().was_near = data().is_talking = false; }
    void update(float /*step*/) override {
        TalkerData& me = data();
        const Box player = hitbox(world().player()->body());
        const auto [x, y, width, height] = me.earshot;
        const bool is_near = player.x < x + width && x < player.x + player.width && player.y < y + height &&
                             y < player.y + player.height;
        const bool has_come = !std::exchange(me.was_near, is_near) && is_near;
        if (has_come && !me.is_talking) {
            me.ticks_left = 1 + delay_of(entry());
            me.line = 0;
        }
        if (me.ticks_left == 0 || --me.ticks_left > 0) return;
        // A sign is read to its end by one who only passes it.
        const bool was_talking = std::exchange(me.is_talking, false);
        if (me.line > 0 && (is_near || me.placed.species == Species::sign)) return say_line();
        if (!is_near) return;
        if (!was_talking) return begin_speech();
        if (entry()["speeches"].count() > 1) me.ticks_left = ticks_between_speeches;
    }

private:
    [[nodiscard]] LevelData entry() const { return LevelData{world()}[data().placed.entry]; }

    /// The first that is made once and is due, or else the next in turn of the others.
    void begin_speech() {
        TalkerData& me = data();
        const LevelData speeches = entry()["speeches"];
        const std::uint32_t count = speeches.count();
        for (std::uint32_t i = 0; i < 2 * count; ++i) {
            const bool wants_once = i < count;
            const std::uint32_t index = wants_once ? i : (std::min(me.speech, count - 1) + 1 + i) % count;
            const std::uint64_t bit = std::uint64_t{1} << index % 64;
            if (speeches[index]["once"].boolean_or(false) != wants_once ||
                (wants_once && (me.made[index / 64] & bit) != 0) || !applies(speeches[index], world()))
                continue;
            me.made[index / 64] |= bit;
            me.speech = index;
            return say_line();
        }
    }

    void say_line() {
        TalkerData& me = data();
        const LevelData lines = entry()["speeches"][me.speech]["lines"];
        const std::uint32_t index = std::exchange(me.line, 0);
        if (index >= lines.count()) return; // the level has been edited
        const TextLine line{lines[index].text(), entry()["name"].text_or("")};
        Texts{world()}.say(line);
        me.line = (index + 1) % lines.count();
        me.ticks_left = ticks_to_read(line);
        me.is_talking = true;
    }
};

/// `frames` is a list of [cell, seconds].
std::int32_t cell_of(const LevelData& frames, std::int64_t ticks) {
    std::vector<Vec2> all;
    double total = 0;
    for (const LevelData& frame : frames.elements()) total += std::max(all.emplace_back(frame.vector()).y, 0.0F);
    double left = total > 0 ? std::fmod(static_cast<double>(ticks) * tick_seconds, total) : -1;
    for (const Vec2 frame : all)
        if ((left -= std::max(frame.y, 0.0F)) < 0) return std::clamp(to_pixel(frame.x), 0, 65535);
    return 0;
}

/// Of a figure's picture.
Box part_of(const LevelData& entry, const char* animation, std::int64_t ticks) {
    const std::int32_t cell = cell_of(entry[animation], ticks),
                       columns = entry["columns"].present() ? entry["columns"].whole(1, 4096) : 1;
    const std::int32_t width = entry["width"].whole(1, 4096), height = entry["height"].whole(1, 4096);
    return {cell % columns * width, cell / columns * height, width, height};
}

} // namespace

void define_speaker(const WorldView& world) { world.define<Talker>(); }

void add_speaker(const Ref<Entity>& entity, const Placement& placed) {
    // All is read once now, so that a mistake is found as the level opens.
    const LevelData entry = LevelData{entity->world()}[placed.entry];
    if (entry["speeches"].count() > speech_limit) entry["speeches"].refuse("Give it at most 256.");
    for (const LevelData& speech : entry["speeches"].elements()) {
        static_cast<void>(speech["once"].boolean_or(false));
        applies(speech, entity->world());
    }
    delay_of(entry);
    if (!entry["picture"].text_or("").empty())
        for (const char* animation : {"idle", "talking"}) part_of(entry, animation, 0);

    TalkerData& speaker = entity->add<Talker>()->data();
    speaker.placed = placed;
    speaker.earshot = {to_pixel(placed.feet.x) - 40, to_pixel(placed.feet.y) - 40, 80, 40};
    if (!entry["near"].present()) return;
    for (std::uint32_t i = 0; i < 4; ++i) speaker.earshot[i] = entry["near"][i].whole(-4096, 4096);
    speaker.earshot[1] -= placed.screen * screen_height;
}

void wake_speakers(const WorldView& world, std::int32_t screen) {
    for (const Ref<Talker>& each : world.entities().all<Talker>())
        each->set_enabled(each->data().placed.screen == screen);
}

void draw_figures(const Frame& frame) {
    constexpr Sheet stand_in{"cast/guard.png", 36, 44};
    for (const Ref<Talker>& each : frame.world().entities().all<Talker>()) {
        const TalkerData& figure = each->data();
        if (figure.placed.species != Species::figure || figure.placed.screen != frame.screen()) continue;
        const LevelData entry = LevelData{frame.world()}[figure.placed.entry];
        const std::string picture = entry["picture"].text_or("");
        if (picture.empty()) {
            stand_in.draw(frame, 0, figure.placed.feet);
            continue;
        }
        const Box part =
            part_of(entry, figure.is_talking && entry["talking"].present() ? "talking" : "idle", frame.world().ticks());
        frame.sprite(figure.placed.feet - Vec2{static_cast<float>(part.width >> 1), static_cast<float>(part.height)},
                     "level:" + picture, {.part = part});
    }
}

} // namespace steeple::cast
