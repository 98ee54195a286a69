#include "frontend/audio/sound_file.hpp"

#include <sndfile.hh>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

namespace steeple::host {

std::optional<SoundSource> open_sound_file(const std::string& path, AtEnd at_end) {
    const auto file = std::make_shared<SndfileHandle>(path);
    if (file->error() != SF_ERR_NO_ERROR || file->frames() <= 0 || file->samplerate() <= 0) return std::nullopt;
    // As floats, since libsndfile does not scale a file of floats to integers, and lets a loud Vorbis file wrap round.
    auto read = [file, at_end, floats = std::vector<float>{}](std::span<std::int16_t> samples) mutable {
        floats.resize(samples.size());
        const auto read_on = [&] { return file->read(floats.data(), std::ssize(floats)); };
        sf_count_t count = read_on();
        if (count <= 0 && at_end == AtEnd::repeat && file->seek(0, SEEK_SET) == 0) count = read_on();
        count = std::max<sf_count_t>(count - count % file->channels(), 0);
        std::transform(floats.begin(), floats.begin() + count, samples.begin(), [](float sample) {
            return static_cast<std::int16_t>(std::isnan(sample) ? 0 : std::clamp(sample * 32768, -32768.0F, 32767.0F));
        });
        return static_cast<std::size_t>(count);
    };
    return SoundSource{static_cast<unsigned>(file->channels()), static_cast<unsigned>(file->samplerate()), read};
}

} // namespace steeple::host
