#include "frontend/sound/speaker.hpp"

#include "frontend/art/noise.hpp"
#include "frontend/sound/hush.hpp"
#include "frontend/sound/soundscape.hpp"

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/System/Err.hpp>

#include <list>
#include <sstream>

namespace steeple::host {
namespace {

/// OpenAL has 256 sources, and the loops need some.
constexpr std::size_t voice_limit = 64;
/// So that a bell may ring on under its next toll.
constexpr std::ptrdiff_t overlap_limit = 6;
constexpr float ambience_in_menus = 0.4F;

/// SFML cannot be asked. It says so in its log, carries on without a device, and complains at every call.
bool has_sound_device() {
    std::stringbuf complaints;
    std::streambuf* log = sf::err().rdbuf(&complaints);
    { const sf::SoundBuffer opens_the_device; }
    sf::err().rdbuf(log);
    return complaints.str().empty();
}

/// What needs a sound device.
struct Output {
    struct Voice {
        sf::Sound sound;
        float volume = 0;
    };

    Output(const LoopBook& loops, SoundLibrary& sounds) : soundscape{loops, sounds} {}

    /// Past either limit, the oldest voice gives way.
    Voice& voice_for(const Clip& clip, std::ptrdiff_t overlaps) {
        const auto [entry, is_new] = buffers.try_emplace(&clip);
        sf::SoundBuffer& buffer = entry->second;
        if (is_new) buffer.loadFromSamples(clip.samples.data(), clip.samples.size(), clip.channels, clip.rate);
        voices.remove_if([](const Voice& voice) { return voice.sound.getStatus() == sf::Sound::Stopped; });
        const auto is_same = [&](const Voice& voice) { return voice.sound.getBuffer() == &buffer; };
        if (std::ranges::count_if(voices, is_same) >= overlaps) voices.erase(std::ranges::find_if(voices, is_same));
        if (voices.size() >= voice_limit) voices.pop_front();
        Voice& voice = voices.emplace_back();
        voice.sound.setBuffer(buffer);
        return voice;
    }

    /// SFML closes the device whenever none of its objects exists.
    sf::SoundBuffer keeps_it_open;
    /// The library keeps every clip that it has given out.
    std::map<const Clip*, sf::SoundBuffer> buffers;
    std::list<Voice> voices;
    Soundscape soundscape;
};

} // namespace

struct Speaker::Device {
    explicit Device(const std::filesystem::path& recipes)
        : sounds{recipes}, loops{recipes.parent_path() / "loops.txt", sounds} {
        const Hush hush;
        if (has_sound_device()) output.emplace(loops, sounds);
    }

    SoundLibrary sounds;
    LoopBook loops;
    std::optional<Output> output;
};

Speaker::Speaker(const std::filesystem::path& recipes) : device_{std::make_unique<Device>(recipes)} {}
Speaker::~Speaker() = default;

void Speaker::play(const Sound& sound, bool is_required) {
    auto& [sounds, loops, output] = *device_;
    const bool is_stock = sound.file.empty();
    if (is_stock && is_required && !sounds.has(sound.name)) sounds.complain_of_missing(sound.name);
    const auto clip = is_stock ? sounds.find(sound.name) : sounds.open(sound.file);
    if (!clip || !output || effects_ == 0) return;

    // Short sounds come often, and tire the ear if they are always the same. The others must stay in tune.
    const bool varies = is_stock && clip->frames() < clip->rate / 2 && !sound.name.starts_with("menu_");
    Output::Voice& voice = output->voice_for(*clip, is_stock ? overlap_limit : 1);
    voice.volume = sound.volume;
    voice.sound.setPitch(sound.pitch * (varies ? 0.96F + 0.08F * chance(++played_) : 1));
    voice.sound.setVolume(100 * sound.volume * effects_);
    voice.sound.play();
}

std::vector<std::string> Speaker::play_requests(const World& world) {
    for (const Sound& sound : take_sounds(world)) play(sound, true);
    for (const auto& [name, request] : std::exchange(requests_, {}))
        if (const auto sound = filter_sound(world, {.name = name, .volume = request.volume, .pitch = request.pitch}))
            play(*sound, request.is_required);
    if (auto& output = device_->output) {
        for (Output::Voice& voice : output->voices) voice.sound.setVolume(100 * voice.volume * effects_);
        output->soundscape.update(world, {effects_ * (in_menu_ ? ambience_in_menus : 1), music_});
    }
    return device_->sounds.take_complaints();
}

} // namespace steeple::host
