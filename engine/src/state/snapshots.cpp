#include "state/snapshots.hpp"

#include <cstring>

namespace steeple::host {

void Snapshots::plan_copies() {
    version_ = store_.shared_version;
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
    if (version_ != store_.shared_version) {
        structure_ = std::make_shared<const Structure>(Structure::of(store_));
        plan_copies();
    }
    if (into.structure_ != structure_) into.structure_ = structure_;

    std::size_t size = fixed_size_;
    for (const RawList* list : lists_) size += list->bytes.size();
    into.bytes_.resize(size);
    std::byte* out = into.bytes_.data();
    for (const auto run : runs_) out = std::copy(run.begin(), run.end(), out);
    for (const RawList* list : lists_) {
        const auto length = static_cast<std::uint32_t>(list->bytes.size());
        std::memcpy(out, &length, sizeof length);
        out = std::copy(list->bytes.begin(), list->bytes.end(), out + sizeof length);
    }
}

void Snapshots::restore(const Snapshot& snapshot) {
    if (snapshot.empty()) throw Error{"cannot restore an empty snapshot. Take one with World::snapshot first."};
    if (version_ != store_.shared_version || structure_ != snapshot.structure_) {
        Restructuring{store_, *snapshot.structure_}.commit();
        structure_ = snapshot.structure_;
        plan_copies();
    }

    const std::byte* in = snapshot.bytes_.data();
    for (const auto run : runs_) std::memcpy(run.data(), std::exchange(in, in + run.size()), run.size());
    for (RawList* list : lists_) {
        std::uint32_t length = 0;
        std::memcpy(&length, in, sizeof length);
        in += sizeof length + length;
        if (length == 0)
            list->bytes.clear();
        else
            list->bytes.assign(in - length, in);
    }
}

} // namespace steeple::host
