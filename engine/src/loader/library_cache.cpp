#include "loader/library_cache.hpp"

#include "base/durable_file.hpp"
#include "base/file_watch.hpp"
#include "base/text_file.hpp"
#include "loader/discovery.hpp"

#include <utility>

namespace steeple::host {
namespace fs = std::filesystem;

LoadedMods LibraryCache::load(std::vector<ModFolder> folders, const ModChoices& choices) {
    Trial trial;
    for (ModFolder& folder : folders)
        folder.opener = [&](const fs::path& library, const std::function<ModCode()>& open_it) {
            return open(
                library, open_it, [&](const ModCode& mod) { return is_switched_on(mod, folder.bundled, choices); },
                trial);
        };
    earlier_ = std::exchange(opened_, {});
    LoadedMods mods = load_mods(folders, choices);
    earlier_.clear();
    is_first_load_ = false;
    // The loader knows a file that it did not open only by its name.
    for (const RefusedBuild& refusal : std::exchange(refusals_, {}))
        for (ModStatus& status : mods.statuses)
            if (status.reason.ends_with(refusal.reason)) status.id = refusal.id;
    return mods;
}

fs::path LibraryCache::description_file(const Build& build) const {
    return data_folder_ / "cache" / "builds" / build.digest;
}

std::string LibraryCache::describe(const Build& build, Trial& trial) {
    std::string& description = descriptions_[build.digest];
    if (!description.empty()) return description;
    try {
        const std::string kept = read_bytes(description_file(build));
        if (kept.ends_with('\n') && stand_in_for(kept).category() <= ModCategory::observer)
            return description = kept.substr(0, kept.size() - 1);
    } catch (const Error&) { // it is only a cache
    }
    const TrialResult result = trial.run(build.file);
    if (!result.failure.empty()) throw Error{refusals_.emplace_back(quarantine_.add(build, result.failure)).reason};
    return description = result.description;
}

ModCode LibraryCache::open(const fs::path& library, const std::function<ModCode()>& open_it, const IsWanted& is_wanted,
                           Trial& trial) {
    const Build build = Build::of(library);
    opened_.insert(earlier_.extract(build.digest));
    if (const auto known = opened_.find(build.digest); known != opened_.end()) return known->second;
    if (const auto refusal = quarantine_.refusal_of(build)) throw Error{refusals_.emplace_back(*refusal).reason};
    if (!is_first_load_ && is_being_written(library))
        throw Error{"it is still being written, and will be loaded once that is done."};

    const std::string description = describe(build, trial);
    std::error_code ignored;
    ModCode code = description.empty() ? ModCode{} : stand_in_for(description);
    if (description.empty() || is_wanted(code)) {
        // If it ends this process after all, the next start knows nothing of it, and so tries it again.
        fs::remove(description_file(build), ignored);
        code = opened_[build.digest] = open_it();
        quarantine_.watch(build, code);
    }
    if (!description.empty() && fs::is_directory(data_folder_, ignored) &&
        !fs::exists(description_file(build), ignored)) {
        fs::create_directories(description_file(build).parent_path(), ignored);
        write_scratch_file(description_file(build), description + '\n');
    }
    return code;
}

} // namespace steeple::host
