// The flat lists of what updates in each pass of a tick.
#pragma once

#include "state/hook_call.hpp"

namespace steeple::host {

enum class Pass { devices, input, logic, verdict, output };

using Update = BoundHook<void (*)(void* self, float step)>;

class Schedule final : public System {
public:
    explicit Schedule(Store& store) : store_{store} {}

    void invalidate() { stale_ = true; }
    void unlink_all() override { invalidate(); }
    /// Takes in the changes since the last tick began.
    void refresh() {
        if (stale_) [[unlikely]]
            rebuild();
    }
    [[nodiscard]] bool is_empty(Pass pass) const { return passes_[static_cast<std::size_t>(pass)].empty(); }
    /// Has an object skipped for the rest of this tick.
    void drop(const Object& object);
    void run(Pass pass, float step) const {
        for (const Entry& entry : passes_[static_cast<std::size_t>(pass)]) entry.update(step);
    }

private:
    struct Entry {
        const Object* object;
        Update update;
    };

    void rebuild();
    void add_entity(Object& entity);
    void add(Pass pass, Object& object, Update update);

    Store& store_;
    bool stale_ = true;
    std::array<std::vector<Entry>, 5> passes_;
};

} // namespace steeple::host
