// Sound: a mod's own, and the chain of filters that every sound goes through. steeple/c/sound.h has the contracts.
#pragma once

#include <steeple/c/sound.h>
#include <steeple/hook_place.hpp>

namespace steeple {

struct Sound {
    /// What filters know it by: a cue's name, such as "jump", or one of the mod's own.
    std::string name;
    /// In the mod's `assets` folder; filters and front ends get the whole path. Empty is the game's sound for `name`.
    std::string file = {};
    float volume = 1;
    float pitch = 1;

    bool operator==(const Sound&) const = default;

    static Sound from_c(const steeple_sound& plain) {
        return {plain.name, plain.file != nullptr ? plain.file : "", plain.volume, plain.pitch};
    }
    /// Borrows the strings.
    [[nodiscard]] steeple_sound to_c() const {
        return {sizeof(steeple_sound), name.c_str(), file.c_str(), volume, pitch};
    }
};

class Sounds {
public:
    explicit Sounds(const WorldView& world) : world_{world.c_world()} {}

    void play(const Sound& sound) const {
        const steeple_sound plain = sound.to_c();
        detail::call(world_, world_->sound->play, &plain);
    }
    /// `filter(const WorldView&, Sound&)` may change the sound, and gives a Verdict. It is copied as a layer's hook is.
    template <class Filter>
    Ref<Object> add_filter(const HookPlace& place, Filter filter) const {
        return detail::add_filter<Sound>(world_, world_->sound, place, std::move(filter));
    }

private:
    steeple_world* world_;
};

} // namespace steeple
