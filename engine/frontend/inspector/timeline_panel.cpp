#include "frontend/inspector/panels.hpp"
#include "frontend/inspector/widgets.hpp"

#include <fmt/format.h>

namespace steeple::host {

void timeline_panel(const Session& session, GameEdit& edit) {
    const auto pause_at = [](std::int64_t tick) {
        return [tick](Gameplay& game) {
            game.session().set_paused(true);
            game.seek(tick);
        };
    };
    std::int64_t tick = session.world().ticks();
    const std::int64_t first = session.first_tick();
    const std::int64_t last = session.last_tick();

    if (ImGui::Button(session.paused() ? "Play ###pause" : "Pause###pause"))
        edit = [](Gameplay& game) { game.run(Command::pause); };
    ImGui::PushButtonRepeat(true);
    ImGui::SameLine();
    if (ImGui::ArrowButton("back", ImGuiDir_Left)) edit = pause_at(tick - 1);
    ImGui::SameLine();
    if (ImGui::ArrowButton("forward", ImGuiDir_Right)) edit = &Gameplay::step_forward;
    ImGui::PopButtonRepeat();
    ImGui::SameLine();
    const bool is_live = !session.playing() && !session.practising();
    print(fmt::format("tick {}/{}{}", tick, last, is_live ? "  Seeking begins a practice." : ""));

    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##tick", ImGuiDataType_S64, &tick, &first, &last)) edit = pause_at(tick);
}

} // namespace steeple::host
