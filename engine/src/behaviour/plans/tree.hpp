// The component that ticks a behaviour tree.
#pragma once

#include "behaviour/plans/chain.hpp"
#include "behaviour/plans/plans.hpp"
#include "entity/entities.hpp"

namespace steeple::host {

class Tree final : public Component {
public:
    static constexpr auto kind = "steeple.tree";
    static constexpr Id family_id = steeple_id_of(kind);
    static constexpr auto noun = "a behaviour tree";

    explicit Tree(Builder& builder) : Component{builder, family_id} {}

    Node& set_root(const Plan& plan, Owner& creator) { return set_plan(object, plan, creator); }

    [[nodiscard]] std::uint32_t stage() const override { return STEEPLE_STAGE_TREE; }
    Update prepare() override {
        return {[](void* self, float /*step*/) { static_cast<Tree*>(self)->update(); }, this};
    }
    void on_children_changed() override { stale_ = true; }
    void on_destroying() override {
        stop(); // while its leaves can still reach their entity
        Component::on_destroying();
    }
    void on_enabled_changed() override {
        Component::on_enabled_changed();
        if (!object.enabled) stop();
    }

private:
    void update() {
        if (!stale_ || compile()) flat_.update();
    }
    /// False if there is no root.
    [[gnu::noinline]] bool compile() {
        Node* root = Node::root_in(object);
        if (root != nullptr) flat_.compile(*root);
        stale_ = root == nullptr;
        return !stale_;
    }
    void stop() {
        if (Node* root = Node::root_in(object)) root->stop();
    }

    bool stale_ = true;
    FlatTree flat_;
};

} // namespace steeple::host
