// One world's props, joints and scenery.
#pragma once

#include "props/state.hpp"
#include "props/step_memory.hpp"

namespace steeple::host::physics {

class PropsTick;

class Props final : public System {
public:
    explicit Props(Store& store);
    ~Props() override;

    Prop& create(Owner& creator, const std::string& name, const steeple_prop& shape, const steeple_prop_motion& motion);
    /// The anchors are in world pixels.
    Joint& join(Owner& creator, steeple_joint joint);
    AddedScenery& add_scenery(Owner& creator, const steeple_scenery& scenery);
    /// A level's scenery never changes, so it is not state.
    void set_level_scenery(std::vector<steeple_scenery> scenery);
    void copy_declarations_to(Store& fork) override { fork.system<Props>().level_scenery_ = level_scenery_; }

    /// Both are sorted by handle.
    [[nodiscard]] const std::vector<Prop*>& all() const { return props_; }
    [[nodiscard]] const std::vector<Joint*>& joints() const { return joints_; }
    /// Null past the last.
    [[nodiscard]] const steeple_scenery* scenery_at(std::size_t index) const;

    /// Moves the props on by a tick.
    void update() {
        if (!props_.empty()) [[unlikely]]
            update_some();
    }
    /// Drops what is known about the state, after it has been changed or replaced.
    void forget() { quiet_version_ = 0; }
    void unlink_all() override;

    /// What the last calls that return borrowed memory returned.
    struct {
        steeple_prop prop{};
        steeple_joint joint{};
        steeple_scenery scenery{};
    } answers;
    /// Set it in a world that runs the same ticks again and again. Forks do not get it.
    std::optional<StepMemory> step_memory;

private:
    friend class Prop;
    friend class Joint;
    friend class AddedScenery;

    void update_some();
    /// Has props woken when what they lie on changes.
    void watch_obstacles();

    Store& store_;
    std::vector<Prop*> props_;
    std::vector<Joint*> joints_;
    std::vector<AddedScenery*> added_scenery_;
    std::shared_ptr<const std::vector<steeple_scenery>> level_scenery_;
    std::unique_ptr<PropsTick> mover_;
    /// The store's version when the last tick found nothing to move, if it did.
    std::uint64_t quiet_version_ = 0;
};

} // namespace steeple::host::physics
