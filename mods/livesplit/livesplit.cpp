// Drives LiveSplit through its server: a split as each area after the first is reached, and one at the goal.
#include "connection.hpp"

#include <steeple/mod.hpp>
#include <steeple/outside.hpp>
#include <steeple/session_events.hpp>
#include <steeple/settings.hpp>
#include <steeple/tick_events.hpp>

#include <optional>

using namespace steeple;

namespace {

class LiveSplit : public Mod {
    void setup() override {
        Settings{world()}.declare({.name = "livesplit.port",
                                   .label = "Port",
                                   .type = SettingType::number,
                                   .initial = 16834,
                                   .minimum = 1024,
                                   .maximum = 65535,
                                   .step = 1});
        if (!world().player()) return;
        for (const Name& heard :
             {event::tick_end, event::session_start, event::replaced, event::restored, event::new_run})
            listen(heard);
    }

    void on_event(const Event& heard) override {
        if (heard.is(event::tick_end)) note_progress();
        // A rewind, a proof and playback run ticks too, and none of them is the runner's.
        if (Outside{world()}.run_mode() != RunMode::live) return;
        if (heard.is(event::session_start) || heard.is(event::replaced)) told_ = splits();
        if (heard.is(event::new_run)) say("reset");
        if (heard.is(event::tick_end) && world().ticks() == 1)
            for (const char* command : {"reset", "starttimer", "initgametime", "pausegametime"}) say(command);
        if (told_ != splits() || (world().ticks() % 6 == 1 && !world().player()->progress().won))
            say("setgametime " + seconds());
        for (; told_ < splits(); ++told_) say("split");
        for (; told_ > splits(); --told_) say("unsplit");
        if (server_ && !server_->flush()) server_.reset();
    }

    void note_progress() {
        const Body& body = world().player()->body();
        const std::vector<steeple_area> areas = world().terrain().areas();
        for (std::int32_t i = *areas_passed_ + 1; i < std::ssize(areas) && is_supported(body); ++i)
            if (body.screen >= areas[i].first_screen && body.screen <= areas[i].last_screen) *areas_passed_ = i;
    }

    [[nodiscard]] std::int32_t splits() const { return *areas_passed_ + (world().player()->progress().won ? 1 : 0); }

    [[nodiscard]] std::string seconds() const {
        const std::int64_t milliseconds = world().ticks() * 17;
        return std::to_string(milliseconds / 1000) + "." + std::to_string(1000 + milliseconds % 1000).substr(1);
    }

    void say(const std::string& command) {
        if (!server_) server_.emplace(static_cast<std::uint16_t>(Settings{world()}.get("livesplit.port")));
        server_->say(command);
    }

    State<std::int32_t> areas_passed_{*this, "areas_passed"};
    // These two are about LiveSplit, which no rewind moves, so they are not state.
    std::int32_t told_ = 0;
    std::optional<Connection> server_;
};

} // namespace

STEEPLE_MOD(LiveSplit, .id = "livesplit", .version = "1.0.0",
            .description = "Starts, splits and resets LiveSplit through its TCP server on this computer.",
            .category = ModCategory::observer, .name = "LiveSplit")
