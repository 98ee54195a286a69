// An ordered list of listeners that a front end runs between ticks: the layers, or one set of filters.
#pragma once

#include "world/presentation/read_only.hpp"

#include <set>

namespace steeple::host {

/// The hooks are listeners under the observers' section, whose arguments hold their places. So they are in snapshots,
/// forks and saves but in no hash, and this holds only caches.
class HookChain {
public:
    /// A place in the order: a hook, or the stock name of that index.
    struct Link {
        std::string name;
        Handle hook{};
        /// What `add` was given with it.
        std::uint32_t detail = 0;
    };

    /// `noun` is what messages call a hook, and tells this chain's from another's.
    HookChain(Store& store, const char* noun, std::span<const char* const> stock = {})
        : store_{store}, noun_{noun}, stock_{stock} {}

    /// One that names no anchor goes after `usual_anchor`, or at the end if that is empty.
    Handle add(Owner& owner, const steeple_placement* given, const char* usual_anchor = "", std::uint32_t detail = 0);
    /// Good until the next call. Throws inside a tick or a hook.
    const std::vector<Link>& links();
    /// Calls a hook, read-only. False if it is off or gone, or if it fails, which switches it off.
    bool run(Handle hook, Name event, const void* data, bool may_post = false);

    [[nodiscard]] bool running() const { return running_; }
    /// Throws unless one of its hooks is running.
    void require_running(const char* what) const;

private:
    [[nodiscard]] std::vector<const Object*> members() const;
    [[nodiscard]] std::vector<std::string> names() const;
    void put_in_order();
    /// Empty if the call went well.
    std::string take_failure(const Object& hook, std::size_t faults_before);
    void report_once(const Object& hook, std::string_view what);

    Store& store_;
    std::string noun_;
    std::span<const char* const> stock_;
    std::vector<Link> links_;
    std::uint64_t ordered_at_ = 0;
    std::set<std::uint64_t> failed_;
    std::set<std::string> reported_;
    StateGuard guard_;
    bool running_ = false;
};

} // namespace steeple::host
