// Plays the game's sounds by name, and mods' files. Without a sound device it plays nothing and says nothing.
#pragma once

#include <steeple/presentation.hpp>

#include <filesystem>
#include <map>
#include <memory>

namespace steeple::host {

class Speaker {
public:
    /// Throws an Error that names a bad recipe, with a sound device or without.
    explicit Speaker(const std::filesystem::path& recipes);
    ~Speaker();

    /// Asks for a sound at the next `play_requests`, however often it is asked for. An unknown name is silent.
    void request(const std::string& name, float pitch = 1) { requests_[name] = pitch; }
    /// Plays what the world's filters leave of those and of its mods' sounds. Gives a line, once, for each bad file.
    std::vector<std::string> play_requests(const World& world);
    void drop_requests() { requests_.clear(); }
    /// From 0 to 1. Ambience counts as an effect. Both at 0 is silence.
    void set_volumes(float effects, float music) {
        effects_ = std::clamp(effects, 0.0F, 1.0F);
        music_ = std::clamp(music, 0.0F, 1.0F);
    }
    /// Lowers the ambience, while a menu is open or the game is paused.
    void set_in_menu(bool in_menu) { in_menu_ = in_menu; }

private:
    struct Device;
    void play(const Sound& sound);
    /// False if it cannot be decoded, with a sound device or without.
    bool load(const std::string& file);

    std::unique_ptr<Device> device_;
    std::map<std::string, float> requests_;
    /// Whether each file that has been asked for could be decoded.
    std::map<std::string, bool> files_;
    int played_ = 0;
    float effects_ = 1;
    float music_ = 1;
    bool in_menu_ = false;
};

} // namespace steeple::host
