#include "body/body.hpp"

#include "state/builder.hpp"
#include "state/tunables.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

struct BodyState : Body {
    void list_fields(FieldList& list) const {
        list.add("position", position);
        list.add("velocity", velocity);
        list.add("last_velocity", last_velocity);
        list.add("width", width);
        list.add("height", height);
        list.add("screen", screen);
        list.add("last_screen", last_screen);
        list.add("stuck_ticks", stuck_ticks);
        list.add("grounded", grounded);
        list.add("knocked", knocked);
        list.add("on_ice", on_ice);
        list.add("on_snow", on_snow);
        list.add("in_sand", in_sand);
        list.add("in_water", in_water);
        list.add("in_wind", in_wind);
        list.add("upside_down", upside_down);
        add_touch(list, "collisions.start", collisions.start);
        add_touch(list, "collisions.pre_resolution", collisions.pre_resolution);
        add_touch(list, "last_collisions.start", last_collisions.start);
        add_touch(list, "last_collisions.pre_resolution", last_collisions.pre_resolution);
    }
    static void add_touch(FieldList& list, const std::string& name, const Touch& touch) {
        list.add_scalars(name + ".blocks", &touch.blocks, STEEPLE_FIELD_BLOCKS, 1);
        list.add(name + ".traits", touch.traits);
    }
};

BodyState initial_body() {
    BodyState body{};
    body.width = 18;
    body.height = 26;
    return body;
}

/// 0 for an offset that is not of one of the body's bools.
BlockHooks::Flags flag_at(std::size_t offset) {
    std::array<bool, sizeof(BlockHooks::Flags)> flags{};
    if (const std::size_t index = offset - offsetof(Body, grounded); index < flags.size()) flags[index] = true;
    return std::bit_cast<BlockHooks::Flags>(flags);
}

} // namespace

Bodies::Bodies(Store& store) : obstacles{store.system<Obstacles>()}, store_{store} {
    store.define(BodyComponent::kind, make_native<BodyComponent>, STEEPLE_ROLE_COMPONENT,
                 steeple_id_of(Component::type));
    store.define(Step::removal_kind, make_native<Step>);
}

void Bodies::add_to_every_body(Kind& kind, const std::string& name, Owner& creator) {
    const std::string& kind_name = kind.recipe->kind;
    store_.require_unstarted(fmt::format("adding '{}' to every body", kind_name));
    const std::uint32_t role = kind.recipe->code.role;
    if ((role != STEEPLE_ROLE_STEP && role != STEEPLE_ROLE_BLOCK && role != STEEPLE_ROLE_COMPONENT) ||
        kind_name == BodyComponent::kind)
        throw Error{fmt::format(
            "cannot add '{}' to every body: it is not a step, a block behaviour or another component", kind_name)};
    for (const Equipment& known : equipment_)
        if (known.name == name)
            throw Error{fmt::format("every body already has a '{}', from '{}'", name, known.creator)};

    std::vector<BodyComponent*> bodies;
    walk(store_.root(), [&](const Object& object) {
        if (auto* body = object.as<BodyComponent>()) bodies.push_back(body);
        return true;
    });
    const Equipment added{kind_name, name, creator.id};
    for (BodyComponent* body : bodies) body->equip(added);
    equipment_.push_back(added);
}

void Bodies::fuse(Fusion fusion) {
    store_.require_unstarted("fusing steps");
    const auto is_longer = [&](const Fusion& other) { return other.types.size() > fusion.types.size(); };
    fusions_.insert(std::ranges::partition_point(fusions_, is_longer), std::move(fusion));
    for (BodyComponent* body : obstacles.bodies()) body->on_children_changed();
}

void Bodies::copy_declarations_to(Store& fork) {
    Bodies& twin = fork.system<Bodies>();
    twin.equipment_ = equipment_;
    twin.fusions_ = fusions_;
}

void BlockHooks::rebuild(const Object& body) {
    std::vector<const Object*> behaviours;
    for (const Object* child : body.children)
        if (child->role() == STEEPLE_ROLE_BLOCK && child->enabled) behaviours.push_back(child);
    std::stable_sort(behaviours.begin(), behaviours.end(), [](const Object* a, const Object* b) {
        return a->hooks<steeple_block_hooks>().priority < b->hooks<steeple_block_hooks>().priority;
    });
    using Hooks = steeple_block_hooks;
    *this = {};
    for (const Object* behaviour : behaviours) {
        const auto add_map = [&](Maps& maps, auto hook) {
            if (hook.function == nullptr) return;
            const Flags flag = flag_at(behaviour->hooks<Hooks>().only_while);
            maps.calls.push_back({{hook, behaviour}, flag});
            maps.wanted |= flag;
            maps.always |= flag == 0 ? 1 : 0;
        };
        const auto add = [&](auto& calls, auto hook) {
            if (hook.function != nullptr) calls.push_back({hook, behaviour});
        };
        add_map(x_move, bind_hook<&Hooks::x_move>(*behaviour));
        add_map(y_move, bind_hook<&Hooks::y_move>(*behaviour));
        add_map(gravity, bind_hook<&Hooks::gravity>(*behaviour));
        add(stops, bind_hook<&Hooks::stops>(*behaviour));
        add(after_move, bind_hook<&Hooks::after_move>(*behaviour));
    }
}

BodyComponent::BodyComponent(Builder& builder)
    : Component{builder, family_id}, body_{builder.state("", initial_body())}, bodies_{store.system<Bodies>()},
      terrains_{store.system<TerrainSystem>()}, classic_slopes_{*store.system<Tunables>().slot("slope.classic")} {
    connect_context();
}

void BodyComponent::on_created() {
    for (const auto& equipment : bodies_.equipment_)
        if (store.kind(equipment.kind).recipe->code.role != STEEPLE_ROLE_COMPONENT) equip(equipment);
    Component::on_created();
}

void BodyComponent::on_attached() {
    for (const auto& equipment : bodies_.equipment_)
        if (store.kind(equipment.kind).recipe->code.role == STEEPLE_ROLE_COMPONENT) equip(equipment);
}

void BodyComponent::equip(const Bodies::Equipment& equipment) {
    Kind& its_kind = store.kind(equipment.kind);
    Owner& creator = store.owner(equipment.creator);
    const std::uint32_t role = its_kind.recipe->code.role;
    if (role == STEEPLE_ROLE_STEP) {
        list_.place(its_kind, creator, {equipment.name, creator.id, STEEPLE_APPEND, "", false, false});
    } else if (role == STEEPLE_ROLE_BLOCK) {
        store.create(its_kind, object, creator, equipment.name);
    } else if (entity() != nullptr) {
        const auto& siblings = object.parent->children;
        if (std::none_of(siblings.begin(), siblings.end(),
                         [&](const Object* other) { return &other->kind == &its_kind; }))
            store.create(its_kind, *object.parent, creator, equipment.name);
    }
}

void BodyComponent::place(Vec2 position) {
    if (position == body_.position) return; // a change of rotation or scale must not move the camera
    body_.position = position;
    const auto& level = terrains_.level();
    body_.screen = body_.last_screen = screen_of(body_, level != nullptr ? level->screen_count() : 1);
}

void BodyComponent::link() {
    bodies_.obstacles.add(*this);
    if (object.creator == &store.engine()) store.players_motion = &body_;
}

void BodyComponent::on_destroying() {
    if (store.players_motion == &body_) bodies_.unlink_all();
    bodies_.obstacles.remove(*this);
    calls_.cut_short();
    Component::on_destroying();
}

void BodyComponent::on_children_changed() {
    stale_ = true;
    list_.invalidate();
    schedule.invalidate();
}

Update BodyComponent::prepare() {
    context_.queries.use(terrains_.terrain());
    context_.level = &terrains_.terrain().level();
    context_.entity = object.parent->handle;
    if (std::exchange(stale_, false)) {
        steps_.assign(list_.running().begin(), list_.running().end());
        std::erase_if(steps_, [](const Object* step) {
            return !step->enabled || step->hooks<steeple_step_hooks>().execute == nullptr;
        });
        calls_.rebuild(steps_, bodies_.fusions_);
        list_.link_replacements();
        blocks_.rebuild(object);
    }
    return {[](void* self, float /*step*/) { static_cast<BodyComponent*>(self)->run(); }, this};
}

void BodyComponent::describe(std::string& out, int depth) {
    add_line(out, depth,
             fmt::format("body at ({}, {}), moving ({}, {})", body_.position.x, body_.position.y, body_.velocity.x,
                         body_.velocity.y));
    for (const Object* step : list_.running())
        add_line(out, depth + 1,
                 fmt::format("{} ({}){}", step->name, step->kind.owner->id, step->enabled ? "" : " disabled"));
}

} // namespace steeple::host
