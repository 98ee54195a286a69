#include "frontend/audio/speaker.hpp"

#include "frontend/audio/muted_stderr.hpp"
#include "frontend/audio/soundscape.hpp"
#include "frontend/audio/synth.hpp"
#include "frontend/sdl_subsystem.hpp"

#include <list>

#include <steeple/noise.hpp>

namespace steeple::host {
namespace {

constexpr std::size_t effect_limit = 64;
/// So that a long sound may ring on under its next beginning.
constexpr std::ptrdiff_t overlap_limit = 6;
constexpr float ambience_in_menus = 0.4F;
/// 23 ms, which is short enough for a jump and long enough for a busy machine.
constexpr Uint16 frames_per_buffer = 1024;

/// Plays a mixer on the system's default device. It is false if there is none.
class SoundCard {
public:
    explicit SoundCard(Mixer& mixer) {
        SDL_AudioSpec format{};
        format.freq = sample_rate;
        format.format = AUDIO_S16SYS;
        format.channels = 2;
        format.samples = frames_per_buffer;
        format.userdata = &mixer;
        format.callback = [](void* its_mixer, Uint8* bytes, int count) {
            static_cast<Mixer*>(its_mixer)->render(
                {reinterpret_cast<std::int16_t*>(bytes), static_cast<std::size_t>(count) / sizeof(std::int16_t)});
        };
        if (sdl_) id_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
        if (id_ != 0) SDL_PauseAudioDevice(id_, 0);
    }
    ~SoundCard() {
        if (id_ != 0) SDL_CloseAudioDevice(id_);
    }

    explicit operator bool() const { return id_ != 0; }

private:
    SdlSubsystem sdl_{SDL_INIT_AUDIO};
    SDL_AudioDeviceID id_ = 0;
};

SoundSource source_of(const std::shared_ptr<const Clip>& clip) {
    return {clip->channels, clip->rate,
            [clip, rest = std::span{clip->samples}](std::span<std::int16_t> samples) mutable {
                const std::size_t count = std::min(samples.size(), rest.size());
                std::ranges::copy(rest.first(count), samples.begin());
                rest = rest.subspan(count);
                return count;
            }};
}

/// What is only worth doing with a sound card.
struct Output {
    struct Effect {
        const Clip* clip;
        float volume;
        std::shared_ptr<Track> track;
    };

    Output(const LoopBook& loops, SoundLibrary& sounds) : soundscape{loops, sounds, mixer} {}

    /// Past either limit, the oldest gives way.
    void make_room_for(const Clip* clip, std::ptrdiff_t overlaps) {
        effects.remove_if([](const Effect& effect) { return effect.track->has_ended(); });
        if (std::ranges::count(effects, clip, &Effect::clip) >= overlaps)
            effects.erase(std::ranges::find(effects, clip, &Effect::clip));
        if (effects.size() >= effect_limit) effects.pop_front();
    }

    Mixer mixer;
    std::list<Effect> effects;
    Soundscape soundscape;
    SoundCard card{mixer};
};

} // namespace

struct Speaker::Device {
    explicit Device(const Assets& assets) : sounds{assets} {
        if (const auto file = assets.find("loops.txt")) loops = LoopBook{*file, sounds};
    }

    SoundLibrary sounds;
    LoopBook loops;
    std::optional<Output> output;
};

Speaker::Speaker(const Assets& assets) { use(assets); }

void Speaker::use(const Assets& assets) {
    device_ = std::make_unique<Device>(assets);
    const MutedStderr muted;
    if (!device_->output.emplace(device_->loops, device_->sounds).card) device_->output.reset();
}
Speaker::~Speaker() = default;

void Speaker::play(const Sound& sound, bool is_required) {
    auto& [sounds, loops, output] = *device_;
    const bool is_stock = sound.file.empty();
    if (is_stock && is_required && !sounds.has(sound.name)) sounds.complain_of_missing(sound.name);
    const auto clip = is_stock ? sounds.find(sound.name) : sounds.open(sound.file);
    if (!clip || !output || effects_ == 0) return;

    // Short sounds come often, and tire the ear if they are always the same. The others must stay in tune.
    const bool varies = is_stock && clip->frames() < clip->rate / 2 && !sound.name.starts_with("menu_");
    const float pitch = sound.pitch * (varies ? 0.96F + 0.08F * noise(++played_) : 1);
    output->make_room_for(clip.get(), is_stock ? overlap_limit : 1);
    output->effects.push_back(
        {clip.get(), sound.volume, output->mixer.play(source_of(clip), sound.volume * effects_, pitch)});
}

std::vector<std::string> Speaker::play_requests(const World& world) {
    for (const Sound& sound : take_sounds(world)) play(sound, true);
    for (const auto& [name, request] : std::exchange(requests_, {}))
        if (const auto sound = filter_sound(world, {.name = name, .volume = request.volume, .pitch = request.pitch}))
            play(*sound, request.is_required);
    if (auto& output = device_->output) {
        for (const Output::Effect& effect : output->effects) effect.track->volume = effect.volume * effects_;
        output->soundscape.update(world, {effects_ * (in_menu_ ? ambience_in_menus : 1), music_}, at_title_);
    }
    return device_->sounds.take_complaints();
}

} // namespace steeple::host
