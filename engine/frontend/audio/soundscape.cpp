#include "frontend/audio/soundscape.hpp"

#include "base/strings.hpp"
#include "frontend/audio/loop_synth.hpp"
#include "frontend/audio/sound_file.hpp"
#include "frontend/audio/synth.hpp"
#include "frontend/scene/ending_view.hpp"
#include "level/level_files.hpp"
#include "published/xnb.hpp"

#include <steeple/wind.hpp>

#include <numbers>

namespace steeple::host {
namespace {

/// For the packed files that are playing, together.
constexpr std::size_t unpacked_limit = 128 * mebibyte;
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

Soundscape::Loop* Soundscape::keep(Role role, const Sound& sound) {
    for (Loop& loop : loops_) {
        // One file goes on through all the areas that a mod gives it to.
        if (loop.role != role || loop.sound.file != sound.file) continue;
        if (sound.file.empty() && loop.sound.name != sound.name) continue;
        loop.sound = sound;
        loop.wanted = true;
        return &loop;
    }
    return nullptr;
}

void Soundscape::want(Role role, const Sound& sound) {
    if (keep(role, sound) != nullptr) return;
    const std::optional<SoundSource> source = open(sound);
    loops_.push_back({role, sound, source ? mixer_.play(*source, 0, sound.pitch) : nullptr});
}

bool Soundscape::want(const World& world, const ScreenSound& tune) {
    const Role role = tune.is_music ? Role::music : Role::ambience;
    const auto sound =
        filter_sound(world, {(tune.is_music ? "music_" : "ambience_") + lower_case(tune.file.stem().string()),
                             tune.file.string(), tune.volume});
    if (!sound || keep(role, *sound) != nullptr) return true;
    const std::size_t memory = std::min(published::unpacked_size(sound->file), published::packed_sound_limit);
    std::size_t in_use = 0;
    for (const Loop& other : loops_) in_use += other.memory;
    if (in_use + memory > unpacked_limit) return false;

    const auto frames = [](float seconds) { return std::clamp(seconds, 0.1F, 60.0F) * 60; };
    Loop& loop = loops_.emplace_back(
        Loop{role, *sound, nullptr, true, 0, frames(tune.fade_in), frames(tune.fade_out), tune.repeats, memory});
    Bookmark& bookmark = bookmarks_[tune.file];
    if (!bookmark || tune.restarts) bookmark = std::make_shared<std::atomic<std::int64_t>>();
    const auto open_file = [file = sound->file, at_end = tune.repeats ? AtEnd::repeat : AtEnd::stop, bookmark] {
        return open_sound_file(file, at_end, bookmark);
    };
    if (memory != 0)
        loop.opening = std::async(std::launch::async, open_file);
    else
        start(loop, open_file());
    return true;
}

void Soundscape::start(Loop& loop, const std::optional<SoundSource>& source) {
    if (source)
        loop.track = mixer_.play(*source, 0, loop.sound.pitch);
    else
        sounds_.complain_of_file(loop.sound.file);
}

bool Soundscape::choose_songs(const World& world, const Situation& now) {
    const Dressing& dressing = *world.level()->dressing;
    if (now.at_title && !dressing.title_music.empty()) {
        want(world, {.file = dressing.title_music, .is_music = true, .fade_out = 1});
        return true;
    }
    const auto sing = [&](const ScreenSound& song) {
        if (sung_.contains(song.file)) return;
        for (Loop& loop : loops_) loop.wanted = false;
        if (want(world, song)) sung_.insert(song.file);
    };
    const auto is_sounding = [](const Loop& loop) {
        return !loop.repeats && (loop.opening.valid() || (loop.track && !loop.track->has_ended()));
    };
    if (const ScreenDressing* here = dressing_of(*world.level(), now.screen); here != nullptr && !now.at_title)
        for (const ScreenSound& tune : here->sounds)
            if (!tune.repeats) sing(tune);
    if (now.ending != nullptr && !now.ending->music.empty())
        sing({.file = now.ending->music, .is_music = true, .repeats = false});
    for (Loop& loop : loops_) loop.wanted &= is_sounding(loop);
    return std::ranges::any_of(loops_, [](const Loop& loop) { return loop.wanted; });
}

void Soundscape::choose(const World& world, const Situation& now) {
    // A song goes on to its end, on whatever screen, unless a new run begins.
    const bool is_new_run =
        world.ticks() < std::exchange(last_tick_, world.ticks()) && world.ticks() <= frames_between_choices;
    if (is_new_run) sung_.clear();
    const Dressing* dressing = world.level()->dressing.get();
    for (Loop& loop : loops_) loop.wanted &= !loop.repeats && !is_new_run && !now.at_title && dressing != nullptr;
    const bool has_song = dressing != nullptr && choose_songs(world, now);
    if (const ScreenDressing* here = dressing_of(*world.level(), now.screen))
        for (const ScreenSound& tune : here->sounds)
            if (tune.repeats && !(tune.is_music && has_song)) want(world, tune);
    if (dressing != nullptr && dressing->has_soundtrack) return;

    const std::string& place = now.place;
    // A file named for the level comes first, then one for all levels, and then the place's loop.
    for (const auto& [role, kind] : {std::pair{Role::ambience, std::string{"ambience"}}, {Role::music, "music"}}) {
        if (role == Role::music && has_song) continue;
        const std::string of_level = kind + "_" + level_name(world.level()->source);
        const std::string name = !sounds_.file_for(of_level).empty() ? of_level
                                 : !sounds_.file_for(kind).empty()   ? kind
                                 : place.empty()                     ? ""
                                                                     : kind + "_" + place;
        if (const auto sound = name.empty() ? std::nullopt : filter_sound(world, {name})) want(role, *sound);
    }
    if (const auto sound =
            now.is_windy && (!place.empty() || sounds_.has("wind")) ? filter_sound(world, {"wind"}) : std::nullopt)
        want(Role::wind, *sound);
}

void Soundscape::update(const World& world, Volumes volumes, bool at_title) {
    if (!world.player()) return;
    const int screen = std::clamp(world.player()->body().screen, 0, world.level()->screen_count() - 1);
    const steeple_screen& terrain = world.terrain().level().screens[screen];
    const Situation situation{book_.place_of(*world.level(), screen), has(terrain, trait::windy), at_title, screen,
                              won_ending(world)};
    if (std::exchange(chosen_for_, situation) != situation || --frames_until_choice_ <= 0) {
        frames_until_choice_ = frames_between_choices;
        choose(world, situation);
    }

    approach(volumes_.ambience, volumes.ambience, 0.08F);
    approach(volumes_.music, volumes.music, 0.08F);
    gust_ += 0.1F * (strength_of_wind(world, terrain) - gust_);
    for (Loop& loop : loops_) {
        if (loop.opening.valid() && loop.opening.wait_for(std::chrono::seconds{0}) == std::future_status::ready)
            start(loop, loop.opening.get());
        if (loop.opening.valid()) continue;
        approach(loop.faded_in, loop.wanted ? 1 : 0, 1 / (loop.wanted ? loop.fade_in : loop.fade_out));
        if (!loop.track) continue;
        // A quarter of a sine keeps the power of two crossing loops steady.
        const float fade = std::sin(loop.faded_in * std::numbers::pi_v<float> / 2);
        const float volume = loop.role == Role::music ? volumes_.music : volumes_.ambience;
        const bool is_wind = loop.role == Role::wind;
        loop.track->volume = fade * volume * loop.sound.volume * (is_wind ? 0.12F + 0.88F * gust_ : 1);
        loop.track->pitch = loop.sound.pitch * (is_wind ? 0.55F + 0.45F * gust_ : 1);
    }
    std::erase_if(loops_, [](const Loop& loop) { return !loop.wanted && loop.faded_in <= 0 && !loop.opening.valid(); });
}

} // namespace steeple::host
