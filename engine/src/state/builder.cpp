#include "state/builder.hpp"

#include "state/tunables.hpp"

#include <steeple/world.hpp>

#include <fmt/format.h>

#include <cstring>

namespace steeple::host {
namespace {

const char* required_name(const char* name) {
    if (name == nullptr) throw Error{"it asks for something with a null name"};
    return name;
}

} // namespace

template <class Function>
auto Builder::attempt(steeple_builder* builder, const Function& function) noexcept {
    auto& host = *static_cast<Builder*>(builder);
    try {
        return function(host);
    } catch (const std::exception& error) {
        host.object.store.fail(host.self, error.what());
        return decltype(function(host)){};
    }
}

Builder::Builder(Object& built) : steeple_builder{}, object{built} {
    size = sizeof(steeple_builder);
    world = built.kind.owner;
    self = built.handle;
    steeple_builder::state = [](steeple_builder* builder, const void* initial, std::uint32_t bytes,
                                const steeple_field* fields, std::uint32_t count) {
        return attempt(builder, [&](Builder& host) {
            return host.add_piece(initial, bytes, {fields, count}, nullptr);
        });
    };
    tunable = [](steeple_builder* builder, const char* name) {
        return attempt(builder, [&](Builder& host) -> const float* {
            return host.object.store.system<Tunables>().slot(required_name(name));
        });
    };
    block = [](steeple_builder* builder, const char* id) {
        return attempt(builder, [&](Builder& host) -> const std::uint64_t* {
            return &host.object.store.block_bits[required_name(id)];
        });
    };
    steeple_builder::list = [](steeple_builder* builder, std::uint32_t bytes, const steeple_field* fields,
                               std::uint32_t count) {
        return attempt(builder, [&](Builder& host) {
            if (bytes == 0 || bytes > piece_limit) throw Error{"an element of a list must have from 1 byte to 1 MiB"};
            host.declare({bytes, true, {}}, {fields, count});
            host.object.pieces.push_back(&host.object.lists.emplace_front());
            return static_cast<std::uint32_t>(host.object.pieces.size() - 1);
        });
    };
    flag = [](steeple_builder* builder, const char* name) {
        return attempt(builder, [&](Builder& host) { return host.object.store.flag_index(required_name(name)); });
    };
}

void Builder::build(Object& object) {
    Builder builder{object};
    Kind& kind = object.kind;
    const steeple_recipe& code = kind.recipe->code;
    try {
        object.native = kind.recipe->native(builder);
        kind.data_piece = code.create != nullptr ? object.pieces.size() : builder.last_fixed_piece_;
        if (code.create == nullptr)
            object.self = builder.world;
        else
            object.store.while_building(object, [&] { object.self = code.create(code.data, &builder); });
        if (!kind.layout) kind.layout = std::make_shared<const Layout>(std::move(builder.layout_));
        if (object.pieces.size() != kind.layout->pieces.size())
            throw Error{"it has less state than others of its kind"};
    } catch (const Error& error) {
        throw Fault{fmt::format("cannot build '{}' (from '{}'): {}", kind.recipe->kind, kind.owner->id, error.what()),
                    kind.owner->id};
    }
}

void* Builder::add_piece(const void* initial, std::size_t bytes, std::span<const steeple_field> fields, void* storage) {
    if (bytes == 0 || bytes > piece_limit) throw Error{"a piece of state must have from 1 byte to 1 MiB"};
    Piece piece{bytes, false, {}};
    const std::size_t padded = piece.padded_size();
    if (storage == nullptr) {
        storage = object.allocations.emplace_back(object.store.memory().allocate(padded), padded).data();
        std::memset(storage, 0, padded);
        if (initial != nullptr) std::memcpy(storage, initial, bytes);
    }
    if (!object.kind.layout)
        piece.initial.assign(static_cast<std::byte*>(storage), static_cast<std::byte*>(storage) + bytes);
    declare(std::move(piece), fields);
    last_fixed_piece_ = object.pieces.size();
    return object.pieces.emplace_back(storage);
}

void Builder::declare(Piece piece, std::span<const steeple_field> fields) {
    if (!object.kind.layout) return layout_.add(std::move(piece), fields);
    const auto& known = object.kind.layout->pieces;
    const std::size_t index = object.pieces.size();
    if (index >= known.size() || known[index].size != piece.size)
        throw Error{"its state differs from that of others of its kind"};
}

} // namespace steeple::host
