// Remembers, in the data folder, which build of which mod has ended the process. A mod is blamed only by being caught
// in the act, so a kill from outside blames nobody, and a tick pays nothing.
#pragma once

#include "crash/crash_guard.hpp"

#include <steeple/mod_code.hpp>

#include <filesystem>

namespace steeple::host {

/// One content of a library's file.
struct Build {
    static Build of(const std::filesystem::path& library);

    std::string digest;
    /// The file's name without its extension, which stands for the mod until that has said its id.
    std::string name;
    std::filesystem::path file;
};

struct Verdict {
    std::string id;
    /// With the cure.
    std::string reason;
};

/// With a folder that cannot be written, nothing is remembered.
class DeathNotes final : Witness {
public:
    explicit DeathNotes(const std::filesystem::path& data_folder);

    /// Why a build is to be left off, if it is.
    [[nodiscard]] std::optional<Verdict> verdict_on(const Build& build) const;
    /// Notes that a build has ended the process that tried it. `death` is that of the TrialResult.
    Verdict convict(const Build& build, const std::string& death) const;
    /// Watches that code for as long as it is loaded.
    void watch(const Build& build, const ModCode& code);
    /// Forgets what is held against a mod.
    static void pardon(const std::filesystem::path& data_folder, const std::string& id);

private:
    struct Watched {
        std::weak_ptr<const void> library;
        std::string id;
        std::string note_path;
    };

    void may_die(Peril peril, const void* context) noexcept override;
    void survived() noexcept override;
    /// Takes back the note against whoever was blamed before.
    void blame(std::size_t culprit) noexcept;
    void will_die() noexcept override;

    std::filesystem::path folder_;
    /// It and those above it, outermost first, ready for a signal handler.
    std::vector<std::string> folders_;
    int process_;
    /// These two go together.
    std::vector<Watched> watched_;
    std::vector<CodeRange> ranges_;
    static constexpr std::size_t nobody = SIZE_MAX;
    /// An index of `watched_`. Several of the solver's threads may crash at once.
    std::atomic<std::size_t> blamed_ = nobody;
    /// What that one is doing, and where.
    std::atomic<const char*> deed_ = "";
    std::atomic<std::uintptr_t> offset_ = 0;
    CrashHandler handler_{this};
};

} // namespace steeple::host
