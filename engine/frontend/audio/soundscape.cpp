#include "frontend/audio/soundscape.hpp"

#include "base/strings.hpp"
#include "frontend/audio/loop_synth.hpp"
#include "frontend/audio/sound_file.hpp"
#include "frontend/audio/synth.hpp"
#include "level/level_files.hpp"

#include <steeple/wind.hpp>

#include <numbers>

namespace steeple::host {
namespace {

constexpr float fade_frames = 90;
/// How often the filters are asked again, since a mod's settings may have changed.
constexpr int frames_between_choices = 60;
/// The push of the stock wind at its height, in pixels a tick in each tick.
constexpr float full_push = 0.1F;

SoundSource endless(LoopSynth synth) {
    return {2, sample_rate, [synth = std::move(synth)](std::span<std::int16_t> samples) mutable {
                synth.render(samples);
                return samples.size();
            }};
}

/// From 0, calm, to 1.
float strength_of_wind(const World& world, const steeple_screen& screen) {
    const Tunables tunables = world.tunables();
    const float push = wind_push(screen, world.clock(), tunables.get("wind.strength"), tunables.get("wind.step"));
    return std::min(std::abs(push) / full_push, 1.0F);
}

void approach(float& value, float target, float step) { value += std::clamp(target - value, -step, step); }

} // namespace

std::optional<SoundSource> Soundscape::open(const Sound& sound) {
    if (const std::string file = sound.file.empty() ? sounds_.file_for(sound.name) : sound.file; !file.empty()) {
        if (auto source = open_sound_file(file, AtEnd::repeat)) return source;
        sounds_.complain_of_file(file);
    }
    const auto recipe = book_.recipes().find(lower_case(sound.name));
    if (recipe != book_.recipes().end()) return endless({recipe->second, sounds_, beginnings_[recipe->first]++});
    sounds_.complain_of_missing(sound.name);
    return std::nullopt;
}

void Soundscape::want(Role role, const Sound& sound) {
    for (Loop& loop : loops_) {
        // One file goes on through all the areas that a mod gives it to.
        if (loop.role != role || loop.sound.file != sound.file) continue;
        if (sound.file.empty() && loop.sound.name != sound.name) continue;
        loop.sound = sound;
        loop.wanted = true;
        return;
    }
    const std::optional<SoundSource> source = open(sound);
    loops_.push_back({role, sound, source ? mixer_.play(*source, 0, sound.pitch) : nullptr});
}

void Soundscape::choose(const World& world, const std::string& place, bool windy) {
    for (Loop& loop : loops_) loop.wanted = false;
    // A file named for the level comes first, then one for all levels, and then the place's loop.
    for (const auto& [role, kind] : {std::pair{Role::ambience, std::string{"ambience"}}, {Role::music, "music"}}) {
        const std::string of_level = kind + "_" + level_name(world.level()->source);
        const std::string name = !sounds_.file_for(of_level).empty() ? of_level
                                 : !sounds_.file_for(kind).empty()   ? kind
                                 : place.empty()                     ? ""
                                                                     : kind + "_" + place;
        if (const auto sound = name.empty() ? std::nullopt : filter_sound(world, {name})) want(role, *sound);
    }
    if (const auto sound =
            windy && (!place.empty() || sounds_.has("wind")) ? filter_sound(world, {"wind"}) : std::nullopt)
        want(Role::wind, *sound);
}

void Soundscape::update(const World& world, Volumes volumes) {
    if (!world.player()) return;
    const int screen = std::clamp(world.player()->body().screen, 0, world.level()->screen_count() - 1);
    const steeple_screen& terrain = world.terrain().level().screens[screen];
    const std::pair situation{book_.place_of(*world.level(), screen), has(terrain, trait::windy)};
    if (std::exchange(chosen_for_, situation) != situation || --frames_until_choice_ <= 0) {
        frames_until_choice_ = frames_between_choices;
        choose(world, situation.first, situation.second);
    }

    approach(volumes_.ambience, volumes.ambience, 0.08F);
    approach(volumes_.music, volumes.music, 0.08F);
    gust_ += 0.1F * (strength_of_wind(world, terrain) - gust_);
    for (Loop& loop : loops_) {
        approach(loop.faded_in, loop.wanted ? 1 : 0, 1 / fade_frames);
        if (!loop.track) continue;
        // A quarter of a sine keeps the power of two crossing loops steady.
        const float fade = std::sin(loop.faded_in * std::numbers::pi_v<float> / 2);
        const float volume = loop.role == Role::music ? volumes_.music : volumes_.ambience;
        const bool is_wind = loop.role == Role::wind;
        loop.track->volume = fade * volume * loop.sound.volume * (is_wind ? 0.12F + 0.88F * gust_ : 1);
        loop.track->pitch = loop.sound.pitch * (is_wind ? 0.55F + 0.45F * gust_ : 1);
    }
    std::erase_if(loops_, [](const Loop& loop) { return !loop.wanted && loop.faded_in <= 0; });
}

} // namespace steeple::host
