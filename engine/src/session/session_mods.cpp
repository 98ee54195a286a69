// What passes between a session and its mods outside the ticks: settings, keys, outside events and lifecycle events.
#include "features/settings.hpp"
#include "session/session_state.hpp"
#include "world/outside.hpp"

#include <steeple/session_events.hpp>

namespace steeple {

void Session::set_setting(const std::string& name, float value) {
    const std::vector<SettingInfo> all = Settings{world()}.list();
    const auto found = std::find_if(all.begin(), all.end(), [&](const SettingInfo& it) { return it.name == name; });
    if (found != all.end() && found->simulated) {
        host::check_setting(*found, value);
        set_tunable(name, value);
    } else {
        Settings{world()}.set(name, value);
    }
    state_->mod_settings.remember_setting(world(), name, value);
}

void Session::bind_button(const std::string& name, const std::string& key) {
    Input{world()}.bind(name, key);
    state_->mod_settings.remember_key(world(), name);
}

bool Session::post(OutsideEvent event) { return state_->inbox.post(std::move(event)); }

namespace host {

World& SessionState::shown_world() {
    World& world = run().timeline.world();
    while (introduced_at_ != notices.world_generation) introduce(world);
    return world;
}

void SessionState::introduce(World& world) {
    const bool is_first = std::exchange(introduced_at_, notices.world_generation) == 0;
    mod_settings.apply_to(world);
    surroundings->mode = playback ? RunMode::playback : guest_ ? RunMode::practice : RunMode::live;
    Surroundings::lend(surroundings, world);
    if (!is_first) announce(event::replaced);
}

void SessionState::announce_restore() { announce(event::restored); }

void SessionState::announce(const Name& name) {
    const steeple_statistics totals{statistics.runs, statistics.wins, statistics.ticks_played};
    try {
        tell_watchers(shown_world(), name, run().won_at() ? 1 : 0, &totals);
    } catch (const Fault& fault) {
        switch_off(fault);
    }
}

void SessionState::announce_end() {
    announce(event::level_end);
    announce(event::unload);
}

void SessionState::set_paused(bool wanted) {
    if (std::exchange(paused, wanted) != wanted) announce(wanted ? event::pause : event::resume);
}

} // namespace host
} // namespace steeple
