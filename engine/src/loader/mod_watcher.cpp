#include <steeple/mod_watcher.hpp>

#include "base/file_watch.hpp"
#include "loader/discovery.hpp"
#include "loader/library_cache.hpp"
#include "world/mod_sets.hpp"

#include <fmt/format.h>

namespace steeple {
namespace host {
namespace {

using Mods = std::vector<ModCode>;

FileStamps stamps_in(const std::vector<ModFolder>& folders) {
    FileStamps stamps;
    for (const ModFolder& folder : folders) stamps.merge(stamps_of(list_mod_files(folder.path)));
    return stamps;
}

Mods::const_iterator find_mod(const Mods& mods, const std::string& id) {
    return std::find_if(mods.begin(), mods.end(), [&](const ModCode& mod) { return mod.id() == id; });
}

bool has_build(const Mods& mods, const ModCode& build) {
    return std::any_of(mods.begin(), mods.end(), [&](const ModCode& mod) { return is_same_build(mod, build); });
}

} // namespace

class WatchedMods {
public:
    WatchedMods(std::vector<ModFolder> folders, const std::filesystem::path& data_folder, ModChoices choices)
        : folders_{std::move(folders)}, data_folder_{data_folder}, choices_{std::move(choices)},
          files_{stamps_in(folders_), FileWatch::Files::independent}, libraries_{data_folder} {
        read_choices();
        current = libraries_.load(folders_, choices_);
        found_ = current.code;
        for (const ModCode& mod : current.code) categories[mod.id()] = mod.category();
    }

    std::vector<std::string> update(Session& session) {
        if (!files_.is_due()) return {};
        note_failures(session);
        const bool has_new_choices = read_choices();
        return files_.look(stamps_in(folders_)) || has_new_choices ? reload(session) : std::vector<std::string>{};
    }

    std::vector<std::string> reload(Session& session) {
        note_failures(session);
        LoadedMods next = libraries_.load(folders_, choices_);
        give_second_chances(next.code);
        LoadedMods chosen = choose(next);
        while (!std::ranges::equal(chosen.code, current.code, is_same_build)) {
            const std::vector<ModFailure> failures = session.set_mods(with_programs_own(session, chosen.code));
            if (failures.empty()) break;
            // The rest may be only its consequences.
            const ModFailure& first = failures.front();
            if (!reject(next.code, first)) {
                current.note_failures({first}); // an old build cannot stand in after all
                if (find_mod(chosen.code, first.id) == chosen.code.end()) return {first.reason};
            }
            chosen = choose(next);
        }
        std::vector<std::string> messages = describe_changes(chosen);
        current = std::move(chosen);
        return messages;
    }

    Mods installed(const std::set<std::string>& ids) {
        ModChoices only_those;
        for (const ModStatus& status : current.statuses) only_those[status.id] = ids.contains(status.id);
        return libraries_.load(folders_, only_those).code;
    }

    LoadedMods current;
    std::map<std::string, ModCategory> categories;
    std::map<std::string, int> reloads;

private:
    struct Rejected {
        ModCode build;
        std::string reason;
    };

    /// Adds the mods that the program gave the session, and no folder did.
    [[nodiscard]] Mods with_programs_own(const Session& session, Mods found) const {
        Mods rules;
        for (const ModCode& mod : session.mods())
            if (mod.essential)
                rules.push_back(mod);
            else if (!categories.contains(mod.id()) && find_mod(found, mod.id()) == found.end())
                found.push_back(mod);
        std::erase_if(found, [&](const ModCode& mod) { return find_mod(rules, mod.id()) != rules.end(); });
        found.insert(found.begin(), rules.begin(), rules.end()); // other mods build on them
        return found;
    }

    /// Takes on what has been remembered since the last call. False if that is nothing.
    bool read_choices() {
        try {
            const ModChoices remembered = load_mod_choices(data_folder_);
            const auto before = std::exchange(remembered_, remembered);
            if (!before || *before == remembered) return false;
            choices_ = remembered;
            return true;
        } catch (const Error&) { // it may be in the middle of an edit
            if (!remembered_) remembered_.emplace();
            return false;
        }
    }

    /// To the mods that have changed or gone, and to those that need one that has changed.
    void give_second_chances(const Mods& found) {
        Mods untouched = found;
        for (const ModCode& mod : found)
            if (!has_build(found_, mod)) untouched = without_mod(untouched, mod.id());
        std::erase_if(rejected_, [&](const auto& entry) { return !has_build(untouched, entry.second.build); });
        found_ = found;
    }

    /// False if `mods` has no such mod, or it has been rejected already.
    bool reject(const Mods& mods, const ModFailure& failure) {
        const auto found = find_mod(mods, failure.id);
        if (found == mods.end()) return false;
        const auto known = rejected_.find(failure.id);
        if (known != rejected_.end() && is_same_build(known->second.build, *found)) return false;
        rejected_[failure.id] = {*found, failure.reason};
        return true;
    }

    void note_failures(const Session& session) {
        for (const ModFailure& failure : session.mod_failures()) {
            if (!rejected_.contains(failure.id)) reject(current.code, failure);
            current.note_failures({failure});
        }
    }

    /// What has been found, without the builds that have failed, and with running builds in place of bad ones.
    [[nodiscard]] LoadedMods choose(LoadedMods found) const {
        for (const auto& [id, rejected] : rejected_) found.note_failures({{id, rejected.reason}});
        std::ptrdiff_t place = 0;
        for (const ModCode& running : current.code) {
            if (const auto successor = find_mod(found.code, running.id()); successor != found.code.end())
                place = std::max(place, successor - found.code.begin() + 1);
            else if (keep_old_build(found, running.id()))
                found.code.insert(found.code.begin() + place++, running);
        }
        return found;
    }

    /// Gives it the status that says so. False if the player has switched it off, or its file now holds another mod.
    bool keep_old_build(LoadedMods& found, const std::string& id) const {
        ModStatus kept = *std::find_if(current.statuses.begin(), current.statuses.end(), [&](const ModStatus& status) {
            return status.id == id && status.state == ModState::loaded;
        });
        const auto now = std::find_if(found.statuses.begin(), found.statuses.end(), [&](const ModStatus& status) {
            return status.path == kept.path || (status.id == id && status.state == ModState::disabled);
        });
        const bool is_gone = now == found.statuses.end();
        if (!is_gone && now->state != ModState::failed) return false;
        kept.reason = is_gone ? "the old build goes on until the next start, since its file is gone."
                              : "the old build goes on, since the new one cannot be used: " + now->reason;
        (is_gone ? found.statuses.emplace_back() : *now) = kept;
        return true;
    }

    std::vector<std::string> describe_changes(const LoadedMods& next) {
        std::vector<std::string> messages;
        for (const ModStatus& status : next.statuses) {
            const auto code = find_mod(next.code, status.id);
            const auto says_the_same = [&](const ModStatus& old) {
                return old.path == status.path && old.id == status.id && old.reason == status.reason;
            };
            if (status.state == ModState::loaded && !has_build(current.code, *code)) {
                const bool is_new = categories.insert_or_assign(status.id, code->category()).second;
                reloads[status.id] += is_new ? 0 : 1;
                messages.push_back(fmt::format("Mod '{}' is {}.", status.id, is_new ? "loaded" : "reloaded"));
            } else if (std::none_of(current.statuses.begin(), current.statuses.end(), says_the_same)) {
                const char* state = status.state == ModState::loaded ? "" : " is left out";
                messages.push_back(fmt::format("Mod '{}'{}: {}", status.id, state, status.reason));
            }
        }
        return messages;
    }

    std::vector<ModFolder> folders_;
    std::filesystem::path data_folder_;
    ModChoices choices_;
    std::optional<ModChoices> remembered_;
    FileWatch files_;
    LibraryCache libraries_;
    /// What the loader gave last.
    Mods found_;
    /// By id: builds that have failed in the session, and stay out until their files change.
    std::map<std::string, Rejected> rejected_;
};

} // namespace host

ModWatcher::ModWatcher(std::vector<ModFolder> folders, const std::filesystem::path& data_folder, ModChoices choices)
    : state_{std::make_unique<host::WatchedMods>(std::move(folders), data_folder, std::move(choices))} {}
ModWatcher::~ModWatcher() = default;

const LoadedMods& ModWatcher::mods() const { return state_->current; }

std::vector<WatchedMod> ModWatcher::list() const {
    std::vector<WatchedMod> all;
    for (const ModStatus& status : mods().statuses) {
        WatchedMod& mod = all.emplace_back(WatchedMod{status, std::nullopt, 0});
        if (state_->categories.contains(status.id)) mod.category = state_->categories.at(status.id);
        if (state_->reloads.contains(status.id)) mod.reloads = state_->reloads.at(status.id);
    }
    std::ranges::stable_sort(all, {}, [](const WatchedMod& mod) { return mod.status.id; });
    return all;
}

std::vector<ModCode> ModWatcher::installed(const std::set<std::string>& ids) { return state_->installed(ids); }

std::vector<std::string> ModWatcher::update(Session& session) { return state_->update(session); }
std::vector<std::string> ModWatcher::reload(Session& session) { return state_->reload(session); }

void pardon_mod(const std::filesystem::path& data_folder, const std::string& id) {
    host::Quarantine::release(data_folder, id);
}

} // namespace steeple
