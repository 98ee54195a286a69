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

struct RefusedBuild {
    std::string id;
    /// With the cure.
    std::string reason;
};

/// With a folder that cannot be written, nothing is remembered.
class Quarantine final : ExitListener {
public:
    explicit Quarantine(const std::filesystem::path& data_folder);

    /// Why a build is to be left off, if it is.
    [[nodiscard]] std::optional<RefusedBuild> refusal_of(const Build& build) const;
    /// Notes that a build has ended the process that tried it. `failure` is that of the TrialResult.
    RefusedBuild add(const Build& build, const std::string& failure) const;
    /// Watches that code for as long as it is loaded.
    void watch(const Build& build, const ModCode& code);
    /// Forgets what is held against a mod.
    static void release(const std::filesystem::path& data_folder, const std::string& id);

private:
    struct Watched {
        std::weak_ptr<const void> library;
        std::string id;
        std::string note_path;
    };

    void may_exit(ExitCause cause, const void* context) noexcept override;
    void exit_averted() noexcept override;
    /// Takes back the note against whoever was blamed before.
    void blame(std::size_t culprit) noexcept;
    void will_exit() noexcept override;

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
    std::atomic<const char*> action_ = "";
    std::atomic<std::uintptr_t> offset_ = 0;
    CrashHandler handler_{this};
};

} // namespace steeple::host
