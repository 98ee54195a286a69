#include "frontend/audio/sound_file.hpp"
#include "level/level_files.hpp"
#include "published/xnb.hpp"

#include <sndfile.hh>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>

namespace steeple::host {

namespace {

/// An XNB, which libsndfile reads as a WAV file.
struct XnbSound {
    static XnbSound& of(void* self) { return *static_cast<XnbSound*>(self); }

    published::WavBytes bytes;
    sf_count_t at = 0;
    SF_VIRTUAL_IO calls{
        [](void* self) -> sf_count_t { return of(self).bytes.size; },
        [](sf_count_t offset, int from, void* self) {
            return of(self).at = offset + (from == SEEK_SET ? 0 : from == SEEK_CUR ? of(self).at : of(self).bytes.size);
        },
        [](void* to, sf_count_t wanted, void* self) {
            const auto count = static_cast<sf_count_t>(
                of(self).bytes.read(of(self).at, {static_cast<char*>(to), static_cast<std::size_t>(wanted)}));
            of(self).at += count;
            return count;
        },
        nullptr, [](void* self) { return of(self).at; }};
    SndfileHandle file{calls, this};
};

/// Null for a bad XNB.
std::shared_ptr<SndfileHandle> open_handle(const std::string& path) try {
    if (extension_of(path) != ".xnb") return std::make_shared<SndfileHandle>(path);
    const std::shared_ptr<XnbSound> sound{new XnbSound{published::open_xnb_sound(path)}};
    return {sound, &sound->file};
} catch (const Error&) {
    return nullptr;
}

} // namespace

std::optional<SoundSource> open_sound_file(const std::string& path, AtEnd at_end, const Bookmark& bookmark) {
    const auto file = open_handle(path);
    if (!file || file->error() != SF_ERR_NO_ERROR || file->frames() <= 0 || file->samplerate() <= 0)
        return std::nullopt;
    if (bookmark) file->seek(*bookmark % file->frames(), SEEK_SET);
    // As floats, since libsndfile does not scale a file of floats to integers, and lets a loud Vorbis file wrap round.
    auto read = [file, at_end, bookmark, floats = std::vector<float>{}](std::span<std::int16_t> samples) mutable {
        floats.resize(samples.size());
        const auto read_on = [&] { return file->read(floats.data(), std::ssize(floats)); };
        sf_count_t count = read_on();
        if (count <= 0 && at_end == AtEnd::repeat && file->seek(0, SEEK_SET) == 0) count = read_on();
        count = std::max<sf_count_t>(count - count % file->channels(), 0);
        std::transform(floats.begin(), floats.begin() + count, samples.begin(), [](float sample) {
            return static_cast<std::int16_t>(std::isnan(sample) ? 0 : std::clamp(sample * 32768, -32768.0F, 32767.0F));
        });
        if (bookmark) *bookmark += count / file->channels();
        return static_cast<std::size_t>(count);
    };
    return SoundSource{static_cast<unsigned>(file->channels()), static_cast<unsigned>(file->samplerate()), read};
}

} // namespace steeple::host
