// Decides which of the mods found are used.
#include "loader/discovery.hpp"
#include "manifest/mod_resolution.hpp"

#include <steeple/paths.hpp>
#include <steeple/presentation.hpp>

#include <fmt/format.h>

#include <set>

namespace steeple {
namespace fs = std::filesystem;
namespace {

using host::Candidate;

/// Of two copies the greater is used.
auto rank(const Candidate& copy) {
    std::error_code ignored;
    return std::tuple{host::Version::parse(copy.status.version), !copy.bundled,
                      fs::last_write_time(copy.status.path, ignored), copy.status.path};
}

/// A file that links lead to in several ways is one copy, and the advice to remove "the other" would lose it.
void drop_aliases(std::vector<Candidate>& candidates) {
    std::set<std::pair<std::string, fs::path>> seen;
    std::erase_if(candidates, [&](const Candidate& copy) {
        std::error_code error;
        const fs::path file = fs::canonical(copy.status.path, error);
        return copy.in_use() && !error && !seen.emplace(copy.status.id, file).second;
    });
}

void keep_newest_copies(std::vector<Candidate>& candidates) {
    std::map<std::string, const Candidate*> newest;
    for (const Candidate& copy : candidates) {
        if (!copy.in_use()) continue;
        const Candidate*& best = newest[copy.status.id];
        if (best == nullptr || rank(copy) > rank(*best)) best = &copy;
    }
    for (Candidate& copy : candidates) {
        if (!copy.in_use() || newest.at(copy.status.id) == &copy) continue;
        const ModStatus& best = newest.at(copy.status.id)->status;
        copy.leave_out(ModState::superseded, fmt::format("another copy, version {} in {}, is used instead. Remove the "
                                                         "one that you do not want.",
                                                         best.version, best.path.string()));
    }
}

void apply_choice(Candidate& candidate, const ModChoices& choices) {
    const std::string& id = candidate.status.id;
    const auto choice = choices.find(id);
    const auto switch_off = [&](std::string_view why) {
        candidate.leave_out(ModState::disabled, fmt::format("{}. Run `steeple mods enable {}`.", why, id));
    };
    if (choice != choices.end() && !choice->second && candidate.status.state != ModState::superseded)
        switch_off("it was switched off");
    else if (!candidate.in_use())
        return;
    else if (choice != choices.end())
        candidate.status.reason = "it was switched on.";
    else if (!candidate.bundled)
        candidate.status.reason = "it is in a mods folder.";
    else if (host::is_switched_on(candidate.code, candidate.bundled, choices))
        candidate.status.reason = "it is a sample that leaves the rules alone.";
    else if (candidate.code.category() == ModCategory::rules)
        switch_off("it is a sample that changes the rules, so it starts off");
    else
        switch_off("it is a sample that changes what you see or hear, so it starts off");
}

std::string explain_absence(const std::string& id, const std::vector<Candidate>& candidates) {
    const auto is_in = [&](ModState state) {
        return std::any_of(candidates.begin(), candidates.end(), [&](const Candidate& other) {
            return other.status.id == id && other.status.state == state;
        });
    };
    if (is_in(ModState::disabled)) return fmt::format("is off. Run `steeple mods enable {}`.", id);
    return is_in(ModState::failed) ? host::broken_dependency : "was not found. Put that in the mods folder.";
}

/// Marks those that cannot be among the rest as failed.
std::vector<ModCode> order_mods(std::vector<Candidate>& candidates) {
    std::map<std::string, Candidate*> in_use;
    host::ModManifests manifests;
    for (Candidate& candidate : candidates) {
        if (!candidate.in_use()) continue;
        in_use[candidate.status.id] = &candidate;
        manifests[candidate.status.id] = host::read_manifest(*candidate.code.description);
    }
    const auto why_absent = [&](const std::string& id) { return explain_absence(id, candidates); };
    for (const ModFailure& failure : host::remove_unusable(manifests, why_absent))
        in_use.at(failure.id)->leave_out(ModState::failed, failure.reason);

    std::vector<ModCode> order;
    for (const std::string& id : host::setup_order(manifests)) order.push_back(in_use.at(id)->code);
    return order;
}

} // namespace

fs::path mod_cache_folder(const fs::path& data_folder) { return data_folder / "cache" / "mods"; }

std::vector<ModFolder> default_mod_folders(const fs::path& data_folder) {
    std::vector<ModFolder> folders{{bundled_mods_folder(), true}, {data_folder / "mods"}};
    if (const auto checkout = checkout_folder()) folders.push_back({*checkout / "mods"});
    for (ModFolder& folder : folders) folder.cache = mod_cache_folder(data_folder);
    return folders;
}

LoadedMods load_mods(const std::vector<ModFolder>& folders, const ModChoices& choices) {
    std::vector<Candidate> candidates;
    std::set<fs::path> searched;
    for (const ModFolder& folder : folders) {
        std::error_code error;
        const fs::path identity = fs::canonical(folder.path, error);
        if (!searched.insert(error ? folder.path : identity).second) continue;
        for (Candidate& candidate : host::discover_mods(folder)) candidates.push_back(std::move(candidate));
    }
    drop_aliases(candidates);
    for (Candidate& candidate : candidates) candidate.code = with_folder(candidate.code, candidate.status.folder);
    keep_newest_copies(candidates);
    for (Candidate& candidate : candidates) apply_choice(candidate, choices);

    LoadedMods mods{order_mods(candidates), {}};
    for (Candidate& candidate : candidates) mods.statuses.push_back(std::move(candidate.status));
    std::sort(mods.statuses.begin(), mods.statuses.end(), [](const ModStatus& a, const ModStatus& b) {
        return std::tie(a.id, a.state, a.path) < std::tie(b.id, b.state, b.path);
    });
    return mods;
}

void LoadedMods::note_failures(const std::vector<ModFailure>& failures) {
    for (const ModFailure& failure : failures) {
        std::erase_if(code, [&](const ModCode& mod) { return mod.id() == failure.id; });
        for (ModStatus& status : statuses) {
            if (status.id != failure.id || status.state != ModState::loaded) continue;
            status.state = ModState::failed;
            status.reason = failure.reason;
        }
    }
}

} // namespace steeple
