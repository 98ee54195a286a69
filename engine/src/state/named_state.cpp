#include "state/named_state.hpp"

#include <fmt/format.h>

#include <cstring>

namespace steeple::host {
namespace {

static_assert(std::endian::native == std::endian::little, "elements are widened by copying their low bytes");

/// Calls `visit` with the address of each element of a field, across all the entries of a list.
template <class Byte, class Visit>
void for_each_element(std::span<Byte> bytes, const Layout& layout, const Field& field, const Visit& visit) {
    const std::size_t stride = layout.pieces[field.piece].size;
    const std::size_t size = field_size(field.type);
    for (std::size_t entry = 0; entry < bytes.size(); entry += stride)
        for (std::size_t i = 0; i < field.count; ++i) visit(bytes.subspan(entry + field.offset + i * size, size));
}

template <class Visit>
void for_each_element(const Object& object, const Field& field, const Visit& visit) {
    for_each_element(object.bytes(field.piece), *object.kind.layout, field, visit);
}

std::uint64_t widen(std::span<const std::byte> element) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, element.data(), element.size());
    return bits;
}

template <class Visit>
void for_each_block(std::uint64_t bits, BlockNames blocks, const Visit& visit) {
    for (std::size_t i = 0; i < blocks.size(); ++i)
        if ((bits >> i & 1U) != 0) visit(blocks[i]);
}

std::uint64_t hash_value(std::uint64_t hash, const Value& value) {
    const steeple_value plain = value.to_c();
    hash = mix(mix(hash, plain.type), std::bit_cast<std::uint64_t>(plain.number));
    return mix(mix(mix(hash, steeple_id_of(plain.text)), plain.handle.id), std::bit_cast<std::uint64_t>(plain.vector));
}

/// False if the saved values cannot be this field's.
bool write_field(Object& object, const Field& field, const SavedField& saved, BlockNames blocks) {
    if (saved.type != field.type) return false;
    std::span<const std::uint64_t> values = saved.values;
    std::uint64_t block_bits = 0;
    if (field.type == STEEPLE_FIELD_BLOCKS) {
        values = {&block_bits, 1};
        for (std::size_t i = 0; i < blocks.size(); ++i)
            if (std::find(saved.blocks.begin(), saved.blocks.end(), blocks[i]) != saved.blocks.end())
                block_bits |= std::uint64_t{1} << i;
    }
    const Piece& piece = object.kind.layout->pieces[field.piece];
    if (piece.is_list) {
        if (values.size() % field.count != 0) return false;
        auto& bytes = static_cast<RawList*>(object.pieces[field.piece])->bytes;
        bytes.resize(std::max(bytes.size(), values.size() / field.count * piece.size));
    } else if (values.size() != field.count) {
        return false;
    }
    std::size_t next = 0;
    for_each_element(object, field, [&](std::span<std::byte> element) {
        std::uint64_t bits = next < values.size() ? values[next++] : 0;
        if (field.type == STEEPLE_FIELD_BOOL) bits = bits != 0 ? 1 : 0;
        std::memcpy(element.data(), &bits, element.size());
    });
    return true;
}

void reset_fields(Object& object) {
    for (std::size_t i = 0; i < object.pieces.size(); ++i) {
        const Piece& piece = object.kind.layout->pieces[i];
        if (piece.is_list)
            static_cast<RawList*>(object.pieces[i])->bytes.clear();
        else
            std::copy(piece.initial.begin(), piece.initial.end(), object.bytes(i).begin());
    }
}

} // namespace

std::uint64_t hash_state(const Store& store, BlockNames blocks) {
    std::uint64_t hash = 0;
    walk(store.root(), [&](const Object& object) {
        if (!object.hashed()) return false;
        hash = mix(mix(hash, object.handle.id), object.parent != nullptr ? object.parent->handle.id : 0);
        hash = mix(mix(mix(hash, object.kind.recipe->types.front()), object.name_id), object.enabled ? 1 : 0);
        for (const Value& argument : object.arguments()) hash = hash_value(hash, argument);
        for (const Field& field : object.kind.layout->fields) {
            hash = mix(hash, field.id);
            for_each_element(object, field, [&](std::span<const std::byte> element) {
                if (field.type != STEEPLE_FIELD_BLOCKS)
                    hash = mix(hash, widen(element));
                else
                    for_each_block(widen(element), blocks,
                                   [&](auto& id) { hash = mix(hash, steeple_id_of(id.c_str())); });
            });
        }
        return true;
    });
    return hash;
}

SavedState export_state(const Snapshot& snapshot, BlockNames blocks) {
    SavedState state;
    std::unordered_set<std::uint64_t> unhashed;
    const auto add = [&](const Structure::Entry& entry, bool enabled, auto pieces) {
        SavedObject& saved = state.objects.emplace_back();
        saved.handle = entry.handle;
        saved.parent = entry.parent;
        saved.kind = entry.kind;
        saved.name = entry.name;
        saved.owner = entry.owner;
        saved.creator = entry.creator;
        saved.arguments = entry.arguments;
        saved.enabled = enabled;
        saved.from_setup = entry.from_setup;
        saved.unhashed = !entry.hashed || unhashed.contains(entry.parent.id);
        if (saved.unhashed) unhashed.insert(entry.handle.id);
        saved.fields.reserve(entry.layout->fields.size());
        for (const Field& field : entry.layout->fields) {
            SavedField& out = saved.fields.emplace_back(SavedField{field.name, field.type, {}, {}});
            for_each_element(pieces[field.piece], *entry.layout, field, [&](std::span<const std::byte> element) {
                if (field.type != STEEPLE_FIELD_BLOCKS)
                    out.values.push_back(widen(element));
                else
                    for_each_block(widen(element), blocks, [&](auto& id) { out.blocks.push_back(id); });
            });
        }
    };
    state.retired = Snapshots::read(snapshot, add).retired;
    return state;
}

std::vector<std::string> import_state(Store& store, const SavedState& state, BlockNames blocks) {
    Structure structure{{}, state.retired};
    structure.entries.reserve(state.objects.size());
    std::unordered_map<std::uint64_t, Presence> presences;
    for (const SavedObject& saved : state.objects) {
        const Presence presence = std::max(
            {presences[saved.parent.id], store.owner(saved.creator).presence, store.kind(saved.kind).owner->presence});
        if (presence == Presence::local) throw Error{fmt::format("'{}' is local, so no save can hold it", saved.name)};
        presences[saved.handle.id] = presence;
        structure.entries.push_back({saved.handle, saved.parent, saved.kind, saved.name, saved.creator, saved.arguments,
                                     presence, saved.from_setup});
    }
    Restructuring{store, structure}.commit();

    std::vector<std::string> messages;
    for (const SavedObject& saved : state.objects) {
        Object& object = store.at(saved.handle);
        reset_fields(object);
        store.switch_quietly(object, saved.enabled);
        for (const SavedField& value : saved.fields) {
            const Field* field = object.kind.layout->find(value.name);
            if (field != nullptr && !write_field(object, *field, value, blocks))
                messages.push_back(fmt::format("field '{}' of '{}' (from '{}') has changed its type, so it was reset",
                                               value.name, saved.name, object.kind.owner->id));
        }
    }
    return messages;
}

} // namespace steeple::host
