// assets/loops.txt: the endless sounds, and which of them each area has. docs/sound.md gives the format.
#pragma once

#include "frontend/audio/sound_library.hpp"

#include <steeple/level.hpp>

namespace steeple::host {

/// Noise through a low-pass filter, whose cutoff and loudness swell and sink together.
struct Air {
    float low_hz, high_hz;
    float swell_seconds;
    float resonance;
    float volume;
};

/// A sound that comes at uneven times, from anywhere between left and right.
struct Call {
    std::string sound;
    float mean_seconds;
    float volume;
};

struct Note {
    std::int32_t beat;
    /// Above A4, which is the pitch of an instrument's own sound.
    std::int32_t semitones;
};

struct Tune {
    /// In the order of their beats.
    std::vector<Note> notes;
    std::int32_t beats = 0;
};

struct Instrument {
    std::string sound;
    float beat_seconds = 0;
    /// The silence after each tune.
    float rest_seconds = 0;
    float volume = 0;
};

struct LoopRecipe {
    std::vector<Air> airs;
    std::vector<Call> calls;
    Instrument instrument;
    std::vector<Tune> tunes;
    float echo_seconds = 0.1F;
    float echo_volume = 0;
};

class LoopBook {
public:
    /// One with no loops and no places.
    LoopBook() = default;
    /// Throws an Error that names a bad line, such as one with a sound that is not in the library.
    LoopBook(const std::filesystem::path& path, const SoundLibrary& sounds);

    /// By name, in lower case.
    [[nodiscard]] const std::map<std::string, LoopRecipe>& recipes() const { return recipes_; }
    /// The place whose "ambience_PLACE" and "music_PLACE" a screen, from 0, has. Empty if there are no places.
    [[nodiscard]] std::string place_of(const Level& level, int screen) const;

private:
    struct Place {
        std::string name;
        std::vector<std::string> words;
    };
    void read_places(const AssetSection& section, const SoundLibrary& sounds);

    std::map<std::string, LoopRecipe> recipes_;
    std::vector<Place> places_;
};

} // namespace steeple::host
