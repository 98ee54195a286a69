// Plays the game's sounds by name, and mods' files. Without a sound device it plays nothing and says nothing of that.
#pragma once

#include <steeple/assets.hpp>
#include <steeple/presentation.hpp>

#include <filesystem>
#include <map>
#include <memory>

namespace steeple::host {

class Speaker {
public:
    /// Reads sounds.txt, any loops.txt and the folders `sounds`. Throws an Error that names a missing file or a bad
    /// line, with a sound device or without.
    explicit Speaker(const Assets& assets);
    ~Speaker();
    /// Reads them again, and stops whatever is playing. It changes nothing if it throws.
    void use(const Assets& assets);

    /// Asks for a sound at the next `play_requests`, however often it is asked for. A missing one is complained of.
    void request(const std::string& name, float pitch = 1, float volume = 1) {
        requests_[name] = {pitch, volume, true};
    }
    /// The same for a mod's cue, which need not have a sound.
    void offer(const std::string& name) { requests_[name] = {1, 1, false}; }
    /// Call once a frame, in menus too. Plays what the world's filters leave of the requests, of its mods' sounds and
    /// of its ambience and music. Gives a line, once, for each sound that is missing or cannot be played.
    std::vector<std::string> play_requests(const World& world);
    void drop_requests() { requests_.clear(); }

    /// From 0 to 1. Ambience counts as an effect. Both at 0 is silence.
    void set_volumes(float effects, float music) {
        effects_ = std::clamp(effects, 0.0F, 1.0F);
        music_ = std::clamp(music, 0.0F, 1.0F);
    }
    /// Lowers the ambience, while a menu is open or the game is paused.
    void set_in_menu(bool in_menu) { in_menu_ = in_menu; }
    void set_at_title(bool at_title) { at_title_ = at_title; }

private:
    struct Device;
    struct Request {
        float pitch, volume;
        bool is_required;
    };
    void play(const Sound& sound, bool is_required);

    std::unique_ptr<Device> device_;
    std::map<std::string, Request> requests_;
    int played_ = 0;
    float effects_ = 1;
    float music_ = 1;
    bool in_menu_ = false;
    bool at_title_ = false;
};

} // namespace steeple::host
