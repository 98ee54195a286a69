// How a session changes its mods or its level, and accounts for the mods that it has lost.
#include "session/session_state.hpp"
#include "world/mod_sets.hpp"

#include <fmt/format.h>

namespace steeple {
namespace host {
namespace {

/// Whether they differ only in mods that are nothing but assets.
bool have_the_same_code(std::vector<ModCode> before, std::vector<ModCode> after) {
    const std::size_t count = before.size() + after.size();
    for (std::vector<ModCode>* mods : {&before, &after}) std::erase_if(*mods, has_no_code);
    return before.size() + after.size() < count && std::ranges::equal(before, after, is_same_build);
}

/// Throws if the new world lacks a mod or a block that its level needs. What the old one lacked too was known.
void require_whole(const Timeline::Successor& next, const World& old) {
    const Level& level = *next.world.level();
    const std::string source = level.source.empty() ? "the level" : level.source.string();
    if (!next.failures.empty())
        throw Error{fmt::format("{}: mod '{}' cannot be set up for it: {}", source, next.failures.front().id,
                                next.failures.front().reason)};
    const auto holds = [](const std::vector<std::string>& all, const std::string& one) {
        return std::find(all.begin(), all.end(), one) != all.end();
    };
    for (const std::string& block : next.world.missing_blocks())
        if (!holds(old.missing_blocks(), block))
            throw Error{fmt::format("{}: no mod that is on provides the block '{}'. Check its spelling, or install or "
                                    "enable the mod.",
                                    source, block)};
    for (const std::string& id : level.required_mods)
        if (!holds(old.level()->required_mods, id) &&
            std::none_of(old.mods().begin(), old.mods().end(), [&](const ModCode& mod) { return mod.id() == id; }))
            throw Error{
                fmt::format("{}: the level needs the mod '{}', which is not on. Install or enable it.", source, id)};
}

} // namespace

void SessionState::set_level(std::shared_ptr<const Level> level) {
    std::vector<std::pair<Run*, Timeline::Successor>> changes;
    for (Run* changed : {live_.get(), guest_.get()}) {
        if (changed == nullptr) continue;
        changes.emplace_back(changed, changed->timeline.prepare_for(level));
        require_whole(changes.back().second, changed->timeline.world());
    }
    for (std::string& remark : changes.back().second.remarks) notices.messages.push_back(std::move(remark));
    for (auto& [changed, next] : changes) {
        changed->timeline.move_to(std::move(next));
        changed->note_other_level();
    }
    level_ = std::move(level);
    records.look_up(prover_for(*live_));
}

std::vector<ModFailure> SessionState::set_mods(const std::vector<ModCode>& mods) {
    std::vector<std::pair<Run*, Timeline::Successor>> changes;
    for (Run* changed : {live_.get(), guest_.get()}) {
        if (changed == nullptr) continue;
        const std::optional<RunInfo>& header = changed->header;
        Timeline::Successor next = changed->timeline.prepare_for(
            header ? options_for(*header, {mods}, live_->info.level_mods, installed_mods_).mods : mods);
        if (!next.failures.empty()) return next.failures;
        changes.emplace_back(changed, std::move(next));
    }
    for (std::string& remark : changes.back().second.remarks) notices.messages.push_back(std::move(remark));
    for (auto& [changed, next] : changes) {
        const bool is_new_look = have_the_same_code(changed->timeline.world().mods(), next.world.mods());
        changed->timeline.move_to(std::move(next));
        if (!is_new_look)
            changed->note_other_mods();
        else if (!changed->info.broken_at)
            changed->timeline.set_origin(
                {changed->timeline.options().mods, changed->info.tunables, changed->info.clock});
    }
    options_.mods = mods;
    records.look_up(prover_for(*live_));
    const auto is_back = [&](const ModFailure& failure) {
        return std::any_of(mods.begin(), mods.end(), [&](const ModCode& mod) { return mod.id() == failure.id; });
    };
    std::erase_if(notices.failures, is_back);
    return {};
}

} // namespace host

std::vector<ModFailure> Session::set_mods(const std::vector<ModCode>& mods) { return state_->set_mods(mods); }
void Session::set_level(Level level) { state_->set_level(std::make_shared<const Level>(std::move(level))); }
const std::vector<ModCode>& Session::mods() const { return state_->live().timeline.world().mods(); }
const std::vector<ModFailure>& Session::mod_failures() const { return state_->notices.failures; }

std::filesystem::path Session::write_replay(const std::filesystem::path& folder) const {
    const host::Run& run = state_->run();
    std::filesystem::path path = folder / (run.name + ".tas");
    host::write_durably(path, host::format_replay(run.replay()));
    return path;
}

} // namespace steeple
