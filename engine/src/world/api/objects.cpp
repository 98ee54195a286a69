#include "base/suggest.hpp"
#include "behaviour/acts/act.hpp"
#include "behaviour/acts/theater.hpp"
#include "behaviour/plans/leaves.hpp"
#include "behaviour/plans/tree.hpp"
#include "world/api/tables.hpp"
#include "world/presentation/read_only.hpp"

#include <fmt/format.h>

namespace steeple::host {
namespace {

/// For roles that need no machinery.
class Plain final : public Native {
public:
    explicit Plain(Builder& builder) : Native{builder, 0} {}
};

void define(Caller caller, const steeple_recipe* given) {
    const steeple_recipe plain = read_sized(given, "the recipe");
    auto recipe = make_recipe(plain, caller.owner);
    if (plain.role == STEEPLE_ROLE_MOD)
        throw Error{fmt::format("kind '{}' is a mod, which only a world can add", recipe->kind)};
    const std::string kind = recipe->kind;
    const bool is_late =
        !caller.store.setting_up && caller.owner.library != nullptr && caller.store.registry()->find(kind) == nullptr;
    caller.store.registry()->add(std::move(recipe));
    if (is_late)
        caller.store.report(fmt::format("mod '{}' first defines '{}' during play, so the next launch cannot open a "
                                        "save that holds one. Define it in setup too, with world().define<T>().",
                                        caller.owner.id, kind));
}

Handle create(Caller caller, const char* kind_name, Handle parent, const char* name, const steeple_value* arguments,
              std::uint32_t count) {
    Kind& kind = caller.store.kind(required(kind_name, "the kind"));
    Object& container = caller.store.at_or_root(parent);
    check_place(caller, kind, container);
    if (is_held_back(caller.owner)) caller.owner.require_writer("make an object");
    std::vector<Value> values;
    for (std::uint32_t i = 0; i < count; ++i) values.push_back(Value::from_c(arguments[i]));
    Object* made = nullptr;
    all_or_nothing(
        caller.store,
        [&] {
            made = &caller.store.create(kind, container, caller.owner, name != nullptr ? name : "", std::move(values));
        },
        [&] { caller.store.destroy(*made); });
    return made->handle;
}

void destroy(Caller caller, Handle handle) {
    if (caller.store.find(handle) == nullptr) return;
    Object& object = caller.writable(handle);
    object.native->check_destroy();
    caller.store.destroy(object);
}

bool alive(steeple_world* world, Handle handle) { return static_cast<Owner*>(world)->store->find(handle) != nullptr; }

bool is_a(steeple_world* world, Handle handle, Id type) {
    const Object* object = static_cast<Owner*>(world)->store->find(handle);
    return object != nullptr && object->kind.recipe->is_a(type);
}

void set_enabled(Caller caller, Handle handle, bool enabled) {
    caller.store.set_enabled(caller.writable(handle), enabled);
}

steeple_object_info info(Caller caller, Handle handle) {
    const Object& object = caller.store.at(handle);
    const Handle parent = object.parent != &caller.store.root() ? handle_of(object.parent) : Handle{};
    return {object.kind.recipe->kind.c_str(),
            object.name.c_str(),
            object.kind.owner->id.c_str(),
            parent,
            object.role(),
            static_cast<std::uint32_t>(object.arguments().size()),
            object.enabled};
}

steeple_value argument(Caller caller, Handle handle, std::uint32_t index) {
    const auto& all = caller.store.at(handle).arguments();
    return index < all.size() ? all[index].to_c() : steeple_value{};
}

/// The next object under `top`, parents first.
const Object* successor(const Object* object, const Object& top, bool descend) {
    if (descend && !object->children.empty()) return object->children.front();
    for (; object != &top && object->parent != nullptr; object = object->parent)
        if (object->index + 1 < object->parent->children.size()) return object->parent->children[object->index + 1];
    return nullptr;
}

Handle find(Caller caller, Handle parent, const steeple_search* search) {
    const Object& top = caller.store.at_or_root(parent);
    const Presence visible = std::max(caller.owner.presence, top.presence);
    const Object* next = search->after.id != 0 ? successor(&caller.store.at(search->after), top, search->deep)
                                               : successor(&top, top, true);
    for (; next != nullptr; next = successor(next, top, search->deep))
        if (next->alive && next->presence <= visible && (search->name == 0 || next->name_id == search->name) &&
            next->kind.recipe->is_a(search->type))
            return next->handle;
    return {};
}

void* instance(Caller caller, Handle handle) {
    return (is_held_back(caller.owner) ? caller.store.at(handle) : caller.writable(handle)).self;
}

/// The piece itself, or for an observer a copy of it.
std::byte* piece_for(const Caller& caller, Object& object, std::size_t piece) {
    const auto bytes = object.bytes(piece);
    if (caller.owner.may_write(object) || is_held_back(caller.owner)) return bytes.data();
    object.copies.resize(object.pieces.size());
    object.copies[piece].assign(bytes.begin(), bytes.end());
    return object.copies[piece].data();
}

void* data(Caller caller, Handle handle) {
    Object& object = caller.store.at(handle);
    if (object.data() == nullptr) throw Error{fmt::format("'{}' has no state", object.name)};
    return piece_for(caller, object, object.kind.data_piece);
}

void* field(Caller caller, Handle handle, const char* name, std::uint32_t type) {
    Object& object = caller.store.at(handle);
    const Layout& layout = *object.kind.layout;
    const Field* found = layout.find(required(name, "the field's name"));
    if (found == nullptr || layout.pieces[found->piece].is_list) {
        std::vector<std::string> names;
        for (const Field& other : layout.fields)
            if (!layout.pieces[other.piece].is_list) names.push_back(other.name);
        throw Error{fmt::format("'{}' has no field '{}'.{}", object.name, name, did_you_mean(name, names))};
    }
    if (found->type != type) throw Error{fmt::format("field '{}' of '{}' has another type", name, object.name)};
    return piece_for(caller, object, found->piece) + found->offset;
}

const char* describe(Caller caller, Handle handle) {
    std::string& text = caller.engine().answers.description;
    text.clear();
    caller.store.at(handle).native->describe(text, 0);
    return text.c_str();
}

void fail(steeple_world* world, Handle handle, const char* message) {
    static_cast<Owner*>(world)->store->fail(handle, message != nullptr ? message : "it gave no reason");
}

RawList& list_of(const Object& object, std::uint32_t list) {
    for (const RawList& own : object.lists)
        if (list < object.pieces.size() && object.pieces[list] == &own)
            return *static_cast<RawList*>(object.pieces[list]);
    throw Error{fmt::format("'{}' has no list {}. Use the number that its builder gave.", object.name, list)};
}

void* elements(Caller caller, Handle handle, std::uint32_t list, std::uint32_t* count) {
    Object& object = caller.store.at(handle);
    std::vector<std::byte>& bytes = list_of(object, list).bytes;
    if (count != nullptr) *count = static_cast<std::uint32_t>(bytes.size() / object.kind.layout->pieces[list].size);
    return piece_for(caller, object, list);
}

void resize(Caller caller, Handle handle, std::uint32_t list, std::uint32_t count) {
    Object& object = caller.writable(handle);
    std::vector<std::byte>& bytes = list_of(object, list).bytes;
    const std::size_t size = object.kind.layout->pieces[list].size;
    if (count > piece_limit / size)
        throw Error{fmt::format("a list of '{}' cannot hold {} elements. The limit is {}, which is 1 MiB.", object.name,
                                count, piece_limit / size)};
    bytes.resize(count * size);
}

void note_miss(Caller caller, Handle place, const char* what, const char* name) {
    caller.store.note_miss(place, required(what, "what was looked for"), name != nullptr ? name : "");
}

} // namespace

void check_place(const Caller& caller, const Kind& kind, const Object& parent) {
    const std::string& name = kind.recipe->kind;
    const std::uint32_t role = kind.recipe->code.role;
    const bool in_entity_or_world = parent.parent == nullptr || parent.as<Entity>() != nullptr;
    if (role != STEEPLE_ROLE_ENTITY && role != STEEPLE_ROLE_COMPONENT && role != STEEPLE_ROLE_LISTENER &&
        role != STEEPLE_ROLE_ACT)
        throw Error{fmt::format(
            "'{}' is not an entity, a component, a listener or an act, so it cannot be made by itself", name)};
    if (!in_entity_or_world && role != STEEPLE_ROLE_LISTENER &&
        !(role == STEEPLE_ROLE_ACT && parent.as<Theater>() != nullptr))
        throw Error{fmt::format("cannot put '{}' in '{}', which is not an entity", name, parent.name)};
    // Another owner's component would work on the entity with that owner's rights.
    if (role == STEEPLE_ROLE_COMPONENT && kind.owner != &caller.owner && !caller.owner.may_write(parent))
        caller.owner.require_writer(fmt::format("add '{}' to '{}'", name, parent.name));
}

std::unique_ptr<Recipe> make_recipe(const steeple_recipe& plain, const Owner& owner) {
    struct Role {
        NativeFactory factory;
        const char* type;
    };
    constexpr std::array<Role, STEEPLE_ROLE_ACT + 1> roles{{
        {nullptr, ""},
        {make_native<Plain>, "steeple.mod"},
        {make_native<Entity>, Entity::kind},
        {make_native<Component>, Component::type},
        {make_native<Plain>, "steeple.listener"},
        {make_native<Step>, Step::type},
        {make_native<Plain>, "steeple.block_behaviour"},
        {make_native<UserLeaf>, Node::type},
        {make_native<Act>, Act::type},
    }};
    const Role& role = roles[plain.role < roles.size() ? plain.role : 0];
    auto recipe = std::make_unique<Recipe>(plain, owner.id, role.factory, owner.library, owner.code);
    if (role.factory == nullptr)
        throw Error{fmt::format("kind '{}' has no role. Set its recipe's `role`.", recipe->kind)};
    recipe->types.push_back(steeple_id_of(role.type));
    return recipe;
}

const steeple_objects_table objects_table{.size = sizeof objects_table,
                                          .define = exported<define>,
                                          .create = exported<create>,
                                          .destroy = exported<destroy>,
                                          .alive = alive,
                                          .set_enabled = exported<set_enabled>,
                                          .info = exported<info>,
                                          .argument = exported<argument>,
                                          .find = exported<find>,
                                          .is_a = is_a,
                                          .instance = exported<instance>,
                                          .data = exported<data>,
                                          .field = exported<field>,
                                          .describe = exported<describe>,
                                          .fail = fail,
                                          .elements = exported<elements>,
                                          .resize = exported<resize>,
                                          .note_miss = exported<note_miss>};

} // namespace steeple::host
