// What is heard all the time: the area's ambience and music, which fade into the next area's, and the wind.
#pragma once

#include "frontend/audio/loop_book.hpp"
#include "frontend/audio/mixer.hpp"

#include <steeple/presentation.hpp>

namespace steeple::host {

class Soundscape {
public:
    /// From 0 to 1.
    struct Volumes {
        float ambience = 1;
        float music = 1;
    };

    /// All three must outlive it.
    Soundscape(const LoopBook& book, SoundLibrary& sounds, Mixer& mixer)
        : book_{book}, sounds_{sounds}, mixer_{mixer} {}

    /// Call once a frame.
    void update(const World& world, Volumes volumes);

private:
    enum class Role { ambience, music, wind };
    struct Loop {
        Role role;
        /// As the filters left it.
        Sound sound;
        /// Null if it cannot be played.
        std::shared_ptr<Track> track;
        bool wanted = true;
        /// From 0, silent, to 1.
        float faded_in = 0;
    };

    void choose(const World& world, const std::string& place, bool windy);
    void want(Role role, const Sound& sound);
    std::optional<SoundSource> open(const Sound& sound);

    const LoopBook& book_;
    SoundLibrary& sounds_;
    Mixer& mixer_;
    std::vector<Loop> loops_;
    std::pair<std::string, bool> chosen_for_;
    int frames_until_choice_ = 0;
    /// How often each loop has begun, so that coming back to an area brings another tune.
    std::map<std::string, std::uint32_t> beginnings_;
    /// These follow their targets smoothly.
    Volumes volumes_{0, 0};
    float gust_ = 0;
};

} // namespace steeple::host
