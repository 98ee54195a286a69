#include "world/api/channel.hpp"
#include "world/presentation/mod_pages.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

Sound checked_sound(const steeple_sound* given) {
    const steeple_sound sound = read_sized(given, "the sound");
    required(sound.name, "the sound's name");
    if (!(sound.volume >= 0 && sound.volume <= 1 && sound.pitch >= 1.0F / 16 && sound.pitch <= 16))
        throw Error{fmt::format("sound '{}' has the volume {} and the pitch {}. Keep the volume from 0 to 1 and the "
                                "pitch from 1/16 to 16.",
                                sound.name, sound.volume, sound.pitch)};
    return Sound::from_c(sound);
}

void replace_sound(Caller caller, const steeple_sound* given) {
    Channel<Sound>& sounds = filtering<&Presentation::sounds>(caller, "replacing a sound");
    Sound sound = checked_sound(given);
    // The file that the filter was shown may be another mod's.
    if (!sound.file.empty() && sound.file != caller.store.system<Presentation>().sound_file)
        sound.file = asset_path(caller.owner, sound.file).string();
    sounds.replacement = std::move(sound);
}

/// A missing file is found out only now, so that what is on the disk cannot change a tick.
bool find_file(Store& store, Channel<Sound>::Request& request) {
    try {
        if (!request.item.file.empty()) request.item.file = asset_path(*request.owner, request.item.file).string();
        return true;
    } catch (const Error& error) {
        std::string message = fmt::format("sound '{}' is not played: {}", request.item.name, error.what());
        if (store.system<Presentation>().reported.insert(message).second) store.report(std::move(message));
        return false;
    }
}

} // namespace

const steeple_sound_table sound_table{.size = sizeof sound_table,
                                      .play = exported<request<&Presentation::sounds, checked_sound, steeple_sound>>,
                                      .add_filter = exported<add_filter<&Presentation::sounds>>,
                                      .veto = exported<veto<&Presentation::sounds>>,
                                      .replace = exported<replace_sound>};

} // namespace steeple::host

namespace steeple {

std::optional<Sound> filter_sound(const World& world, Sound sound) {
    host::Presentation& show = host::presentation_of(world);
    return host::run_filters(show.sounds, "sound", std::move(sound),
                             [&](const Sound& next) { show.sound_file = next.file; });
}

std::vector<Sound> take_sounds(const World& world) {
    std::vector<Sound> heard;
    for (auto& request : std::exchange(host::presentation_of(world).sounds.requests, {}))
        if (host::find_file(host::store_of(world), request))
            if (auto sound = filter_sound(world, std::move(request.item))) heard.push_back(*std::move(sound));
    return heard;
}

void drop_sounds_and_lines(const World& world) {
    host::presentation_of(world).sounds.requests.clear();
    host::presentation_of(world).lines.requests.clear();
    host::take_game_requests(world);
    host::presentation_of(world).questions.clear();
}

} // namespace steeple
