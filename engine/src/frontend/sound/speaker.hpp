// Plays sounds by name. Without a sound device it plays nothing and says nothing.
#pragma once

#include <steeple/basics.hpp>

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
    void request(steeple_id name, float pitch = 1) { requests_[name] = pitch; }
    void play_requests();
    void drop_requests() { requests_.clear(); }

private:
    struct Device;
    std::unique_ptr<Device> device_;
    std::map<steeple_id, float> requests_;
    int played_ = 0;
};

} // namespace steeple::host
