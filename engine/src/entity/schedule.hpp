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
    /// Skips whatever has been detached, disabled or destroyed since `refresh`.
    void run(Pass pass, float step) const {
        for (const Entry& entry : passes_[static_cast<std::size_t>(pass)])
            if (entry.object->scheduled) entry.update(step);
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
