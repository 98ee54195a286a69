#include "mods/library_cache.hpp"

#include "mods/file_watch.hpp"

#include <utility>

namespace steeple::host {

LoadedMods LibraryCache::load(std::vector<ModFolder> folders, const ModChoices& choices) {
    for (ModFolder& folder : folders) folder.opener = std::bind_front(&LibraryCache::open, this);
    earlier_ = std::exchange(opened_, {});
    LoadedMods mods = load_mods(folders, choices);
    earlier_.clear();
    is_first_load_ = false;
    // The loader knows a file that it did not open only by its name.
    for (const Verdict& verdict : std::exchange(verdicts_, {}))
        for (ModStatus& status : mods.statuses)
            if (status.reason.ends_with(verdict.reason)) status.id = verdict.id;
    return mods;
}

ModCode LibraryCache::open(const std::filesystem::path& library, const std::function<ModCode()>& open_it) {
    const Build build = Build::of(library);
    opened_.insert(earlier_.extract(build.digest));
    if (const auto known = opened_.find(build.digest); known != opened_.end()) return known->second;
    if (const auto verdict = notes_.verdict_on(build, open_it)) throw Error{verdicts_.emplace_back(*verdict).reason};
    if (!is_first_load_ && is_being_written(library))
        throw Error{"it is still being written, and will be loaded once that is done."};
    if (!is_first_load_ && !survives_loading(build, open_it))
        throw Error{"it crashes, exits or hangs while it is being loaded. Look at its static constructors and its "
                    "entry function."};
    return opened_[build.digest] = notes_.open_watched(build, open_it);
}

} // namespace steeple::host
