#include "state/snapshots.hpp"

#include <algorithm>
#include <cstring>

namespace steeple::host {

namespace {

std::vector<Handle> handles_in(std::span<const std::byte> bytes) {
    std::vector<Handle> handles(bytes.size() / sizeof(Handle));
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(handles.data()));
    return handles;
}

/// Gives the list at `in`, and moves past it.
std::span<const std::byte> take_list(const std::byte*& in) {
    std::uint32_t length = 0;
    std::memcpy(&length, in, sizeof length);
    in += sizeof length + length;
    return {in - length, length};
}

} // namespace

void Snapshots::plan_copies() {
    version_ = store_.shape_version;
    runs_.clear();
    lists_.clear();
    fixed_size_ = 0;
    for_each_shared(store_, [&](const Object& object) {
        for (std::size_t i = 0; i < object.pieces.size(); ++i) {
            const Piece& piece = object.kind.layout->pieces[i];
            if (piece.is_list) {
                lists_.push_back(static_cast<RawList*>(object.pieces[i]));
                fixed_size_ += sizeof(std::uint32_t);
                continue;
            }
            auto* start = static_cast<std::byte*>(object.pieces[i]);
            if (runs_.empty() || runs_.back().data() + runs_.back().size() != start) runs_.emplace_back(start, 0);
            runs_.back() = {runs_.back().data(), runs_.back().size() + piece.padded_size()};
            fixed_size_ += piece.padded_size();
        }
    });
}

void Snapshots::take(Snapshot& into) {
    if (version_ != store_.shape_version) {
        structure_ = std::make_shared<const Structure>(Structure::of(store_));
        plan_copies();
    }
    if (into.structure_ != structure_) into.structure_ = structure_;

    const auto disabled = std::as_bytes(std::span{store_.disabled});
    std::size_t size = fixed_size_ + disabled.size();
    for (const RawList* list : lists_) size += list->bytes.size();
    into.bytes_.resize(size);
    std::byte* out = into.bytes_.data();
    for (const auto run : runs_) out = std::copy(run.begin(), run.end(), out);
    for (const RawList* list : lists_) {
        const auto length = static_cast<std::uint32_t>(list->bytes.size());
        std::memcpy(out, &length, sizeof length);
        out = std::copy(list->bytes.begin(), list->bytes.end(), out + sizeof length);
    }
    std::copy(disabled.begin(), disabled.end(), out);
}

void Snapshots::restore(const Snapshot& snapshot) {
    if (snapshot.empty()) throw Error{"cannot restore an empty snapshot. Take one with World::snapshot first."};
    if (version_ != store_.shape_version || structure_ != snapshot.structure_) {
        Restructuring{store_, *snapshot.structure_}.commit();
        structure_ = snapshot.structure_;
        plan_copies();
    }

    const std::byte* in = snapshot.bytes_.data();
    for (const auto run : runs_) std::memcpy(run.data(), std::exchange(in, in + run.size()), run.size());
    for (RawList* list : lists_) {
        if (const auto bytes = take_list(in); bytes.empty())
            list->bytes.clear();
        else
            list->bytes.assign(bytes.begin(), bytes.end());
    }
    const std::span disabled{in, snapshot.bytes_.data() + snapshot.bytes_.size()};
    if (!std::ranges::equal(disabled, std::as_bytes(std::span{store_.disabled}))) restore_switches(disabled);
}

void Snapshots::restore_switches(std::span<const std::byte> disabled) {
    std::vector<Handle> differing;
    std::ranges::set_symmetric_difference(handles_in(disabled), store_.disabled, std::back_inserter(differing), {},
                                          &Handle::id, &Handle::id);
    for (const Handle handle : differing) store_.switch_quietly(store_.at(handle), !store_.at(handle).enabled);
}

const Structure& Snapshots::read(const Snapshot& snapshot, const Visit& visit) {
    const Structure& structure = *snapshot.structure_;
    const std::byte* fixed = snapshot.bytes_.data();
    const std::byte* lists = fixed;
    std::size_t list_count = 0;
    for (const Structure::Entry& entry : structure.entries) {
        for (const Piece& piece : entry.layout->pieces) {
            if (piece.is_list)
                ++list_count;
            else
                lists += piece.padded_size();
        }
    }
    const std::byte* switches = lists;
    for (; list_count > 0; --list_count) take_list(switches);
    const std::vector<Handle> disabled = handles_in({switches, fixed + snapshot.bytes_.size()});

    std::vector<std::span<const std::byte>> pieces;
    for (const Structure::Entry& entry : structure.entries) {
        pieces.clear();
        for (const Piece& piece : entry.layout->pieces)
            pieces.push_back(piece.is_list ? take_list(lists)
                                           : std::span{std::exchange(fixed, fixed + piece.padded_size()), piece.size});
        visit(entry, !std::ranges::binary_search(disabled, entry.handle.id, {}, &Handle::id), pieces);
    }
    return structure;
}

} // namespace steeple::host
