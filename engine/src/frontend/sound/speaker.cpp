#include "frontend/sound/speaker.hpp"

#include "frontend/art/noise.hpp"
#include "frontend/sound/synth.hpp"

#include <SFML/Audio/InputSoundFile.hpp>
#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/System/Err.hpp>

#include <sstream>

#include <fcntl.h>
#include <unistd.h>

namespace steeple::host {
namespace {

/// While it lives, what is written to standard error is lost. The sound libraries print pages there as they search.
class Hush {
public:
    Hush() {
        const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (nowhere < 0) return;
        if (saved_ >= 0) dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    Hush(const Hush&) = delete;
    ~Hush() {
        if (saved_ < 0) return;
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }

private:
    int saved_ = dup(STDERR_FILENO);
};

/// SFML cannot be asked. It says so in its log, carries on without a device, and complains at every call.
bool has_sound_device() {
    std::stringbuf complaints;
    std::streambuf* log = sf::err().rdbuf(&complaints);
    { const sf::SoundBuffer opens_the_device; }
    sf::err().rdbuf(log);
    return complaints.str().empty();
}

} // namespace

struct Speaker::Device {
    struct Voice {
        sf::SoundBuffer buffer;
        sf::Sound sound{buffer};
    };
    /// By the name of one of the game's sounds, and by a file's path.
    std::map<std::string, Voice> voices, files;
};

Speaker::Speaker(const std::filesystem::path& recipes) {
    const Hush hush;
    if (has_sound_device()) device_ = std::make_unique<Device>();
    for (const AssetSection& recipe : read_asset(recipes)) {
        const std::vector<std::int16_t> samples = synthesise(recipe);
        if (device_)
            device_->voices[recipe.heading.text].buffer.loadFromSamples(samples.data(), samples.size(), 1, sample_rate);
    }
}

Speaker::~Speaker() = default;

bool Speaker::load(const std::string& file) {
    constexpr sf::Uint64 sample_limit = sf::Uint64{1} << 25U;
    const Hush hush;
    sf::InputSoundFile header;
    if (!header.openFromFile(file) || header.getSampleCount() == 0 || header.getSampleCount() > sample_limit)
        return false;
    return !device_ || device_->files[file].buffer.loadFromFile(file);
}

void Speaker::play(const Sound& sound) {
    if (!device_) return;
    const bool is_stock = sound.file.empty();
    auto& voices = is_stock ? device_->voices : device_->files;
    const auto voice = voices.find(is_stock ? sound.name : sound.file);
    if (voice == voices.end()) return;
    voice->second.sound.setPitch(sound.pitch * (is_stock ? 0.96F + 0.08F * chance(++played_) : 1));
    voice->second.sound.setVolume(100 * sound.volume * effects_);
    voice->second.sound.play();
}

std::vector<std::string> Speaker::play_requests(const World& world) {
    std::vector<Sound> sounds = take_sounds(world);
    for (const auto& [name, pitch] : std::exchange(requests_, {}))
        if (auto sound = filter_sound(world, {.name = name, .pitch = pitch})) sounds.push_back(*std::move(sound));

    std::vector<std::string> complaints;
    for (const Sound& sound : sounds) {
        if (!sound.file.empty() && !files_.contains(sound.file) && !(files_[sound.file] = load(sound.file)))
            complaints.push_back(sound.file + ": this sound cannot be played. Use a WAV, Ogg Vorbis or FLAC file of "
                                              "at most 2^25 samples.");
        if (sound.file.empty() || files_[sound.file]) play(sound);
    }
    return complaints;
}

} // namespace steeple::host
