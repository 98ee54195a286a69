#include "tower.hpp"

#include "cast/cast.hpp"
#include "look/tower_look.hpp"

namespace steeple {

Game tower::game() {
    return {.name = "Steeple",
            .version = STEEPLE_VERSION,
            .levels = {"tower"},
            .wording =
                {
                    {"You win", "The bell is rung"},
                    {"This ends the {}, and gives up any run that you have saved. {}",
                     "This ends the {}, and gives up any climb that you have saved. {}"},
                    {"This gives up your run ({}). {}", "This gives up your climb ({}). {}"},
                    {"Keep my run", "Keep my climb"},
                    {"Back to my run", "Back to my climb"},
                    {"This run", "This climb"},
                    {"All runs", "All climbs"},
                    {"Runs begun", "Climbs begun"},
                    {"Runs won", "Climbs won"},
                    {"{}A run that a change of this has helped sets no record.",
                     "{}A climb that a change of this has helped sets no record."},
                    {"It changes the rules. A run sets a record only if it would have won without it.",
                     "It changes the rules. A climb sets a record only if it would have won without it."},
                    {"Splits compare each area with your best run.", "Splits compare each area with your best climb."},
                    {"Your best run goes beside you.", "Your best climb runs beside you."},
                    {"Assists: an assisted run sets no record", "Assists: an assisted climb sets no record"},
                    {"You are practising in a copy. {} returns to your run.",
                     "You are practising in a copy. {} returns to your climb."},
                    {"Practice mode: {} lists its keys. They work on a copy of your run.",
                     "Practice mode: {} lists its keys. They work on a copy of your climb."},
                    {"Practice mode is off. This is your run, as you left it.",
                     "Practice mode is off. This is your climb, as you left it."},
                },
            .look = make_look,
            .mods = {cast::characters()},
            .has_toolkit = true};
}

void play(Session& session, const PlayOptions& options) { play(tower::game(), session, options); }

void save_screenshot(const World& world, const std::filesystem::path& file) {
    save_screenshot(tower::game(), world, file);
}

} // namespace steeple
