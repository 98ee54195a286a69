#include "frontend/sound/speaker.hpp"

#include "frontend/art/noise.hpp"
#include "frontend/sound/synth.hpp"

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
    std::map<steeple_id, Voice> voices;
};

Speaker::Speaker(const std::filesystem::path& recipes) {
    const Hush hush;
    if (has_sound_device()) device_ = std::make_unique<Device>();
    for (const AssetSection& recipe : read_asset(recipes)) {
        const std::vector<std::int16_t> samples = synthesise(recipe);
        if (device_)
            device_->voices[Name{recipe.heading.text}.id].buffer.loadFromSamples(samples.data(), samples.size(), 1,
                                                                                 sample_rate);
    }
}

Speaker::~Speaker() = default;

void Speaker::play_requests() {
    for (const auto& [name, pitch] : std::exchange(requests_, {})) {
        if (!device_ || !device_->voices.contains(name)) continue;
        sf::Sound& sound = device_->voices[name].sound;
        sound.setPitch(pitch * (0.96F + 0.08F * chance(++played_)));
        sound.play();
    }
}

} // namespace steeple::host
