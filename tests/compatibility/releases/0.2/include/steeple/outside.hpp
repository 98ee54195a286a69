// The world outside the simulation. steeple/c/outside.h has the contracts.
#pragma once

#include <steeple/c/outside.h>
#include <steeple/object.hpp>

#include <optional>
#include <string>
#include <vector>

namespace steeple {

enum class RunMode : std::uint32_t {
    /// Nobody plays or watches it: a rewind's ticks, a proof, a ghost or a search.
    unseen = STEEPLE_RUN_UNSEEN,
    live = STEEPLE_RUN_LIVE,
    practice = STEEPLE_RUN_PRACTICE,
    playback = STEEPLE_RUN_PLAYBACK,
};

class Outside {
public:
    explicit Outside(const WorldView& world) : world_{world.c_world()} {}

    [[nodiscard]] RunMode run_mode() const { return RunMode{detail::call(world_, world_->outside->run_mode)}; }
    void log(const std::string& text) const { detail::call(world_, world_->outside->log, text.c_str()); }
    void rumble(float strength, std::uint32_t ticks) const {
        detail::call(world_, world_->outside->rumble, strength, ticks);
    }

    [[nodiscard]] std::optional<std::string> folder() const {
        return copy(detail::call(world_, world_->outside->folder));
    }
    [[nodiscard]] std::optional<std::string> recall(const std::string& key) const {
        return copy(detail::call(world_, world_->outside->recall, key.c_str()));
    }
    /// Without a value it removes the key.
    void remember(const std::string& key, const std::optional<std::string>& value) const {
        detail::call(world_, world_->outside->remember, key.c_str(), value ? value->c_str() : nullptr);
    }

    [[nodiscard]] std::vector<std::string> slots() const {
        std::vector<std::string> names;
        while (const char* name =
                   detail::call(world_, world_->outside->slot_at, static_cast<std::uint32_t>(names.size())))
            names.emplace_back(name);
        return names;
    }
    void save_slot(const std::string& name) const { detail::call(world_, world_->outside->save_slot, name.c_str()); }
    void load_slot(const std::string& name) const { detail::call(world_, world_->outside->load_slot, name.c_str()); }

private:
    static std::optional<std::string> copy(const char* text) {
        return text != nullptr ? std::optional<std::string>{text} : std::nullopt;
    }

    steeple_world* world_;
};

} // namespace steeple
