#include "world/migration.hpp"
#include "world/api/tables.hpp"

#include <fmt/format.h>

#include <cstring>

namespace steeple::host {
namespace {

const std::vector<const SavedObject*>& old_objects(const Caller& caller) {
    const OldState& state = caller.store.system<OldState>();
    if (state.reader != &caller.owner) throw Error{"a mod can read its old state only during its `migrate` hook"};
    return state.objects;
}

const SavedField* find_field(const Caller& caller, Handle handle, const char* name) {
    for (const SavedObject* object : old_objects(caller))
        for (const SavedField& field : object->fields)
            if (object->handle == handle && field.name == required(name, "the field's name")) return &field;
    return nullptr;
}

steeple_old_object object_at(Caller caller, std::uint32_t index) {
    const auto& objects = old_objects(caller);
    if (index >= objects.size()) return {};
    const SavedObject& object = *objects[index];
    return {object.handle, object.parent, object.kind.c_str(), object.name.c_str()};
}

steeple_old_field old_field(Caller caller, Handle handle, const char* name) {
    const SavedField* found = find_field(caller, handle, name);
    if (found == nullptr) return {};
    return {found->type, found->type == STEEPLE_FIELD_BLOCKS ? 1 : static_cast<std::uint32_t>(found->values.size())};
}

void read_old_field(Caller caller, Handle handle, const char* name, std::uint32_t type, void* into,
                    std::uint32_t count) {
    const SavedField* found = find_field(caller, handle, required(name, "the field's name"));
    if (found == nullptr) throw Error{fmt::format("that object had no field '{}'", name)};
    if (found->type != type || found->values.size() != count || type == STEEPLE_FIELD_BLOCKS)
        throw Error{fmt::format("field '{}' had another type or length. Read it as what it was.", name)};
    if (into == nullptr) throw Error{fmt::format("the place to copy field '{}' to is null", name)};
    auto* out = static_cast<std::byte*>(into);
    for (const std::uint64_t saved : found->values) {
        const std::uint64_t bits = type == STEEPLE_FIELD_BOOL && saved != 0 ? 1 : saved;
        std::memcpy(std::exchange(out, out + field_size(type)), &bits, field_size(type));
    }
}

} // namespace

const steeple_migration_table migration_table{.size = sizeof migration_table,
                                              .object_at = exported<object_at>,
                                              .field = exported<old_field>,
                                              .read = exported<read_old_field>};

} // namespace steeple::host
