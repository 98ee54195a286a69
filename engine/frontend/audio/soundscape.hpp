// What is heard all the time: the area's ambience and music, which fade into the next area's, and the wind.
#pragma once

#include "frontend/audio/loop_book.hpp"
#include "frontend/audio/mixer.hpp"
#include "frontend/audio/sound_file.hpp"
#include "level/dressing.hpp"

#include <steeple/presentation.hpp>

#include <future>
#include <set>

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
    void update(const World& world, Volumes volumes, bool at_title = false);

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
        /// In frames.
        float fade_in = 90, fade_out = 90;
        bool repeats = true;
        /// For a packed file: what it takes in memory, and its unpacking until that is done.
        std::size_t memory = 0;
        std::future<std::optional<SoundSource>> opening = {};
    };
    struct Situation {
        std::string place;
        bool is_windy = false, at_title = false;
        int screen = -1;
        const Ending* ending = nullptr;

        bool operator==(const Situation&) const = default;
    };

    void choose(const World& world, const Situation& now);
    /// Gives whether one of them takes the place of all other music.
    bool choose_songs(const World& world, const Situation& now);
    /// The one that is playing this already, or null. It is marked as wanted.
    Loop* keep(Role role, const Sound& sound);
    void want(Role role, const Sound& sound);
    /// False if it has to wait for memory.
    bool want(const World& world, const ScreenSound& tune);
    void start(Loop& loop, const std::optional<SoundSource>& source);
    std::optional<SoundSource> open(const Sound& sound);

    const LoopBook& book_;
    SoundLibrary& sounds_;
    Mixer& mixer_;
    std::vector<Loop> loops_;
    Situation chosen_for_;
    /// The sounds that are played once, and have been in this run.
    std::set<std::filesystem::path> sung_;
    std::int64_t last_tick_ = 0;
    std::map<std::filesystem::path, Bookmark> bookmarks_;
    int frames_until_choice_ = 0;
    /// How often each loop has begun, so that coming back to an area brings another tune.
    std::map<std::string, std::uint32_t> beginnings_;
    /// These follow their targets smoothly.
    Volumes volumes_{0, 0};
    float gust_ = 0;
};

} // namespace steeple::host
