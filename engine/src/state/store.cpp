#include "state/store.hpp"

#include "base/suggest.hpp"
#include "state/builder.hpp"
#include "state/hook_call.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// A fixed part of the world that only holds a T.
template <class T>
class Holder final : public Native {
public:
    explicit Holder(Builder& builder) : Native{builder, 0} { builder.state<T>(""); }
    void check_destroy() const override { throw Error{"'" + object.name + "' is part of the world itself"}; }
};

std::size_t depth_of(const Object& object) { return object.parent == nullptr ? 0 : 1 + depth_of(*object.parent); }

std::size_t height_of(const Object& object) {
    std::size_t height = 0;
    for (const Object* child : object.children) height = std::max(height, 1 + height_of(*child));
    return height;
}

void check_room(const Object& parent, std::size_t height, const std::string& name) {
    if (parent.sealed) throw Error{fmt::format("cannot put '{}' in '{}', which is destroyed", name, parent.name)};
    if (depth_of(parent) + height >= depth_limit)
        throw Error{
            fmt::format("cannot put '{}' in '{}': objects nest at most {} deep", name, parent.name, depth_limit)};
}

void renumber(Object& parent, std::size_t from) {
    for (std::size_t i = from; i < parent.children.size(); ++i) parent.children[i]->index = i;
}

} // namespace

void WorldState::list_fields(FieldList& list) const {
    constexpr std::uint32_t wind_period = 768;
    list.add("clock", time.clock, periodic(wind_period));
    list.add("ticks", time.ticks, incidental);
    list.add("frame", frame, incidental);
    list.add("untimed_ticks", untimed_ticks, incidental);
    list.add("buttons", reinterpret_cast<const std::array<bool, 5>&>(buttons), incidental);
    list.add("extra_buttons", buttons.extra, incidental);
}

void Counters::list_fields(FieldList& list) const {
    list.add("serial", serial, incidental);
    list.add("random", random);
}

Store::Store(std::shared_ptr<Registry> registry, const steeple_world& tables)
    : registry_{std::move(registry)}, tables_{tables} {
    Owner& steeple = owner("steeple");
    define("steeple.world", make_native<Holder<WorldState>>);
    define("steeple.counters", make_native<Holder<Counters>>);

    auto root = std::make_unique<Object>(*this, kind("steeple.world"));
    root->handle = {steeple_id_of("steeple.world")};
    root->name = "world";
    root->name_id = steeple_id_of("world");
    root->creator = &steeple;
    root->from_setup = true;
    Builder::build(*root);
    root_ = &objects_.insert(std::move(root));
    state_ = reinterpret_cast<WorldState*>(root_->data());
    steeple.time = tables_.time = &state_->time;
    steeple.buttons = tables_.buttons = &state_->buttons;

    const std::array creators{&steeple, &owner("steeple.observers", Presence::observed),
                              &owner("steeple.frontend", Presence::local)};
    for (std::size_t i = 0; i < creators.size(); ++i) {
        sections_[i] = &create(kind("steeple.counters"), *root_, *creators[i]);
        counters_[i] = reinterpret_cast<Counters*>(sections_[i]->data());
    }
}

Store::~Store() = default;

Owner& Store::owner(const std::string& id, Presence presence) {
    for (Owner& known : owners_)
        if (known.id == id) return known;
    Owner& added = owners_.emplace_back(Owner{tables_, this, id, presence, {}, {}});
    added.structure_version = presence == Presence::observed ? nullptr : &version;
    return added;
}

void Store::copy_declarations_to(Store& fork) {
    for (System* system : systems_by_age_) system->copy_declarations_to(fork);
    // Listing fields is much of a fork's cost. A mod's kinds list theirs again, so that one that varies is caught.
    for (const auto& [name, known] : kinds_)
        if (known.owner == &engine() && known.layout != nullptr) fork.kind(name).layout = known.layout;
}

void Store::define(const char* kind, NativeFactory factory, std::uint32_t role, Id type) {
    if (registry_->find(kind) != nullptr) return; // a fork finds them all there
    steeple_recipe plain{};
    plain.role = role;
    plain.kind = kind;
    plain.types = &type;
    plain.type_count = type != 0 ? 1 : 0;
    registry_->add(std::make_unique<Recipe>(plain, "steeple", factory, nullptr));
}

Kind* Store::find_kind(std::string_view name) {
    if (const auto known = kinds_.find(name); known != kinds_.end()) return &known->second;
    const Recipe* recipe = registry_->find(name);
    if (recipe == nullptr) return nullptr;
    const bool is_output = recipe->code.role == STEEPLE_ROLE_COMPONENT &&
                           recipe->hooks<steeple_component_hooks>().stage == STEEPLE_STAGE_OUTPUT;
    return &kinds_.emplace(name, Kind{recipe, &owner(recipe->owner), {}, 0, !is_output}).first->second;
}

Kind& Store::kind(std::string_view name) {
    if (Kind* known = find_kind(name)) return *known;
    throw Error{fmt::format("no kind named '{}' is defined in this world. Define it first.{}", name,
                            did_you_mean(name, registry_->kinds()))};
}

void Store::note_miss(Handle place, std::string_view what, std::string_view name) {
    ++miss_.count;
    miss_.place = place;
    miss_.what[what.copy(miss_.what.data(), miss_.what.size() - 1)] = '\0';
    miss_.name[name.copy(miss_.name.data(), miss_.name.size() - 1)] = '\0';
}

std::string Store::describe_last_miss() const {
    if (miss_.count == 0) return "";
    const std::string name = miss_.name.data();
    Object* place = miss_.place.id == 0 ? root_ : find(miss_.place);
    std::string where = place == root_ ? "the world" : "'" + name_of(miss_.place) + "'";
    std::vector<std::string> names;
    if (place != nullptr) {
        if (place != root_ && place->parent != root_) where += " of '" + place->parent->name + "'";
        for (const Object* child : place->children)
            if (child->role() != STEEPLE_ROLE_ENGINE) names.push_back(child->name);
    }
    return fmt::format(" The last look-up that found nothing was for {}{} in {}.{}", miss_.what.data(),
                       name.empty() ? "" : " '" + name + "'", where, name.empty() ? "" : did_you_mean(name, names));
}

void Store::throw_missing(Handle handle) const {
    throw Error{handle.id == 0 ? "a null handle was used: an empty Ref, or what was looked for and not found." +
                                     describe_last_miss()
                               : "an object was used that is gone: it was destroyed, or the world was restored to "
                                 "before it was made"};
}

std::string Store::name_of(Handle handle) const {
    const Object* object = find(handle);
    return object != nullptr ? object->name : handle.id == 0 ? "none" : "(gone)";
}

Handle Store::new_handle(const Object& object) {
    const auto taken = [&](Handle handle) {
        return handle.id == 0 || find(handle) != nullptr || dropped_in_setup_.contains(handle.id);
    };
    std::uint64_t id = object.from_setup
                           ? mix(mix(mix(object.parent->handle.id, object.kind.recipe->types.front()), object.name_id),
                                 steeple_id_of(object.creator->id.c_str()))
                           : mix(mix(root_->handle.id, detail::raw(object.presence)), next_serial(object.presence));
    const bool is_never_freed = object.from_setup && object.presence != Presence::local;
    std::uint64_t& last = is_never_freed && taken({id}) ? last_handles_.try_emplace(id, id).first->second : id;
    while (taken({last})) last = mix(last, 1);
    return {last};
}

Object& Store::create(Kind& kind, Object& parent, Owner& creator, std::string name, std::vector<Value> arguments,
                      const std::function<void(Object&)>& prepare) {
    auto made = std::make_unique<Object>(*this, kind);
    made->name = std::move(name);
    if (made->name.empty()) made->name = kind.recipe->kind;
    check_room(parent, 0, made->name);
    made->name_id = steeple_id_of(made->name.c_str());
    made->set_arguments(std::move(arguments));
    made->parent = &parent;
    made->creator = &creator;
    made->presence = std::max({parent.presence, creator.presence, kind.owner->presence});
    made->from_setup = setting_up;
    made->handle = new_handle(*made);
    Builder::build(*made);

    Object& object = objects_.insert(std::move(made));
    adopt(parent, object, SIZE_MAX);
    object.native->link();
    if (prepare) prepare(object);
    object.native->on_created();
    return object;
}

void Store::destroy(Object& object) {
    if (object.dying) return;
    object.dying = true;
    object.native->on_destroying();

    object.sealed = true;
    for (Object* child : std::vector{object.children})
        if (child->parent == &object) destroy(*child);
    while (!object.subscriptions.empty()) destroy(*object.subscriptions.back());

    if (!object.parent->sealed) orphan(object); // a sealed parent is going too
    object.alive = false;

    if (object.from_setup && object.presence != Presence::local) {
        if (setting_up)
            dropped_in_setup_.insert(object.handle.id);
        else
            retired.push_back(object.handle);
    }
    if (!object.enabled) list_as_disabled(object, false);
    changed(object);
    graveyard_.push_back(objects_.extract(object));
}

void Store::move(Object& object, Object& parent, std::size_t index) {
    for (const Object* above = &parent; above != nullptr; above = above->parent)
        if (above == &object)
            throw Error{fmt::format("cannot put '{}' in '{}', which is inside it", object.name, parent.name)};
    if (parent.presence > object.presence)
        throw Error{
            fmt::format("cannot put '{}' in '{}', which is not part of the simulation", object.name, parent.name)};
    check_room(parent, height_of(object), object.name);
    orphan(object);
    adopt(parent, object, index);
}

void Store::adopt(Object& parent, Object& child, std::size_t index) {
    index = std::min(index, parent.children.size());
    parent.children.insert(parent.children.begin() + static_cast<std::ptrdiff_t>(index), &child);
    child.parent = &parent;
    renumber(parent, index);
    changed(child);
}

void Store::orphan(Object& child) {
    auto& siblings = child.parent->children;
    siblings.erase(siblings.begin() + static_cast<std::ptrdiff_t>(child.index));
    renumber(*child.parent, child.index);
    changed(child);
}

void Store::list_as_disabled(const Object& object, bool is_disabled) {
    const auto place = std::ranges::lower_bound(disabled, object.handle.id, {}, &Handle::id);
    const bool is_listed = place != disabled.end() && *place == object.handle;
    if (is_listed && !is_disabled)
        disabled.erase(place);
    else if (!is_listed && is_disabled && object.alive && object.presence != Presence::local)
        disabled.insert(place, object.handle);
}

void Store::changed(const Object& object, bool in_shape) {
    ++version;
    if (object.presence != Presence::local) ++shared_version;
    if (object.presence != Presence::local && in_shape) ++shape_version;
    if (object.parent != nullptr) object.parent->native->on_children_changed();
}

void Store::rename(Object& object, std::string name) {
    if (name == object.name) return;
    object.name = std::move(name);
    object.name_id = steeple_id_of(object.name.c_str());
    changed(object);
}

bool Store::switch_quietly(Object& object, bool enabled) {
    if (std::exchange(object.enabled, enabled) == enabled) return false;
    list_as_disabled(object, !enabled);
    changed(object, false);
    return true;
}

void Store::set_enabled(Object& object, bool enabled) {
    if (switch_quietly(object, enabled)) object.native->on_enabled_changed();
}

std::uint32_t Store::random(Presence presence, std::uint32_t bound) {
    if (bound == 0) throw Error{"a random number needs a bound of at least 1"};
    const std::uint64_t bits = mix(0x5EED, ++counters(presence).random) >> 32U;
    return static_cast<std::uint32_t>(bits * bound >> 32U);
}

void Store::require_unstarted(std::string_view what) const {
    if (state_->frame != 0)
        throw Error{fmt::format("{} is legal only before the first tick. Do it during setup.", what)};
}

std::uint32_t Store::flag_index(const char* name) {
    const auto index = static_cast<std::uint32_t>(std::find(flags_.begin(), flags_.end(), name) - flags_.begin());
    if (index == STEEPLE_FLAG_LIMIT) throw Error{fmt::format("flag '{}' is past the limit of {} flags", name, index)};
    if (index == flags_.size()) flags_.emplace_back(name);
    return index;
}

void Store::report(std::string message) {
    constexpr std::size_t report_limit = 256;
    if (reports.size() < report_limit) reports.push_back(std::move(message));
}

void Store::fail(Handle culprit, std::string_view message) {
    if (culprit.id != 0 && culprit == building_) {
        if (!build_error_) build_error_ = message;
        return;
    }
    const Object* object = find(culprit);
    for (const auto& dead : graveyard_)
        if (dead->handle == culprit) object = dead.get();
    fail(object != nullptr ? *object : *root_, message);
}

void Store::fail(const Object& culprit, std::string_view message, const Owner* owner) {
    if (culprit.handle == building_) return fail(building_, message);
    const std::string& id = (owner != nullptr ? owner : culprit.kind.owner)->id;
    const std::string who = id == "program" || id == "steeple" ? id : fmt::format("mod '{}'", id);
    if (culprit.role() == STEEPLE_ROLE_MOD)
        faults.push_back({fmt::format("{}: {}", who, message), id});
    else
        faults.push_back({fmt::format("{}: '{}' failed: {}", who, culprit.name, message), id});
}

void Store::while_building(const Object& built, const std::function<void()>& create) {
    const Handle outer = std::exchange(building_, built.handle);
    run_foreign(built, create);
    building_ = outer;
    if (const auto error = std::exchange(build_error_, std::nullopt)) throw Error{*error};
}

void Store::empty_graveyard() {
    // A destructor may destroy more, or ask about those that go with it.
    for (std::size_t i = 0; i < graveyard_.size(); ++i) graveyard_[i]->end_instance();
    graveyard_.clear();
}

void Store::close() {
    walk(*root_, [this](Object& object) {
        object.alive = false;
        graveyard_.push_back(objects_.extract(object));
        return true;
    });
    faults.clear();
    for (std::size_t i = graveyard_.size(); i-- > 0;) graveyard_[i]->end_instance();
    for (const PendingFault& fault : faults) print_late_fault("while it was being destroyed, " + fault.message);
}

} // namespace steeple::host
