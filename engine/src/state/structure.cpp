#include "state/structure.hpp"

#include "state/builder.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace steeple::host {

Structure Structure::of(const Store& store) {
    Structure structure{{}, store.retired};
    structure.entries.reserve(store.object_count());
    for_each_shared(store, [&](const Object& object) {
        structure.entries.push_back({object.handle, object.parent != nullptr ? object.parent->handle : Handle{},
                                     object.kind.recipe->kind, object.name, object.creator->id, object.arguments(),
                                     object.presence, object.from_setup, object.kind.layout, object.kind.owner->id,
                                     object.hashed()});
    });
    return structure;
}

Restructuring::Restructuring(Store& store, const Structure& wanted) : store_{store}, wanted_{wanted} {
    for (const Structure::Entry& entry : wanted.entries) {
        Object* object = store.find(entry.handle);
        if (object == nullptr || object->kind.recipe->kind != entry.kind || object->arguments() != entry.arguments) {
            Kind* kind = store.find_kind(entry.kind);
            if (kind == nullptr)
                throw Error{fmt::format("cannot restore '{}': its kind '{}' is not defined in this world. Load the "
                                        "same mods and define the same kinds first.",
                                        entry.name, entry.kind)};
            object = built_.emplace_back(std::make_unique<Object>(store, *kind)).get();
            object->handle = entry.handle;
            object->name = entry.name;
            object->set_arguments(entry.arguments);
            Builder::build(*object);
        }
        if (entry.layout && entry.layout->fingerprint != object->kind.layout->fingerprint)
            throw Error{fmt::format("cannot restore '{}': its kind '{}' has other fields in this world. A saved state, "
                                    "unlike a snapshot, can cross such a change.",
                                    entry.name, entry.kind)};
        objects_.push_back(object);
    }
}

void Restructuring::discard(Object& object) {
    for (Object* child : object.children) discard(*child);
    store_.graveyard_.push_back(store_.objects_.extract(object));
}

void Restructuring::commit() {
    std::vector<Object*> present;
    for_each_shared(store_, [&](Object& object) { present.push_back(&object); });
    const std::unordered_set<const Object*> staying{objects_.begin(), objects_.end()};
    std::vector<std::pair<Handle, Object*>> locals;
    for (Object* object : present) {
        for (Object* child : std::exchange(object->children, {}))
            if (child->presence == Presence::local) locals.emplace_back(object->handle, child);
        if (!staying.contains(object)) discard(*object);
    }
    for (auto& object : built_) store_.objects_.insert(std::move(object));

    for (std::size_t i = 0; i < objects_.size(); ++i) {
        const Structure::Entry& entry = wanted_.entries[i];
        Object& object = *objects_[i];
        store_.rename(object, entry.name);
        object.name_id = steeple_id_of(entry.name.c_str());
        object.creator = &store_.owner(entry.creator, entry.presence);
        object.presence = entry.presence;
        object.enabled = true;
        object.from_setup = entry.from_setup;
        if (i > 0) store_.adopt(store_.at(entry.parent), object, SIZE_MAX);
    }
    for (const auto& [parent, local] : locals) {
        if (Object* found = store_.find(parent))
            store_.adopt(*found, *local, SIZE_MAX);
        else
            discard(*local);
    }
    store_.retired = wanted_.retired;
    store_.disabled.clear();
    ++store_.shape_version;

    for (const auto& system : store_.systems_) system.second->unlink_all();
    walk(store_.root(), [](Object& object) {
        object.subscribers.clear();
        object.subscriptions.clear();
        object.native->on_children_changed();
        return true;
    });
    walk(store_.root(), [](Object& object) {
        object.native->link();
        return true;
    });
    store_.collect(); // only now, since a destructor may use the world
}

} // namespace steeple::host
