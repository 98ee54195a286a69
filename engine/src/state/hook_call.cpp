#include "state/hook_call.hpp"

namespace steeple::host {

void ForeignCall::run_between_ticks(const std::function<void()>& call) const {
    if (hook_.library.empty() || CrashGuard::on_duty() != nullptr) return call();
    Store& store = object_.store;
    if (store.guard == nullptr) {
        std::vector<CodeRange> libraries;
        for (const Owner& owner : store.owners()) libraries.push_back(owner.code);
        store.guard = std::make_unique<CrashGuard>(std::move(libraries), setup_patience());
    }
    const int busy = store.busy;
    if (store.guard->run(call)) return;
    store.busy = busy;
    const Crash crash = store.guard->crash();
    const Owner& culprit = store.owners()[crash.library];
    store.fail(object_,
               (&culprit == object_.kind.owner ? "it " : "it called mod '" + culprit.id + "', which ") + crash.what);
}

void ForeignCall::undo_motion() const {
    if (non_finite(before_) != 0) return; // whoever did that answers for it
    std::memcpy(object_.store.players_motion, before_.data(), sizeof before_);
    object_.store.fail(object_, "it left a position or velocity that is not finite. Look for a division by zero.");
}

} // namespace steeple::host
