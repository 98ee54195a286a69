// How a session changes its mods, and accounts for those that it has lost.
#include "replay/session_state.hpp"

namespace steeple {
namespace host {

std::vector<ModFailure> SessionState::set_mods(const std::vector<ModCode>& mods) {
    std::vector<std::pair<Run*, Timeline::Successor>> changes;
    for (Run* changed : {live_.get(), guest_.get()}) {
        if (changed == nullptr) continue;
        Timeline::Successor next = changed->timeline.prepare_for(mods);
        if (!next.failures.empty()) return next.failures;
        changes.emplace_back(changed, std::move(next));
    }
    for (std::string& remark : changes.back().second.remarks) notices.messages.push_back(std::move(remark));
    for (auto& [changed, next] : changes) {
        changed->timeline.move_to(std::move(next));
        changed->note_other_mods();
    }
    options_.mods = mods;
    if (best) best = BestRun{best->replay(), level_, mods};
    const auto is_back = [&](const ModFailure& failure) {
        return std::any_of(mods.begin(), mods.end(), [&](const ModCode& mod) { return mod.id() == failure.id; });
    };
    std::erase_if(notices.failures, is_back);
    return {};
}

} // namespace host

std::vector<ModFailure> Session::set_mods(const std::vector<ModCode>& mods) { return state_->set_mods(mods); }
const std::vector<ModFailure>& Session::mod_failures() const { return state_->notices.failures; }

std::filesystem::path Session::write_replay(const std::filesystem::path& folder) const {
    const host::Run& run = state_->run();
    std::filesystem::path path = folder / (run.name + ".tas");
    host::write_durably(path, host::format_replay(run.replay()));
    return path;
}

} // namespace steeple
